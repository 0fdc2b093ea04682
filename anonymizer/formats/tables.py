"""What the formats with rows and columns share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from anonymizer.detect.fields import label_of_field
from anonymizer.formats.jsontext import bare_key, with_repeats
from anonymizer.formats.rules import PROSE, TURN, Rule
from anonymizer.formats.scalars import is_field_name
from anonymizer.formats.shapes import Belongs, Overrides, conversation_of
from anonymizer.formats.source import Codec, Notes, Record
from anonymizer.formats.vocabulary import flat, rule_of, rule_of_table

HEADER_SEARCH_ROWS = 50
FORM_COLUMNS = ("field", "value")
_HEADING = re.compile(r"[^\d@+\n][^@\n?!]{0,60}")
# A spreadsheet reads these as a number or, with a space between digits, as no formula at all.
_HARMLESS = re.compile(r"[-+]?(\d+([.,]\d+)*([eE][-+]?\d+)?%?)?|-+|\+(?=.*[\d)] [\d(])[\d ().-]+")


def would_run(cell: str) -> bool:
    """Whether a spreadsheet would take this text for a formula."""
    text = cell.lstrip()
    return text.startswith(("=", "+", "-", "@")) and not _HARMLESS.fullmatch(text.rstrip())


def filled(cells: Iterable[Any]) -> int:
    return sum(cell is not None and bool(str(cell).strip()) for cell in cells)


def header_score(cells: Sequence[Any], overrides: Overrides) -> int:
    """How many cells are field names that we know."""
    chosen = dict(overrides)
    names = [cell.strip() for cell in cells if isinstance(cell, str) and _HEADING.fullmatch(cell.strip())]
    if len(names) < filled(cells) / 2:
        return 0
    return sum(
        flat(name) in (*chosen, "name") or (len(name.split()) <= 3 and bool(rule_of(name))) for name in names
    )


def is_form(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether the names of fields run down the first column, and not along a row."""
    # A header names its other columns too, unless that is just where the answers go.
    others = next((map(str, row[1:]) for row in rows if filled(row) > 1), ())
    if any(flat(cell) not in ("answer", "response") and is_field_name(cell) for cell in others):
        return False
    firsts = {row[0] for row in rows if len(row) > 1 and isinstance(row[0], str)}
    labels = {label_of_field(cell) for cell in firsts if is_field_name(cell)} - {None}
    return len(labels) > 1 and len(labels) >= min(len(firsts) / 3, 3)


def find_header(rows: Sequence[Sequence[Any]], overrides: Overrides) -> int | None:
    """Which of a table's first rows is the header; those above it are titles. None if it has no header."""
    widths = Counter(filled(row) for row in rows if filled(row))
    if not widths:
        return None
    usual = max(widths, key=lambda width: (widths[width] * width, width))
    candidates = [index for index, row in enumerate(rows) if filled(row) > usual / 2]
    # Data has words such as "user" too, so a header must know more than any row, or come first.
    best = max(candidates[:5], key=lambda index: (header_score(rows[index], overrides), -index))
    first = next(index for index in candidates if filled(rows[index]) >= usual)
    if header_score(rows[best], overrides) > (best > first):
        return best
    cells = [cell for cell in rows[first] if filled([cell])]
    return first if all(isinstance(cell, str) and _HEADING.fullmatch(cell) for cell in cells) else None


def column_names(header: Iterable[Any]) -> tuple[str, ...]:
    """Names that differ even where the header repeats one."""
    return tuple(with_repeats(("" if name is None else str(name).strip(), None) for name in header))


def new_header(old: Sequence[Any], renamed: Iterable[str]) -> list[Any]:
    """The header's cells after its names were rewritten as the keys of a record."""
    names = zip(old, column_names(old), renamed, strict=True)
    return [
        cell if name == before else str(cell).replace(bare_key(before), bare_key(name))
        for cell, before, name in names
    ]


class Rows(Codec):
    """Takes (table, row): a dict is a row, a tuple a header, and a list a title or footnote."""

    def decode(self, content: tuple[str, Any]) -> tuple[Any, Rule]:
        table, row = content
        if isinstance(row, tuple):
            return dict.fromkeys(column_names(row)), TURN
        return row, rule_of_table(table, True) if isinstance(row, dict) else PROSE

    def encode(self, content: tuple[str, Any], old: Any, new: Any, notes: Notes) -> dict[int, Any] | None:
        """The changed cells by position."""
        if new is old:
            return None
        if isinstance(content[1], tuple):
            old, new = content[1], new_header(content[1], new)
        elif isinstance(old, dict):
            old, new = old.values(), new.values()
        return {
            index: cell for index, (was, cell) in enumerate(zip(old, new, strict=True)) if cell is not was
        }


def row_record(table: str, number: int, row: dict[str, Any], overrides: Overrides) -> Record:
    size = 0
    for cell in row.values():
        size += (
            len(cell) if type(cell) is str else len(str(cell)) if isinstance(cell, list | dict | bytes) else 8
        )
    return conversation_of(row, overrides), number, (table, row), size


def aside_record(number: int, cells: Sequence[Any]) -> Record:
    """For a header (a tuple) or for other cells outside the table (a list)."""
    return Belongs.ASIDE, number, ("", cells), 0


def is_note(cells: Sequence[Any], width: int) -> bool:
    """An empty row, or a footer such as "Exported by ...", which must not be taken for an id."""
    if len(cells) > 1 and cells[1] and cells[1] != " ":
        return False
    return not filled(cells) or (width > 1 and not filled(cells[1:]) and " " in str(cells[0]).strip())


def is_labelled(name: str, overrides: Overrides) -> bool:
    """Whether a column says that it holds personal data. Other columns of times are not read."""
    rule = rule_of(name)
    return flat(name) in dict(overrides) or (rule is not None and rule.label is not None)
