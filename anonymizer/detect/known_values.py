"""Values that one turn or field revealed, found again in every other."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from anonymizer.detect.patterns.scan import is_common_word, is_quantity
from anonymizer.notation import street_words
from anonymizer.notation.dates import Date, find_dates, read_date
from anonymizer.notation.number_words import read_number
from anonymizer.notation.plain import LETTER, compiled, plain
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, EMAIL, PASSWORD, PERSON, PHONE, USERNAME, Finding

_TOKEN = rf"(?:{LETTER}|\d)+|[^\W_]"
_SHORTEST = 4
_LONGEST = 200
_FEW_VALUES = 24
_LONG_AGO = 2000


class KnownValues:
    """Matches a value whatever its case, accents, digits and separators."""

    def __init__(self) -> None:
        self._labels: dict[str, str] = {}
        self._lengths_by_start: dict[str, set[int]] = {}
        self._word_counts: dict[str, int] = {}
        self._exact: dict[str, str] = {}
        #: Month and day -> the years of birth, with None where no year was given.
        self._birth_years: dict[str, set[int | None]] = {}

    def __bool__(self) -> bool:
        return bool(self._labels or self._birth_years)

    def add(self, label: str, value: str) -> None:
        low = plain(value.strip())
        if len(low) > _LONGEST:
            return
        if label == DATE_OF_BIRTH:
            date = read_date(low)
            if date and date.day:
                for day in _days_of(date):
                    self._birth_years.setdefault(day, set()).add(date.year)
            return
        spoken = read_number(low)
        self._add(label, spoken.digits if spoken else low, value.strip())
        for other_label, form in _short_forms(label, spoken.digits if spoken else low):
            self._add(other_label, form, form)

    def _add(self, label: str, low: str, written: str) -> None:
        tokens = compiled(_TOKEN).findall(low)
        joined = "".join(tokens)
        is_plain = all(token.isalpha() for token in tokens)
        # A field can hold "none" or "not known".
        is_everyday = is_plain and len(tokens) < 4 and all(map(is_common_word, tokens))
        is_named = len(tokens) > 1 and tokens[-2] != "the"
        is_street = label == ADDRESS and is_named and tokens[-1] in street_words.SUFFIXES
        if len(joined) < _SHORTEST or (is_everyday and not is_street):
            return
        self._labels.setdefault(joined, label)
        self._lengths_by_start.setdefault(joined[:_SHORTEST], set()).add(len(joined))
        # Long numbers are grouped in many ways, but "10 30" is not the PIN 1030.
        self._word_counts[joined] = len(tokens) if is_plain or len(joined) < 7 else len(joined)
        if label == PASSWORD:
            self._exact[joined] = written

    def find(self, text: str) -> list[Finding]:
        low = plain(text)
        findings = list(self._find_birth_dates(low)) if self._birth_years else []
        if len(self._labels) <= _FEW_VALUES:
            joined = "".join(compiled(_TOKEN).findall(low))
            if not any(value in joined for value in self._labels):
                return findings
        return findings + list(self._find_tokens(text, low))

    def _find_tokens(self, text: str, low: str) -> Iterator[Finding]:
        tokens = list(compiled(_TOKEN).finditer(low))
        joined = "".join(token[0] for token in tokens)
        offsets = [0, *accumulate(len(token[0]) for token in tokens)]
        index_at = {offset: index for index, offset in enumerate(offsets)}
        for first, offset in enumerate(offsets):
            for length in sorted(self._lengths_by_start.get(joined[offset : offset + _SHORTEST], ())):
                value, after = joined[offset : offset + length], index_at.get(offset + length)
                if after is None or value not in self._labels or after - first > self._word_counts[value]:
                    continue
                start, end = tokens[first].start(), tokens[after - 1].end()
                if value.isdecimal() and len(value) < 7 and _is_other_number(low, start, end):
                    continue
                exact = self._exact.get(value, "")
                at = text.find(exact, max(0, end - len(exact)), start + len(exact)) if exact else -1
                if at >= 0:  # A password's signs belong to it.
                    start, end = at, at + len(exact)
                label = self._labels[value]
                if label == USERNAME and value.isalpha() and " " in low[start:end]:
                    label = PERSON  # The handle "zoe_adeyemi" is made of the name "Zoë Adeyemi".
                yield Finding(start, end, label)

    def _find_birth_dates(self, low: str) -> Iterator[Finding]:
        for date in find_dates(low):
            years = {year for day in _days_of(date) for year in self._birth_years.get(day, ())}
            # A birthday is known with or without its year, but another year makes another date.
            is_same_date = date.year and date.year in years
            is_birthday = date.parts["month"].months and years and (date.year is None or None in years)
            if is_same_date or is_birthday or _is_long_past(date):
                yield Finding(*date.match.span(), DATE_OF_BIRTH)


def _is_long_past(date: Date) -> bool:
    """Beside one birth date, such a date is a correction, or a relative's. 1.2.45 is a version."""
    is_plain = not compiled(r"\d+|\d\d?([.-])\d\d?\1\d\d").fullmatch(date.match[0])
    return bool(is_plain and date.day and date.year and date.year < _LONG_AGO and date.identity != "1970-1-1")


def _days_of(date: Date) -> Iterator[str]:
    return (reading.partition("-")[2] for reading in date.readings)


def _is_other_number(low: str, start: int, end: int) -> bool:
    """Whether a short number is an amount, or part of a date or a decimal."""
    is_part = compiled(r"(?<=\d[.,:/-])").match(low, start) or compiled(r"[.,:/-]\d").match(low, end)
    return bool(is_part) or is_quantity(low, start, end)


def _short_forms(label: str, low: str) -> Iterator[tuple[str, str]]:
    """What people write instead of the whole value."""
    if label == EMAIL and "@" in low:
        local = low.partition("@")[0]
        if not local.isalpha():  # A bare word is a name or an ordinary word, and those are judged elsewhere.
            yield USERNAME, local
    elif label == PHONE:
        digits = compiled(r"\D").sub("", low)
        has_code = low.startswith(("+", "00")) or (len(digits) > 10 and digits[0] != "0")
        for skipped in range(4 if has_code else 1):
            national = digits.lstrip("0")[skipped:].lstrip("0")
            if len(national) > 7:
                yield PHONE, national
                yield PHONE, "0" + national
    elif label == ADDRESS:
        yield from ((ADDRESS, form) for form in _street_forms(low))


def _street_forms(low: str) -> Iterator[str]:
    """Each line without its number, and the name and number without the street word."""
    for line in compiled(r"[^\d,]{8,}").findall(low):
        words = compiled(_TOKEN).findall(line)
        words = words[1:] if words and len(words[0]) == 1 else words
        while words and words[-1] in street_words.UNIT_WORDS | street_words.NUMBER_WORDS:
            words.pop()
        yield " ".join(words)
    markers = street_words.ANCHORS | street_words.UNIT_WORDS | street_words.NUMBER_WORDS
    words = [word for word in compiled(_TOKEN).findall(low) if word not in markers]
    for one, other in pairwise(words):
        name = other if one[0].isdecimal() else one if other[0].isdecimal() else ""
        if len(name) > 3 and name.isalpha() and not is_common_word(name):
            yield f"{one} {other}"
