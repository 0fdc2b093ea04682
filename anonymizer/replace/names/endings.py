"""Endings that mark gender or case, so that Kowalski and Kowalska stay one family."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from anonymizer.models.name_features import script_of, without_accents
from anonymizer.notation.clitics import with_clitic, with_particle
from anonymizer.notation.inflection import (
    VIRAMA,
    VOWEL_SIGNS,
    VOWELS,
    Inflection,
    changed_stem,
    inflection_of,
)


class Ending(NamedTuple):
    """A word is its base form with `base` taken off and `written` put on."""

    base: str = ""
    written: str = ""
    #: Made from a father's given name.
    patronymic: bool = False
    #: A word that is joined to its front.
    clitic: str = ""


_EAST_SLAVIC = ("RU", "UA", "BY", "BG", "MK", "KZ", "KG", "UZ", "AZ", "TJ", "TM", "MD")
_RUSSIAN_CASES = ("", "а", "у", "ой", "ым", "е", "ы")
# The countries that the word must point to, if any; then the base ending and its other forms.
_FAMILIES: list[tuple[Sequence[str], list[str]]] = [
    *(((), [stem + end for end in ("i", "a", "iego", "iej", "iemu", "im")]) for stem in ("sk", "ck", "dzk")),
    *(((), [stem + end for end in _RUSSIAN_CASES]) for stem in ("ов", "ев", "ин")),
    *(((), [stem + end for end in ("ий", "ая", "а", "ого", "ой", "ому")]) for stem in ("ск", "цк", "ськ")),
    *((_EAST_SLAVIC, [stem, stem + "a"]) for stem in ("ov", "ev", "in")),
    (_EAST_SLAVIC, ["sky", "skaya"]),
    (("CZ", "SK"), ["", "ova"]),
    (("CZ", "SK"), ["ky", "ka"]),
    (("CZ", "SK"), ["ny", "na"]),
    (("IS",), ["son", "dottir"]),
    (("LT",), ["as", "iene", "aite"]),
    (("LT",), ["is", "yte"]),
    (("GR", "CY"), ["poulos", "poulou"]),
    (("GR", "CY"), ["idis", "idou"]),
    (("GR", "CY"), ["akis", "aki"]),
    ((), ["πουλος", "πουλου"]),
    ((), ["ιδης", "ιδου"]),
    ((), ["ης", "η"]),
    ((), ["ος", "ου"]),
]
_FORMS = [
    (without_accents(form), forms[0], countries) for countries, forms in _FAMILIES for form in forms if form
]
_ANY_FORM = tuple(form for form, _, _ in _FORMS)
_PATRONYMIC = regex.compile(r"(?<=...)(?:[ое]в(?:ич(?:[ауе]|ем)?|н(?:[аыеу]|ой))|івна|[oe]v(?:ich|na))$")
_CZECH_VOWEL = regex.compile(r"(?<=..)(?:e(?=[kc]$)|[aoeyýí]$)")
_SIBILANT = regex.compile("(?:[sc]h|x|z)$")
_BALTIC_END = regex.compile("[aiu]?s$")
# Turkish parts two vowels with one of these.
_TURKISH_BUFFER = regex.compile("^y(?=[eıiü]$|l[ae])|^n(?=[ıiuü]n$)")
_GREEK_END = regex.compile("[αεηιουάέήίόύ]+ς?$")
_RUSSIAN_SPELLING = [
    (regex.compile(wrong), right)
    for wrong, right in (("ие$", "ии"), ("(?<=[гкхжчшщ])ы$", "и"), ("(?<=...[оеё]в)ом$", "ым"))
]


def family_ending(word: str, share: Callable[[Sequence[str]], float]) -> Ending:
    """`share` gives the probability that the word comes from one of some countries."""
    plain = without_accents(word.lower())
    if not plain.endswith(_ANY_FORM) or len(plain) != len(word):
        return Ending()
    fitting = [
        (share(countries) if countries else 0.5, len(form), base)
        for form, base, countries in _FORMS
        if plain.endswith(form) and len(plain) >= len(form) + 2
    ]
    likelihood, length, base = max(fitting, default=(0, 0, ""))
    # Czech has plenty of men called Procházka; its adjectives carry an accent.
    if likelihood < 0.2 or (base in ("ky", "ny") and word[-1].isascii()):
        return Ending()
    return Ending(base, word[-length:].lower())


def patronymic_ending(word: str) -> Ending | None:
    match = _PATRONYMIC.search(word.lower())
    return match and Ending("", match[0], patronymic=True)


def case_ending(variant: str, part: str) -> Ending:
    """How `variant` inflects `part`; no ending if it is a nickname or a misspelling."""
    base, written, clitic = inflection_of(variant.lower(), part.lower()) or Inflection()
    return Ending(base, written, clitic=clitic)


def base_form(word: str, ending: Ending) -> str:
    return word[: len(word) - len(ending.written)] + ending.base


def has_ending(name: str, ending: str) -> bool:
    return without_accents(name).endswith(without_accents(ending))


def czech_stem(name: str) -> str:
    """What -ová is added to: Svoboda, Hájek and Němec give Svobod, Hájk and Němc."""
    return _CZECH_VOWEL.sub("", name)


def inflect(name: str, ending: Ending) -> str:
    """The base form `name` with the written ending."""
    base, written, _, clitic = ending
    if clitic:
        return with_clitic(name, clitic)
    if base == "ς":
        return name.removesuffix("ς") + written * name.endswith("ος")
    if not written or (without_accents(written) == without_accents(base) and has_ending(name, base)):
        return name
    if written in ("s", "es") and not base and name.isascii() and (written == "es" or _SIBILANT.search(name)):
        return name + ("es" if _SIBILANT.search(name) or name[-1] == "s" else "s")
    if written in ("s", "ς"):
        return name.removesuffix(written) + written
    if script_of(written) == "Hangul":
        return with_particle(name, written)
    name = _joined(name, base, written)
    for pattern, spelling in _RUSSIAN_SPELLING if script_of(written) == "Cyrillic" else ():
        name = pattern.sub(spelling, name)
    return name


def _joined(name: str, base: str, written: str) -> str:
    if base and script_of(base) == "Greek" and not has_ending(name, base):
        name = _GREEK_END.sub("", name) + "ο" * (base[0] not in VOWELS) + base
    if (base, written) == ("а", "ей") and name[-2:-1] not in "жчшщц":
        written = "ой"
    if base.endswith("s") and name.endswith("s"):
        return _BALTIC_END.sub(written, name)
    if base and has_ending(name, base):
        # A Greek word has one accent, and it moves: Γρεκόπουλος, Γρεκοπούλου.
        moved = script_of(written) == "Greek" and written != without_accents(written)
        return (without_accents(name) if moved else name)[: -len(base)] + written
    if written in ("ova", "ová"):
        return czech_stem(name) + written
    after_consonant = written.translate(str.maketrans("яю", "ау")).replace("ем", "ом")
    if stem := changed_stem(name, after_consonant):
        return stem + after_consonant
    if name[-1] not in VOWELS:
        written = _TURKISH_BUFFER.sub("", written)
    if written[0] in VOWEL_SIGNS:
        return name.removesuffix(VIRAMA) + written
    if written[0] not in VOWELS or len(name) < 3 or (not base and name[-1] in "eiuy"):
        return name + written
    # Russian endings come in pairs, for soft and hard stems.
    hard, soft = "ауоы", "яюеи"
    if name[-1] in "йья":
        return name[:-1] + written[0].translate(str.maketrans(hard, soft)) + written[1:]
    if len(written) > 1 or written in "яю" or (base, written) == ("я", "и"):
        written = written[0].translate(str.maketrans(soft, hard)) + written[1:]
    return (name[:-1] if name[-1] in VOWELS else name) + written
