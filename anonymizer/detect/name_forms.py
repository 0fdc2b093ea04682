"""The other forms that a known name takes: inflected, misspelt, shortened, run together."""

import re

from anonymizer.memo import by_word
from anonymizer.notation.clitics import CLITICS
from anonymizer.text import fold

# Folded case endings and possessives of the Germanic, Slavic, Turkic, Finnic and Korean languages.
_ENDINGS = frozenset(
    """s es ns a e i u y o ya yu ye yi oy ey om em ym im ou ie owi ova ovi ego ogo emu omu aya uyu in
    un nin nun den dan ten tan de da te ta le la yle yla n lle lla lta nak nek ga eun neun eul reul
    ege nim ssi ui wa gwa rang""".split()
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
GRAM = 4


def spellings(word: str) -> set[str]:
    """Müller is also typed Muller and Mueller."""
    return {fold(word), fold(word.lower().translate(_SPELT_OUT))}


@by_word
def probes(word: str) -> tuple[str, ...]:
    """Any form of a name shares one of these with `anchors` of it: a quick test that most words fail."""
    folded = fold(word[:40])
    bare = (fold(word[1:]),) if word[0] in CLITICS else ()
    return folded, f"{folded[:3]}-", *bare, *(folded[at : at + GRAM] for at in range(len(folded) - GRAM + 1))


def anchors(part: str) -> set[str]:
    return {part, f"{part[:3]}-", part[:GRAM], part[-GRAM:]} if len(part) >= 3 else {part}


def is_inflection(word: str, part: str) -> bool:
    """Whether `word`, as written, is the folded `part` with a case ending or a clitic."""
    folded = fold(word)
    if word[0] in CLITICS and fold(word[1:]) == part:
        return True
    stems = {part, re.sub("(?:[aeiouy]|[aiy]y|a?ya)$", "", part)}
    return any(
        len(stem) >= 3 and folded.startswith(stem) and folded[len(stem) :] in _ENDINGS for stem in stems
    )


def is_misspelling(folded: str, part: str) -> bool:
    """One letter added, lost, changed or swapped, in a name long enough for that to be no accident."""
    if len(part) < 6:
        return False
    same = next((at for at, letter in enumerate(part) if folded[at : at + 1] != letter), len(part))
    one, other = folded[same:], part[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
