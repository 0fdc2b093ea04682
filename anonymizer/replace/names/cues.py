"""What the word before a name says about it."""

from typing import NamedTuple

import regex


class Cue(NamedTuple):
    gender: str = ""
    #: Log-odds that a lone word after it is a family name.
    family: float = 0.0


def _cues(words: str, gender: str, family: float) -> dict[str, Cue]:
    return dict.fromkeys(words.split(), Cue(gender, family))


TITLES = {
    **_cues("mr mister herr herrn monsieur señor senor sr senhor signor meneer dhr господин السيد", "m", 3),
    **_cues("mrs ms miss madam madame mme mlle frau señora senora sra srta senhora signora", "f", 3),
    **_cues("mevrouw pani госпожа السيدة", "f", 3),
    **_cues("dr doctor prof professor mx rev officer judge dott доктор الدكتور", "", 3),
    **_cues("sir shri bapak", "m", 0),
    **_cues("dame lady doña smt ibu", "f", 0),
}
_KIN = {
    **_cues(
        "father dad son brother husband uncle nephew grandfather grandpa grandson boyfriend padre hijo "
        "hermano esposo marido tío père fils frère mari vater sohn bruder pai filho irmão figlio fratello "
        "marito папа отец сын брат муж ابني أخي زوجي",
        "m",
        -3,
    ),
    **_cues(
        "mother mum mom daughter sister wife aunt auntie niece grandmother grandma granddaughter girlfriend "
        "madre hija hermana esposa tía mère fille sœur femme mutter tochter schwester mãe filha irmã figlia "
        "sorella moglie мама мать дочь сестра жена ابنتي أختي زوجتي",
        "f",
        -3,
    ),
    **_cues("surname apellido nachname cognome sobrenome фамилия", "", 4),
}
_LAST_WORD = regex.compile(r"(?<!\p{L})(\p{L}++)(?:'s name)?(?: is)?[.,:]? *$")
_WHICH_NAME = regex.compile(r"(?:(?P<family>last|family)|first|given)[ _]?name(?: is|[:?])? *$")


def cue_before(text: str) -> Cue:
    text = text.lower()
    if which := _WHICH_NAME.search(text):
        return Cue(family=6 if which["family"] else -6)
    match = _LAST_WORD.search(text)
    if not match or (match[0].rstrip().endswith(".") and match[1] not in TITLES):
        return Cue()
    return TITLES.get(match[1]) or _KIN.get(match[1], Cue())
