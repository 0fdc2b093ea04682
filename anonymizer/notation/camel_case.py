"""Names written without a space, as in PriyaSharma.pdf."""

from itertools import pairwise

from anonymizer.notation.plain import compiled

# McDonald, DeShawn and VanHalen are one name each.
_PREFIXES = ("Mac", "Van", "Von", "Del", "Des", "Dos", "Fitz")
_SHORTEST = 3


def humps(word: str) -> list[tuple[int, int]]:
    """Where each of a word's joined words starts and ends; nothing if it is just one."""
    if word[1:].islower() or word.isupper() or not word.isalpha():
        return []
    cuts = [0]
    for at in range(_SHORTEST, len(word) - _SHORTEST + 1):
        is_hump = word[at - 1].islower() and word[at].isupper() and word[at + 1].islower()
        if is_hump and at - cuts[-1] >= _SHORTEST and word[cuts[-1] : at] not in _PREFIXES:
            cuts.append(at)
    return list(pairwise([*cuts, len(word)])) if len(cuts) > 1 else []


def apart(text: str) -> str:
    """With a space between joined words."""
    return compiled(r"[^\W\d_]{6,}").sub(
        lambda word: " ".join(word[0][start:end] for start, end in humps(word[0])) or word[0], text
    )
