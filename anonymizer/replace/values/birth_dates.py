"""Dates of birth: another day and month, within two years, in the same words."""

from dataclasses import replace
from random import Random

from anonymizer.notation.dates import Date, Part, read_date
from anonymizer.notation.eras import counted_like
from anonymizer.notation.languages import speakers_of
from anonymizer.notation.months import Month, month_name
from anonymizer.notation.number_words import ordinal_ending
from anonymizer.notation.plain import plain
from anonymizer.notation.said_dates import say
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import cased_like, characters_of, pour, reshape

# A number stays in its band, so a date that reads both ways still does, and no leading zero appears.
_BANDS = (range(1, 10), range(10, 13), range(13, 29))
# Where a language's code is not that of a country that speaks it.
_COUNTRIES = {"en": "US", "sw": "KE", "sv": "SE", "da": "DK", "nb": "NO", "cs": "CZ", "ms": "MY"}


def canonical_date(value: str) -> str:
    date = read_date(plain(value)) or read_date(characters_of(value))
    return date.identity if date else characters_of(value)


def birth_date(request: Request) -> str:
    value = request.value
    date = read_date(plain(value))
    if date is None and read_date(digits := characters_of(value)) and digits.isdecimal():
        return pour(birth_date(replace(request, value=digits)), value)
    if date is None:
        is_year = (
            len(request.canonical) == 4
            and request.canonical.startswith(("19", "20"))
            and request.canonical.isdecimal()
        )
        if is_year:
            return pour(str(_moved_year(int(request.canonical), request)), value)
        return reshape(value, request.random())
    # Drawn from the sorted pair, so that 03/04 agrees with both "3 April" and "March 4".
    pair = sorted(number for number in (date.day, date.month) if number)
    random = request.random("day and month", *pair)
    moved = {number: _moved(number, random) for number in pair}
    new = {
        "day": moved.get(date.day or 0),
        "month": moved[date.month],
        "year": None if date.year is None else _moved_year(date.year, request),
    }
    if date.is_swapped:
        new["day"], new["month"] = new["month"], new["day"]
    return _written(request, date, {part: number for part, number in new.items() if number is not None})


def _moved(number: int, random: Random) -> int:
    band = next((band for band in _BANDS if number in band), _BANDS[-1])
    return random.choice([each for each in band if each != number])


def _moved_year(year: int, request: Request) -> int:
    """Children move by one year at most, and never into the future. An Islamic year may be a child's."""
    steps = (-1,) if year >= 2020 or year < 1500 else (-1, 1) if year >= 2000 else (-2, -1, 1, 2)
    return year + request.random("year", year).choice(steps) - request.attempt // 20


def _written(request: Request, date: Date, new: dict[str, int]) -> str:
    value, match = request.value, date.match
    pieces = {}
    if "year" in new:
        new["year"], era = counted_like(new["year"], date.parts["year"].number, date.era)
        if era:
            pieces["era"] = era
        # Said in two digits, the year 2005 would be "five".
        elif date.parts["year"].number < 100 and (new["year"] < 2000 or not date.parts["year"].style):
            new["year"] %= 100
    for name, part in date.parts.items():
        old = value[part.start : part.end]
        if part.months:
            pieces[name] = month_name(new[name], _month_as_meant(part, date, request.around))
        elif part.style:
            pieces[name] = say(new[name], part.style)
        else:
            width = 0 if name == "year" and date.era and plain(old[0]) != "0" else len(old)
            pieces[name] = pour(str(new[name]).zfill(width), old)
    if match.groupdict().get("ordinal") in ("st", "nd", "rd", "th", "er"):
        pieces["ordinal"] = "" if match["ordinal"] == "er" else ordinal_ending(new["day"])
    for name in sorted(pieces, key=match.start, reverse=True):
        start, end = match.span(name)
        value = value[:start] + cased_like(pieces[name], value[start:end]) + value[end:]
    return value


def _month_as_meant(part: Part, date: Date, around: str) -> Month:
    """Many languages share "Mai" and "agosto", and the new month has to be in the right one."""
    said_in = {each.style.language for each in date.parts.values() if each.style}
    countries, lead = speakers_of(around)
    is_dotted = date.match.string.endswith(". ", 0, part.start)

    def fit(month: Month) -> tuple[bool, ...]:
        is_spoken = lead > 0 and _COUNTRIES.get(month.language, month.language.upper()) in countries
        return month.language in said_in, is_spoken, is_dotted and month.language == "de"

    return max((month for month in part.months if month.number == part.number), key=fit)
