"""Dates of birth kept as a day, a month and a year. They are replaced as one date, and so stay possible."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from anonymizer.formats.nodes import Node, typed_like
from anonymizer.formats.rules import Rule
from anonymizer.formats.shapes import id_text
from anonymizer.formats.sheet import Sheet
from anonymizer.formats.vocabulary import flat
from anonymizer.notation.months import whole_names
from anonymizer.notation.number_words import ordinal_ending
from anonymizer.notation.plain import plain

_FORMS = {
    "year": re.compile(r"(?:19|20)?\d\d"),
    "month": re.compile(r"0?[1-9]|1[0-2]"),
    "day": re.compile(r"0?[1-9]|[12]\d|3[01]"),
}
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_STAND_BY = {"year": "1904", "month": "1", "day": "1"}


def whole_date(
    record: Mapping[Any, Any], fields: Iterable[tuple[Any, Rule]], key: Any, part: str
) -> tuple[str, int] | None:
    """The date that `record[key]` is a part of, and which of its three words that is."""
    if not _fits(own := _written(record[key]), part):
        return None
    owner, parts = flat(key).replace(part, ""), dict(_STAND_BY)
    for other, rule in fields:
        if (name := rule.date_part) and flat(other).replace(name, "") == owner:
            text = _written(record[other])
            parts[name] = text if _fits(text, name) else parts[name]
    parts[part] = own
    order = ("year", "month", "day") if len(parts["year"]) == 4 else ("day", "month", "year")
    return " ".join(map(parts.__getitem__, order)), order.index(part)


def _written(value: Any) -> str:
    return _ORDINAL.sub("", id_text(value))


def _fits(text: str, part: str) -> bool:
    is_month_name = part == "month" and text.isalpha() and plain(text) in whole_names()
    return is_month_name or _FORMS[part].fullmatch(text) is not None


@dataclass(slots=True, repr=False)
class DatePart:
    value: Any
    date: Node
    position: int

    def render(self, sheet: Sheet) -> Any:
        date = self.date.render(sheet)
        words = date.split(" ")
        new = words[self.position] if len(words) == 3 else date
        if new.isdecimal() and _ORDINAL.search(id_text(self.value)):
            new += ordinal_ending(int(new))
        return self.value if new == id_text(self.value) else typed_like(self.value, new)
