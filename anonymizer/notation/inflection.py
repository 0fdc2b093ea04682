"""How languages inflect a name: the endings, and what they do to its stem. All in lower case."""

from collections.abc import Iterator
from typing import NamedTuple

from anonymizer.notation.clitics import KOREAN_PARTICLE, without_clitics
from anonymizer.notation.plain import compiled
from anonymizer.text import fold

# These are compared after `fold`, so they stand for their Cyrillic, Greek and accented spellings too.
_FOLDED_ENDINGS = {
    "Germanic": "s es ns ar",
    "Slavic": """a e i u y o ya yu ye yi ie oy ey om em iem ym im ou oyu eyu owi ovi evi ievi owie ova ove
        ovou ego ogo emu omu aya uyu ej ich ych ykh in""",
    "Baltic": "ui ai am",
    "Finnish": "n lle lla lta ssa sta ksi",
    "Hungarian": "t nak nek val vel hoz hez tol rol nal nel",
    "Turkish": "un nin nun den dan ten tan de da te ta le la yle yla",
    "Indonesian": "nya",
    "Korean": "ga eun neun eul reul ege nim ssi ui wa gwa rang",
}
_WRITTEN_ENDINGS = {
    "Devanagari": "जी ने को ला ले चा ची चे च्या लाई सँग",
    "Bengali": "র ের কে দা দি",
    "Tamil": "ை ின் ுக்கு க்கு ிடம் ுடன் ோடு வை வின் வுக்கு யை யின்",
    "Telugu": "కి కు ని ను తో గారు",
    "Georgian": "ს მ მა ის სთან სთვის",
    "Armenian": "ը ն ի ին ից ով յի յին",
}
_FOLDED, _WRITTEN = (
    frozenset(" ".join(each.values()).split()) for each in (_FOLDED_ENDINGS, _WRITTEN_ENDINGS)
)
_LONGEST_ENDING, _MOST_DROPPED = 6, 3
# What an ending that starts with a vowel may take the place of.
_DROPPED = (*"aeiouyáéíýėаеиіояйьςηα்", *"iy ay yy ya aya ий ый ая ος as is us".split())
VOWELS = "aeiouyąęėěáéíóúýаеиіїєоуыэюяάέήίόύαεηιου"
#: In Tamil a final consonant has a mark, which a vowel sign replaces.
VIRAMA, VOWEL_SIGNS = "்", "ைிுோ"
_FINNISH, _SLAVIC = "n|ll[aäe]|[ls][st][aä]|ksi", "[auy]|o[vw].+|i?em|om|[ауеыі]|[оеё][мв].*"
# The end of a name, what it turns into, and before which endings.
_SURE_CHANGES = (
    ("nen$", "s", "t[aä]"),
    ("nen$", "se", _FINNISH),
    (r"([kpt])\1(?=[aeiouä]$)", r"\1", _FINNISH),
    ("(?<=..)[eе](?=[kcц]$)|(?<=pa[vw]|kar|пав)[eе](?=[lłл]$)|(?<=pet)a(?=r$)", "", _SLAVIC),
    ("(?<=^л)е(?=в$)", "ь", _SLAVIC),
)
# Only some languages make these before the same ending, so they serve to find a name, and not to write one.
_POSSIBLE_CHANGES = (
    *((f"{end}$", soft, "e") for end, soft in (("ka", "c"), ("ga", "dz"), ("ta?", "ci"), ("ra?", "rz"))),
    ("e(?=[lł]$)", "", "e"),
    ("ki$", "c", "y"),
    ("ка$", "ц", "і"),
    ("га$", "з", "і"),
)


class Inflection(NamedTuple):
    """A word is its name with `dropped` taken off, `ending` put on, and `clitic` put in front."""

    dropped: str = ""
    ending: str = ""
    clitic: str = ""


def inflection_of(word: str, name: str) -> Inflection | None:
    """How `word` is made from `name`, if it is. Accents may differ, and are often moved by an ending."""
    if word == name:
        return None
    for clitic, bare in without_clitics(word):
        if fold(bare) == fold(name):
            return Inflection(clitic=clitic)
    if name.endswith("ς") and fold(word) == fold(name[:-1]):
        return Inflection("ς")
    # Оля has a stem of two letters.
    shortest = 2 if name.endswith(("а", "я")) else 3
    first_cut = max(len(word) - _LONGEST_ENDING, len(name) - _MOST_DROPPED, 1)
    for cut in reversed(range(first_cut, min(len(word), len(name) + 2))):
        start, ending = fold(word[:cut]), word[cut:]
        if (cut >= shortest or len(start) >= 3) and _is_ending(ending):
            for stem, dropped in _stems(name, ending):
                if fold(stem) == start and len(stem) == cut:
                    return Inflection(dropped, ending)
    return None


def changed_stem(name: str, ending: str) -> str | None:
    """Virtase for Virtanen, or Mark for Marek, if `ending` has that effect."""
    return next(_changed(name, ending, _SURE_CHANGES), None)


def _is_ending(ending: str) -> bool:
    return fold(ending) in _FOLDED or ending in _WRITTEN or bool(compiled(KOREAN_PARTICLE).fullmatch(ending))


def _stems(name: str, ending: str) -> Iterator[tuple[str, str]]:
    yield name, ""
    if ending[0] in VOWELS + VOWEL_SIGNS:
        yield from ((name.removesuffix(end), end) for end in _DROPPED if name.endswith(end))
    for stem in _changed(name, ending, _SURE_CHANGES + _POSSIBLE_CHANGES):
        yield stem, ""


def _changed(name: str, ending: str, changes: tuple[tuple[str, str, str], ...]) -> Iterator[str]:
    for end, new, endings in changes:
        if (match := compiled(f"(?i){end}").search(name)) and compiled(endings).fullmatch(ending):
            yield name[: match.start()] + match.expand(new) + name[match.end() :]
