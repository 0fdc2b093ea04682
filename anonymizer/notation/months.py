"""The names of the months: whole, cut short, misspelt or in Roman numerals."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anonymizer.memo import by_word
from anonymizer.notation.plain import plain

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_CONTRACTIONS = {"mrt": "maa", "mrz": "marz", "agt": "agus", "ags": "agus", "agst": "agus"}
_SHORTEST = 3
_LEAST_LIKENESS = 0.72


class Month(NamedTuple):
    number: int
    language: str
    #: All twelve, as this one is written.
    names: tuple[str, ...]
    is_cut: bool = False


@cache
def whole_names() -> dict[str, list[Month]]:
    """What each plain name can mean, likeliest first."""
    months: dict[str, list[Month]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            language, *names = (word.replace("_", " ") for word in line.split())
            for number, name in enumerate(names, 1):
                months.setdefault(plain(name), []).append(Month(number, language, tuple(names)))
    return months


@by_word
def months_meant(word: str) -> Sequence[Month]:
    """What a plain word can mean where it stands between a day and a year."""
    whole = whole_names()
    if word in _ROMAN:
        return [Month(_ROMAN.index(word) + 1, "", _ROMAN)]
    if len(word) < _SHORTEST or (word in whole and len(word) > _SHORTEST + 1):
        return whole.get(word, ())
    start = _CONTRACTIONS.get(word, word)
    cut = [month._replace(is_cut=True) for name in whole if name.startswith(start) for month in whole[name]]
    if cut:
        return whole.get(word, []) + cut
    alike = [name for name in whole if name[0] == word[0] and len(word) > _SHORTEST]
    return next((whole[name] for name in get_close_matches(word, alike, 1, _LEAST_LIKENESS)), ())


def month_name(number: int, like: Month) -> str:
    name = like.names[number - 1]
    cuts = (name[:length] for length in range(_SHORTEST, len(name))) if like.is_cut else ()
    others = [other for other in like.names if other != name]
    return next((cut for cut in cuts if not any(other.startswith(cut) for other in others)), name)
