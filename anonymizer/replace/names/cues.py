"""What the word before a name says about it."""

import regex

from anonymizer.notation.titles import BEFORE, Cue, cues

_KIN = {
    **cues(
        "father dad son brother husband uncle nephew grandfather grandpa grandson boyfriend padre hijo "
        "hermano esposo marido tío père fils frère mari vater sohn bruder pai filho irmão figlio fratello "
        "marito папа отец сын брат муж ابني أخي زوجي",
        "m",
        -3,
    ),
    **cues(
        "mother mum mom daughter sister wife aunt auntie niece grandmother grandma granddaughter girlfriend "
        "madre hija hermana esposa tía mère fille sœur femme mutter tochter schwester mãe filha irmã figlia "
        "sorella moglie мама мать дочь сестра жена ابنتي أختي زوجتي",
        "f",
        -3,
    ),
    **cues("surname apellido nachname cognome sobrenome фамилия", "", 4),
}
_LAST_WORD = regex.compile(r"(?<!\p{L})(\p{L}++)(?:'s name)?(?: is)?[.,:]? *$")
_WHICH_NAME = regex.compile(r"(?:(?P<family>last|family)|first|given)[ _]?name(?: is|[:?])? *$")


def cue_before(text: str) -> Cue:
    text = text.lower()
    if which := _WHICH_NAME.search(text):
        return Cue(family=6 if which["family"] else -6)
    match = _LAST_WORD.search(text)
    if match and match[0] == "m. ":  # An initial would be part of the mention.
        return BEFORE["monsieur"]
    if not match or (match[0].rstrip().endswith(".") and match[1] not in BEFORE):
        return Cue()
    return BEFORE.get(match[1]) or _KIN.get(match[1], Cue())
