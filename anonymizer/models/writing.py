"""The ways in which countries that share a script write it. A letter from a neighbour's way stands out."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

_KANA, _HAN = "ぁ-ヺ", "\u3400-\u9fff"
_LONGEST_NAME = 5


class Writing(NamedTuple):
    countries: tuple[str, ...]
    #: The letters that it lacks, as the inside of a character class.
    lacks: str
    #: A Han character that is not in this encoding is lacking too.
    charset: str = ""
    #: Letters without which it would not write a sentence.
    needs: str = ""

    def misfits(self, text: str) -> int:
        """How many letters of `text` are foreign to it."""
        count = len(_among(self.lacks, text.lower())) if self.lacks else 0
        if self.charset:
            han = _among(_HAN, text)
            count += han.encode(self.charset, "replace").count(b"?")
            if self.needs and not _among(self.needs, text):
                count += max(len(han) - _LONGEST_NAME, 0)
        return count


def _among(letters: str, text: str) -> str:
    return "".join(_any_of(letters).findall(text))


@cache
def _any_of(letters: str) -> re.Pattern[str]:
    return re.compile(f"[{letters}]+")


def _writing(countries: str, lacks: str = "", charset: str = "", needs: str = "") -> Writing:
    return Writing(tuple(countries.split()), lacks, charset, needs)


_SOUTH_SLAVIC, _TURKIC, _URDU = "ђѓѕјљњћќџ", "ғ-ӿ", "ٹڈڑںھہے"
# The commonest first: it is assumed where a text fits several.
_WRITINGS = {
    "Han": (
        _writing("CN SG", _KANA, "gb2312"),
        _writing("TW HK", _KANA, "big5"),
        _writing("JP", charset="cp932", needs=_KANA),
    ),
    "Cyrillic": (
        _writing("RU", f"іїєґў{_SOUTH_SLAVIC}{_TURKIC}"),
        _writing("UA", f"ёъыэў{_SOUTH_SLAVIC}{_TURKIC}"),
        _writing("BG", f"ёыэіїєґў{_SOUTH_SLAVIC}{_TURKIC}"),
        _writing("BY", f"ищъїєґ{_SOUTH_SLAVIC}{_TURKIC}"),
        _writing("RS ME BA", f"йщ-яёіїєґўѓѕќ{_TURKIC}"),
        _writing("MK", f"йщ-яёіїєґўђћ{_TURKIC}"),
        _writing("KZ KG MN TJ UZ", f"їєґ{_SOUTH_SLAVIC}"),
    ),
    "Arabic": (
        _writing("AE BH DZ EG IQ JO KW LB LY MA MR OM PS QA SA SD SY TN YE", f"پچژکگی{_URDU}"),
        _writing("IR AF", f"ةكىي{_URDU}"),
        _writing("PK", "ةكىي"),
    ),
}


def writing_in(country: str, script: str) -> Writing | None:
    return next((each for each in _WRITINGS.get(script, ()) if country in each.countries), None)


def writings_for(text: str, script: str) -> Sequence[tuple[int, Writing]]:
    """Each way to write the script, best fit first, with the number of letters of `text` that it lacks."""
    return sorted(
        ((each.misfits(text), each) for each in _WRITINGS.get(script, ())), key=lambda pair: pair[0]
    )
