"""Dates of birth: another day and month, within two years, in the same words."""

import re
from dataclasses import replace
from random import Random

from anonymizer.notation.dates import MONTHS, DateParts, month_meant, number_in_words, read_date
from anonymizer.notation.plain import plain
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import characters_of, pour, reshape
from anonymizer.text import match_case

# A number stays in its band, so a date that reads both ways still does, and no leading zero appears.
_BANDS = (range(1, 10), range(10, 13), range(13, 29))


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
    return _written(value, date, {part: number for part, number in new.items() if number is not None})


def _moved(number: int, random: Random) -> int:
    band = next((band for band in _BANDS if number in band), _BANDS[-1])
    return random.choice([each for each in band if each != number])


def _moved_year(year: int, request: Request) -> int:
    """Children move by one year at most, and never into the future."""
    steps = (-1,) if year >= 2020 else (-1, 1) if year >= 2000 else (-2, -1, 1, 2)
    return year + request.random("year", year).choice(steps) - request.attempt // 20


def _written(value: str, date: DateParts, new: dict[str, int]) -> str:
    match: re.Match[str] = date.match
    pieces = {
        part: _part(part, number, value[slice(*match.span(part))], value) for part, number in new.items()
    }
    if match.groupdict().get("ordinal") in ("st", "nd", "rd", "th", "er"):
        ending = "" if match["ordinal"] == "er" else {1: "st", 2: "nd", 3: "rd"}.get(new["day"] % 20, "th")
        pieces["ordinal"] = match_case(ending, value[slice(*match.span("ordinal"))])
    for part in sorted(pieces, key=match.start, reverse=True):
        value = value[: match.start(part)] + pieces[part] + value[match.end(part) :]
    return value


def _part(part: str, number: int, old: str, value: str) -> str:
    if old.isdecimal():
        number = number % 100 if len(old) < 4 else number
        return pour(str(number).zfill(len(old)), old)
    if part == "month":
        meant = month_meant(plain(old)) or ""
        languages = [names for names in MONTHS if meant in map(plain, names)]
        names = next((each for each in languages if "." in value and each[2] == "märz"), languages[0])
        new = names[number - 1]
    else:
        new = number_in_words(number, like=plain(old))
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new
