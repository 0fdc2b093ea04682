"""Dates in figures and in words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anonymizer.notation.eras import ERA, gregorian_year
from anonymizer.notation.months import Month, months_meant, whole_names
from anonymizer.notation.plain import LETTER, compiled
from anonymizer.notation.said_dates import Style, find_said
from anonymizer.records import Replacement
from anonymizer.text import splice

_LONGEST_DATE = 100
# The layouts read a text in which one sign stands for each letter of a month, and others for those of a
# number in words: up to 31, up to 99, and a whole year.
_MONTH, _SMALL, _LARGE, _YEAR = "\ue000", "\ue001", "\ue002", "\ue003"
_SIGNS = dict.fromkeys(map(ord, (_MONTH, _SMALL, _LARGE, _YEAR)), " ")
# Some Arabic months are two words, and a Hebrew one can follow a preposition of one letter, or any
# month the ending of its day: 12thMarch.
_MONTH_WORD = (
    rf"(?:(?:كانون|تشرين|ربيع|جمادي|ذو) )?(?![בל]|(?<=\d)(?:st(?!y)|nd|rd|th)|(?<=\d[snrt])[tdh]){LETTER}+"
    r"|[ก-๎]+(?:\.[ก-๎]\.)?"  # Thai, whose months are cut to two letters with full stops.
)


def _layouts() -> tuple[str, ...]:
    month = rf"[בל]?(?P<month>(?<!{_MONTH}){_MONTH}+(?!{_MONTH}))"
    loose_month = rf"(?<!{LETTER})(?P<month>{LETTER}{{1,12}})"
    small = rf"(?<!{_SMALL}){_SMALL}+(?!{_SMALL})"
    said_year = rf"(?<![{_SMALL}-{_YEAR}])[{_SMALL}-{_YEAR}]+"
    day = rf"(?P<day>(?<!\d)[0-3]?\d(?!\d)|{small})(?: ?(?P<ordinal>st|nd|rd|th|er|°|-?го)(?![a-z]))?"
    four_digits = r"(?:19|20|1[34]|2[45])\d\d"
    long_year = rf"(?P<year>(?<!\d){four_digits}(?!\d)|(?<!{_YEAR}){_YEAR}+)"
    year = rf"(?P<year>{four_digits}|\d\d(?!:\d| ?(?:am|pm|years))|{said_year})(?!\d)"
    clear_year = rf"(?P<year>{four_digits}|(?:(?<=de )|(?<=del )|(?<=['./-]))\d\d)(?!\d)"
    year_word = r"(?:de|del|of|in|عام|سنه|tahun|mwaka|ปี) |[พค]\.ศ\. ?"
    then_year = rf"(?:(?:[ ,./'-]{{1,3}}(?:{year_word})?|(?=\d)){year})?"
    day_number, month_number = r"(?P<day>[0-3]?\d)", r"(?P<month>[0-3]?\d)"
    sign = r"(?: ?[./|\\_-] ?| (?:of|del?) |,? (?:month|year) |[ ,]{1,2})"
    return (
        rf"(?:(?:(?P<era>{ERA}) ?(?!\d{{4}}))?(?P<year>(?<!\d)\d{{1,4}}|元|{said_year}) ?[年년] ?)?"
        rf"(?P<month>[01]?\d|{small}) ?[月월] ?(?P<day>[0-3]?\d|{small}) ?[日号號일]?",
        rf"(?P<era>{ERA}) ?(?P<year>\d{{1,3}}){sign}{month_number}{sign}{day_number}(?!\d)",
        rf"(?<!\d){day_number} thang {month_number}(?:(?: nam|,)? {long_year}|(?!\d))",
        rf"{long_year}{sign}{month_number}{sign}{day_number}(?!\d|[./-]{four_digits})",
        rf"(?<!\d)(?<!\d{{4}}-){day_number}{sign}{month_number}{sign}'?(?P<year>{four_digits}|\d\d)(?!\d)",
        rf"(?<![\d:]){day_number}:{month_number}:{long_year}",
        rf"(?P<day>{small}) (?P<month>{small}) (?P<year>[{_LARGE}{_YEAR}]+)",
        rf"{long_year}(?:[,.]? |,? on |[/-]){month}[ /-]{day}",
        rf"{long_year},? (?:on )?(?:the )?{day} (?:of )?{month}(?![ ,]{{1,2}}\d)",
        rf"{day}(?:ই|শে|লা|রা|ঠা)? ?(?:day )?[ ./-]{{0,2}}(?:(?:of|de|من|ng) )?{month}{then_year}",
        rf"{month}[ ./-]{{0,2}}(?:the )?{day}{then_year}",
        rf"{day}[ ./-]{{1,2}}(?:(?:of|de) )?{loose_month}[ ,./'-]{{1,3}}(?:del? )?{clear_year}",
        rf"{day}[ ./-]{{0,2}}(?:de )?(?P<month>{LETTER}{{3,4}})(?!{LETTER})\.? ?(?:del? )?{year}",
        rf"{loose_month}[ ./-]{{1,2}}{day}[ ,./-]{{1,2}}{long_year}",
        r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?!\d)",
        r"(?<!\d)(?P<day>[0-3]\d)(?P<month>[0-3]\d)(?P<year>(?:19|20)?\d\d)(?!\d)",
        r"(?<!\d)(?P<year>[4-9]\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?!\d)",
        rf"{month}[ ,]{{1,2}}(?:(?:de|of) )?{long_year}",
        rf"(?<![\d./-]){month_number}[./-]{long_year}",
        rf"{long_year}[./-]{month_number}(?![./-]?\d)",
        rf"(?<![\d./-]){day_number}/{month_number}(?![\d/])",
    )


_LAYOUTS = _layouts()


class Part(NamedTuple):
    start: int
    end: int
    #: As written, so a year can have two digits or count from an era.
    number: int
    #: How it is said, if it is a number in words.
    style: Style | None = None
    #: What it can mean, if it is a month's name.
    months: Sequence[Month] = ()


class Date(NamedTuple):
    #: Its groups are the parts, `era`, and a day's `ordinal` ending.
    match: re.Match[str]
    #: `month`, and `day` and `year` where given, by their place in the layout.
    parts: dict[str, Part]

    @property
    def era(self) -> str | None:
        return self.match.groupdict().get("era")

    @property
    def year(self) -> int | None:
        return gregorian_year(self.parts["year"].number, self.era) if "year" in self.parts else None

    @property
    def is_swapped(self) -> bool:
        """Whether the part `day` holds the month, as in 09/23/1974."""
        return self.parts["month"].number > 12 and "day" in self.parts

    @property
    def month(self) -> int:
        return self.parts["day" if self.is_swapped else "month"].number

    @property
    def day(self) -> int | None:
        return self.parts["month" if self.is_swapped else "day"].number if "day" in self.parts else None

    @property
    def identity(self) -> str:
        return f"{self.year}-{self.month}-{self.day}"

    @property
    def readings(self) -> list[str]:
        """The identities that the date can have: 04/03/1990 has two."""
        is_year_first = "year" in self.parts and self.parts["year"].start < self.parts["month"].start
        is_ambiguous = self.match["month"].isdecimal() and not is_year_first
        return [self.identity] + [f"{self.year}-{self.day}-{self.month}"] * is_ambiguous


def find_dates(low: str) -> Iterator[Date]:
    """Whatever is written as a date in a plain text, impossible ones included."""
    marked, worded = _marked(low)
    if not (worded or compiled(r"\d").search(low)):
        return
    for layout in _LAYOUTS:
        blanks = []
        for match in compiled(layout).finditer(marked):
            names = [name for name in ("day", "month", "year") if match.groupdict().get(name)]
            parts = {name: part for name in names if (part := _part(match, name, worded))}
            if len(parts) == len(names):
                yield Date(match, parts)
                blanks.append(Replacement(*match.span(), "", "\0" * len(match[0]), 1))
        marked = splice(marked, blanks)


def read_date(low: str) -> Date | None:
    """The date that a plain value gives, if it gives a possible one and no more."""
    dates = list(find_dates(low)) if len(low) <= _LONGEST_DATE else []
    if len(dates) != 1:
        return None
    [date] = dates
    return date if 0 < date.month < 13 and (date.day is None or 0 < date.day < 32) else None


def _marked(low: str) -> tuple[str, dict[int, Part]]:
    """The text as the layouts read it, and by its start what each run of signs stands for."""
    whole = whole_names()
    names = [word for word in compiled(_MONTH_WORD).finditer(low) if word[0] in whole]
    worded = {name.start(): _month(*name.span(), months_meant(name[0])) for name in names}
    # Only the month's languages count: "on" is ten in Turkish.
    languages = [month.language for name in names for month in whole[name[0]]] + [
        "zh" if "月" in low else "en"
    ]
    for start, end, said in find_said(low, dict.fromkeys(languages)):
        # "Sept" is seven in French, where a month follows or other number words go with it.
        if low[start:end] not in whole or end + 1 in worded:
            for position in range(start, end):
                worded.pop(position, None)
            worded[start] = Part(start, end, *said)
    signs = [
        Replacement(start, part.end, "", _sign(part) * (part.end - start), 1)
        for start, part in sorted(worded.items())
    ]
    return splice(low if low.isascii() else low.translate(_SIGNS), signs), worded


def _month(start: int, end: int, months: Sequence[Month]) -> Part:
    return Part(start, end, months[0].number, months=months)


def _sign(part: Part) -> str:
    return _MONTH if part.months else _SMALL if part.number < 32 else _LARGE if part.number < 100 else _YEAR


def _part(match: re.Match[str], name: str, worded: dict[int, Part]) -> Part | None:
    text, span = match[name], match.span(name)
    if text.isdecimal() or text == "元":
        return Part(*span, int(text.replace("元", "1")))
    if span[0] in worded:
        return worded[span[0]]
    months = months_meant(text)
    # "I" and "x" are too common for a month that comes first.
    is_month = months and (months[0].language or match.start("day") < span[0])
    return _month(*span, months) if is_month else None
