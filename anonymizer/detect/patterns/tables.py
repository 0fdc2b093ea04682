"""Tables pasted into a message, where a column's heading does the work of a question."""

from collections.abc import Iterator

from anonymizer.detect.patterns.cues import asked_in
from anonymizer.notation.plain import compiled

_TAG = r"(?i)</?(?:b|i|u|p|em|strong|code|span|div|li|dt|dd|br ?/?|table|thead|tbody|tr|t[dh])>"
_SIGNS = {"</td>": "|", "</th>": "|", "</tr>": "\n", "</p>": "\n", "</li>": "\n", "<br>": "\n"}
# A comma with a space after it is a sentence's.
_SEPARATORS = r"\|", "\t", ";(?! )", ",(?! )"
_LONGEST_HEADING, _LONGEST_LINE = 30, 2000


def without_tags(text: str) -> str:
    """HTML as plain rows and cells, at the same offsets. A tag with attributes stays: it may hold a link."""
    return compiled(_TAG).sub(lambda tag: _SIGNS.get(tag[0].lower(), "").center(len(tag[0])), text)


def cells_under_cues(text: str) -> Iterator[tuple[int, str, str]]:
    """The start and text of each cell whose heading announces a value, and that heading."""
    separator, headings = "", list[str]()
    for line in compiled(rf"(?m)^[^\n]{{3,{_LONGEST_LINE}}}$").finditer(text):
        if headings and len(cells := line[0].split(separator)) == len(headings):
            start = line.start()
            for cell, heading in zip(cells, headings, strict=True):
                if heading and cell.strip():
                    yield start + len(cell) - len(cell.lstrip()), cell.strip(), heading
                start += len(cell) + 1
        else:
            signs = (compiled(each).search(line[0]) for each in _SEPARATORS)
            separator = next((sign[0] for sign in signs if sign), "")
            headings = _headings(line[0].split(separator)) if separator else []


def _headings(cells: list[str]) -> list[str]:
    """Empty for a column without a cue, and none at all for a line that is no header."""
    cells = [cell.strip() for cell in cells]
    if any(len(cell) > _LONGEST_HEADING or compiled(r"\d|[.!?]$").search(cell) for cell in cells):
        return []
    headings = [cell if asked_in(cell) else "" for cell in cells]
    return headings if any(headings) else []
