"""Dates in figures and in words."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from anonymizer.memo import by_word
from anonymizer.notation.plain import LETTER, any_of, compiled, plain, word_set
from anonymizer.records import Replacement
from anonymizer.text import splice

#: The months of each language, as they stand in a date.
MONTHS = [
    names.split()
    for names in (
        "january february march april may june july august september october november december",
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "januar februar märz april mai juni juli august september oktober november dezember",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
        "يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
        "जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर",
        "januari februari maret april mei juni juli agustus september oktober november desember",
        "januari februari machi aprili mei juni julai agosti septemba oktoba novemba desemba",
        "jan feb mar apr may jun jul aug sept oct nov dec",
    )
]
CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"""
_SAID_VALUES = (*range(1, 20), *range(20, 100, 10))


_LONGEST_DATE = 80
_LEAST_LIKENESS = 0.72


class DateParts(NamedTuple):
    match: re.Match[str]
    year: int | None
    month: int
    day: int | None
    #: Whether the match's `day` group holds the month, as in 09/23/1974.
    is_swapped: bool

    @property
    def identity(self) -> str:
        return f"{self.year}-{self.month}-{self.day}"

    @property
    def readings(self) -> list[str]:
        """The identities that the date can have: 04/03/1990 has two."""
        is_ambiguous = self.match["month"].isdecimal() and not self.match[0].startswith(str(self.year))
        return [self.identity] + [f"{self.year}-{self.day}-{self.month}"] * is_ambiguous


@cache
def _layouts() -> tuple[str, ...]:
    month = rf"(?<!{LETTER})(?P<month>{any_of(_month_names())})(?!{LETTER})"
    misspelt = rf"(?<!{LETTER})(?P<month>{LETTER}{{4,12}})"
    clear_year = r"(?P<year>(?:19|20)\d\d|(?:(?<=de )|(?<=del ))\d\d)"
    said = any_of(CARDINALS)
    said_day = rf"\b(?:(?:twenty|thirty)[ -])?(?:{any_of(ORDINALS)}|{said})\b"
    day = rf"(?P<day>(?<!\d)[0-3]?\d(?!\d)|{said_day})(?P<ordinal>st|nd|rd|th|er|°|-?го)?"
    said_year = (
        rf"(?:nineteen|twenty|two thousand(?: and)?)(?:[ -](?:{said}|oh)\b){{0,2}}|{said}(?:[ -]{said})?\b"
    )
    year = rf"(?P<year>(?:19|20)\d\d|\d\d(?!:\d| ?(?:am|pm|years))|{said_year})(?!\d)"
    then_year = rf"(?:(?:[ ,./'-]{{1,3}}(?:(?:de|del|of|in) )?|(?=\d)){year})?"
    day_number, month_number = r"(?P<day>[0-3]?\d)", r"(?P<month>[0-3]?\d)"
    long_year, sign = r"(?<!\d)(?P<year>(?:19|20)\d\d)", r"(?: ?[./-] ?|[ ,]{1,2})"
    return (
        rf"(?:{long_year} ?[年년] ?)?{month_number} ?[月월] ?{day_number} ?[日号號일]?",
        rf"{long_year}{sign}{month_number}{sign}{day_number}(?!\d)",
        rf"(?<!\d){day_number}{sign}{month_number}{sign}(?P<year>(?:19|20)?\d\d)(?!\d)",
        rf"{long_year},? {month} {day}",
        rf"{day}[ ./-]{{0,2}}(?:(?:of|de) )?{month}{then_year}",
        rf"{month}[ ./-]{{1,2}}(?:the )?{day}{then_year}",
        rf"{day}[ ./-]{{1,2}}(?:(?:of|de) )?{misspelt}[ ,./-]{{1,2}}(?:del? )?{clear_year}(?!\d)",
        rf"{misspelt}[ ./-]{{1,2}}{day}[ ,./-]{{1,2}}{long_year}(?!\d)",
        rf"{long_year}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?!\d)",
        r"(?<!\d)(?P<day>[0-3]\d)(?P<month>[0-3]\d)(?P<year>(?:19|20)?\d\d)(?!\d)",
        rf"{month}[ ,]{{1,2}}(?:(?:de|of) )?{long_year}(?!\d)",
        rf"(?<![\d./-]){day_number}/{month_number}(?![\d/])",
    )


def find_dates(low: str) -> Iterator[re.Match[str]]:
    """Dates in a plain text, with the groups `month`, `day` and `year`. Day and month may be swapped."""
    for layout in _layouts():
        found = compiled(layout).finditer(low)
        matches = [match for match in found if match["month"].isdecimal() or month_meant(match["month"])]
        yield from matches
        blanks = [Replacement(*match.span(), "", "\0" * len(match[0]), 1) for match in matches]
        low = splice(low, blanks)


@by_word
def month_meant(word: str) -> str | None:
    """The plain name of the month, which may be misspelt: febuary."""
    names = [name for name in _month_names() if name[0] == word[0]]
    return word if word in names else next(iter(get_close_matches(word, names, 1, _LEAST_LIKENESS)), None)


@cache
def _month_names() -> frozenset[str]:
    return word_set(" ".join(map(" ".join, MONTHS)))


def read_date(low: str) -> DateParts | None:
    """The date that a plain value gives, if it gives one and no more."""
    matches = list(find_dates(low)) if len(low) <= _LONGEST_DATE else []
    return parts_of(matches[0]) if len(matches) == 1 else None


def parts_of(match: re.Match[str]) -> DateParts | None:
    year, day = (_number(text) if text else None for text in map(match.groupdict().get, ("year", "day")))
    names = (plain(" ".join(names)).split() for names in MONTHS)
    month = (
        int(match["month"])
        if match["month"].isdecimal()
        else next(each.index(meant) + 1 for each in names if (meant := month_meant(match["month"])) in each)
    )
    if year is not None and year < 100:
        year += 1900 if year >= 30 else 2000
    is_swapped = month > 12
    if is_swapped and day:
        month, day = day, month
    return (
        DateParts(match, year, month, day, is_swapped)
        if 0 < month < 13 and (day is None or 0 < day < 32)
        else None
    )


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    values = dict(zip(CARDINALS.split(), _SAID_VALUES, strict=True)) | dict(
        zip(ORDINALS.split(), _SAID_VALUES, strict=False)
    )
    first, *rest = [values.get(word, 0) for word in compiled("[a-z]+").findall(text)]
    if "thousand" in text:
        return 2000 + sum(rest)
    is_century = rest and (first == 19 or (first == 20 and (len(rest) > 1 or rest[0] > 9)))
    return first * (100 if is_century else 1) + sum(rest)


def number_in_words(number: int, like: str) -> str:
    """A day or a year in English words, as an ordinal if `like` is one."""
    if number > 100:
        century, year = divmod(number, 100)
        start = "two thousand" if century == 20 else "nineteen" if _number(like) > 100 else ""
        return f"{start} {number_in_words(year, '') if year else ''}".strip()
    names = (ORDINALS if like.endswith(tuple(ORDINALS.split())) else CARDINALS).split()
    if number in _SAID_VALUES:
        return names[_SAID_VALUES.index(number)]
    return f"{CARDINALS.split()[17 + number // 10]} {names[number % 10 - 1]}"
