"""Names written without a space, as in PriyaSharmaResume.pdf."""

from itertools import pairwise

from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.words import Span

# McDonald, DeShawn and VanHalen are one name each.
_PREFIXES = ("Mac", "Van", "Von", "Del", "Des", "Dos", "Fitz")
_SHORTEST, _COMMON_NAME = 3, 0.5


def humps(word: str) -> list[Span]:
    """Where each of a word's joined words stands; nothing if it is just one, or one name as MaryAnn is."""
    if word[1:].islower() or word.isupper() or not word.isalpha() or shipped_lexicon().stats(word).commonness:
        return []
    cuts = [0]
    for at in range(_SHORTEST, len(word) - _SHORTEST + 1):
        is_hump = word[at - 1].islower() and word[at].isupper() and word[at + 1].islower()
        if is_hump and at - cuts[-1] >= _SHORTEST and word[cuts[-1] : at] not in _PREFIXES:
            cuts.append(at)
    return list(pairwise([*cuts, len(word)])) if len(cuts) > 1 else []


def named_stretch(word: str) -> Span:
    """All of a word but the plain words joined to its ends."""
    names = [span for span in humps(word) if _may_be_name(word[slice(*span)])]
    return (names[0][0], names[-1][1]) if names else (0, len(word))


def joined_names(word: str) -> list[str]:
    """Priya and Sharma for PriyaSharma. OrderBot stays whole."""
    parts = [word[start:end] for start, end in humps(word)]
    return parts if parts and all(map(_may_be_name, parts)) else [word]


def _may_be_name(word: str) -> bool:
    stats = shipped_lexicon().stats(word)
    return stats.commonness >= _COMMON_NAME or not stats.everyday
