"""The other forms that a known name takes: inflected, misspelt, shortened, run together."""

import re

from anonymizer.memo import by_word
from anonymizer.notation.clitics import without_clitics
from anonymizer.notation.inflection import inflection_of
from anonymizer.text import fold

_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
GRAM = 4
_DRAWN_OUT, _REPEAT = re.compile(r"(.)\1\1"), re.compile(r"(.)(?=\1)")


def spellings(word: str) -> set[str]:
    """Müller is also typed Muller and Mueller."""
    return {fold(word), fold(word.lower().translate(_SPELT_OUT))}


@by_word
def probes(word: str) -> tuple[str, ...]:
    """Any form of a name shares one of these with `anchors` of it: a quick test that most words fail."""
    folded = fold(word[:40])
    grams = [folded[at : at + GRAM] for at in range(len(folded) - GRAM + 1)]
    if len(folded) == GRAM:
        grams.append(folded[1:])  # An initial and a short name: jlee.
    if word.isascii():
        return folded, f"{folded[:3]}-", *grams
    return (
        folded,
        f"{folded[:3]}-",
        _opening(word),
        *(fold(bare) for _, bare in without_clitics(word)),
        *grams,
    )


def anchors(part: str, written: str) -> set[str]:
    found = {part, f"{part[:3]}-", part[:GRAM], part[-GRAM:]} if len(part) >= 3 else {part}
    # Оля and Оле share two letters only.
    return found | {_opening(written)} if len(written) <= 5 and not written.isascii() else found


def _opening(word: str) -> str:
    return f"{word[:2].lower()}-"


def is_inflection(word: str, part: str, written: str) -> bool:
    """Whether `word` is the name with an ending or a clitic, in its script or in Latin letters."""
    return bool(inflection_of(word.lower(), written.lower()) or inflection_of(fold(word) or word, part))


def is_misspelling(folded: str, part: str) -> bool:
    """One letter added, lost, changed or swapped, in a name long enough for that to be no accident.

    Or letters drawn out, in any name: tommm.
    """
    if _DRAWN_OUT.search(folded) and _REPEAT.sub("", folded) == _REPEAT.sub("", part):
        return True
    if len(part) < 6:
        return False
    same = next((at for at, letter in enumerate(part) if folded[at : at + 1] != letter), len(part))
    one, other = folded[same:], part[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
