"""Tables pasted into a message, where a column's heading does the work of a question."""

import re
from collections.abc import Callable, Iterator

from anonymizer.detect.fields import label_of_field
from anonymizer.detect.name_fields import unlabelled_names
from anonymizer.detect.patterns.cues import asked_in
from anonymizer.detect.vocabulary import RECORD
from anonymizer.notation.plain import compiled
from anonymizer.records import ID, PERSON, Finding

_TAG = r"(?i)</?(?:b|i|u|p|em|strong|code|span|div|li|dt|dd|br ?/?|table|thead|tbody|tr|t[dh])>"
_SIGNS = {"</td>": "|", "</th>": "|", "</tr>": "\n", "</p>": "\n", "</li>": "\n", "<br>": "\n"}
# A comma with a space after it is a sentence's.
_SEPARATORS = r"\|", "\t", ";(?! )", ",(?! )"
_NAME = r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,3}"
_RULE = r"\n[ |:]*--"
_LONGEST_HEADING, _LONGEST_LINE = 30, 2000


def without_tags(text: str) -> str:
    """HTML as plain rows and cells, at the same offsets. A tag with attributes stays: it may hold a link."""
    return compiled(_TAG).sub(lambda tag: _SIGNS.get(tag[0].lower(), "").center(len(tag[0])), text)


def find_in_tables(text: str, find: Callable[[str, str], list[Finding]]) -> Iterator[Finding]:
    """`find` gives the findings of an answer to a question."""
    for start, cell, heading in _headed_cells(text):
        if label_of_field(cell):  # A second heading, and no value.
            continue
        if label_of_field(heading) == PERSON:
            found = unlabelled_names(cell) if cell.istitle() and compiled(_NAME).fullmatch(cell) else []
        else:
            found = find(cell, heading)
        yield from (each._replace(start=start + each.start, end=start + each.end) for each in found)


def _headed_cells(text: str) -> Iterator[tuple[int, str, str]]:
    """The start and text of each cell whose heading announces a value, and that heading."""
    separator, headings = "", list[str]()
    for line in compiled(rf"(?m)^[^\n]{{3,{_LONGEST_LINE}}}$").finditer(text):
        cells = _cells(line, separator) if separator else []
        is_row = bool(cells) and len(cells) == len(headings)
        if is_row:
            yield from ((*cell, each) for cell, each in zip(cells, headings, strict=True) if each and cell[1])
        else:
            signs = (compiled(each).search(line[0]) for each in _SEPARATORS)
            separator = next((sign[0] for sign in signs if sign), "")
            cells = _cells(line, separator) if separator else []
            headings = _headings([cell for _, cell in cells])
        # A form has its headings at the side.
        filled = [cell for cell in cells if cell[1]]
        if len(filled) == 2 and separator in "|\t" and not compiled(_RULE).match(text, line.end()):
            [side], [other] = (_headings([cell]) for _, cell in filled)
            if side and not other:
                headings = headings if is_row else [""] * len(cells)
                if label_of_field(side) != PERSON:
                    yield *filled[1], side


def _cells(line: re.Match[str], separator: str) -> list[tuple[int, str]]:
    cells, start = [], line.start()
    for cell in line[0].split(separator):
        cells.append((start + len(cell) - len(cell.lstrip()), cell.strip()))
        start += len(cell) + 1
    return cells


def _headings(cells: list[str]) -> list[str]:
    """Empty for a column that announces nothing, and for all if the line is no header."""
    is_header = not any(len(cell) > _LONGEST_HEADING or compiled(r"\d|[.!?]$").search(cell) for cell in cells)
    headings = [cell if is_header and _announces(cell) else "" for cell in cells]
    # "Name" alone may be a product's.
    return headings if set(map(str.lower, headings)) - {"", "name"} else [""] * len(cells)


def _announces(cell: str) -> bool:
    return bool(label_of_field(cell)) or not {ID, RECORD}.isdisjoint(asked_in(cell))
