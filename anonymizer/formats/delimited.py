"""CSV and TSV, with any of the usual delimiters, titles above the header, and empty rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, NamedTuple

from anonymizer.formats import tables
from anonymizer.formats.rules import Rule
from anonymizer.formats.shapes import Belongs, Overrides, conversation_of
from anonymizer.formats.source import MAX_RECORD_CHARACTERS, Notes, Record, TextSource

_DELIMITERS = ",;\t|"
_HINT = re.compile(r'"?sep=(.)"?\s*')
_ROW, _HEADER, _NOTE = range(3)


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    return re.compile(rf'(?:^|(?<={mark}))( *"[^"]*(?:""[^"]*)*" *|[^{mark}]*)(?:{mark}|\Z)')


def _split(row: str, delimiter: str) -> list[str]:
    """A row's cells as they are written, quotes and all."""
    return _cell_pattern(delimiter).findall(row) if '"' in row else row.split(delimiter)


def _is_quoted(written: str) -> bool:
    return '"' in written and re.fullmatch(r' *"[^"]*(?:""[^"]*)*" *', written) is not None


def _cells(row: str, delimiter: str) -> list[str]:
    written = _split(row.rstrip("\r\n"), delimiter)
    if '"' not in row:
        return written
    return [cell.strip(" ")[1:-1].replace('""', '"') if _is_quoted(cell) else cell for cell in written]


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, str, bool]]:
    """Each row's first line number and text, and whether its quotes are sound."""
    taken: list[str] = []
    ended = False

    def noting() -> Iterator[str]:
        nonlocal ended
        for line in lines:
            taken.append(line)
            yield line.replace("\0", " ")
        ended = True

    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    number = 1
    try:
        for _ in csv.reader(noting(), delimiter=delimiter, skipinitialspace=True):
            # A stray quote swallows the rows after it, up to the next quote or the end.
            row = "".join(taken)
            is_sound = not ended and (len(taken) == 1 or _breaks_are_quoted(row, delimiter))
            yield number, row, is_sound
            number += len(taken)
            taken.clear()
    except csv.Error:
        yield number, "", False
        raise


def _breaks_are_quoted(row: str, delimiter: str) -> bool:
    cells = _split(row.rstrip("\r\n"), delimiter)
    return all(_is_quoted(cell) for cell in cells if "\n" in cell or "\r" in cell)


class Layout(NamedTuple):
    #: How many of the header's names we know, and the share of rows that are as wide as it.
    known_names: int
    agreement: float
    delimiter: str
    header_index: int | None
    is_form: bool


def find_layout(lines: list[str], preferred: str, overrides: Overrides) -> Layout:
    hint = _HINT.fullmatch(lines[0]) if lines else None
    layouts = []
    for delimiter in hint[1] if hint else dict.fromkeys(preferred + _DELIMITERS):
        rows = [
            _cells(row, delimiter) for _, row, _ in islice(_rows(lines, delimiter), tables.HEADER_SEARCH_ROWS)
        ]
        if hint:
            rows[0] = []
        is_form = tables.is_form(rows)
        index = None if is_form else tables.find_header(rows, overrides)
        header = max(rows, key=len, default=[]) if index is None else rows[index]
        known = 0 if index is None else tables.header_score(header, overrides)
        if len(header) == 1 and any(other in header[0] for other in _DELIMITERS):
            known = 0
        agreeing = sum(len(row) == len(header) for row in rows) if len(header) > 1 else 0
        layouts.append(Layout(known, agreeing / max(len(rows), 1), delimiter, index, is_form))
    return max(layouts, key=lambda layout: layout[:2])


@dataclass
class _Delimited(tables.Rows):
    table: str
    delimiter: str
    names: tuple[str, ...]
    droppable = True

    def row(self, cells: list[str]) -> dict[str, str]:
        if len(cells) <= len(self.names):
            return dict(zip(self.names, cells, strict=False))
        return dict(zip(tables.column_names(chain(self.names, [""] * len(cells))), cells, strict=False))

    def decode(self, content: Any) -> tuple[Any, Rule]:
        cells = _cells(content[1], self.delimiter)
        return super().decode((self.table, (self.row, tuple, list)[content[0]](cells)))

    def encode(self, content: Any, old: Any, new: Any, notes: Notes) -> Any:
        kind, row = content
        text = row.rstrip("\r\n")
        written, before = _split(text, self.delimiter), _cells(text, self.delimiter)
        after = tables.new_header(before, new) if kind == _HEADER else new.values() if kind == _ROW else new
        for index, cell in enumerate(after):
            if cell and not cell[0].isalnum() and tables.would_run(cell):
                notes.formulas += 1
                cell = "'" + cell
            if cell != before[index]:
                must_quote = (
                    self.delimiter in cell or "\n" in cell or "\r" in cell or cell.lstrip()[:1] == '"'
                )
                quoted = must_quote or _is_quoted(written[index])
                written[index] = '"' + cell.replace('"', '""') + '"' if quoted else cell
        return self.delimiter.join(written) + row[len(text) :]


class Delimited(TextSource):
    def read(self) -> Iterator[Record]:
        overrides = self.options.overrides
        for number, kind, text, row in self._classified():
            yield Belongs.ASIDE if kind else conversation_of(row, overrides), number, (kind, text), len(text)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each data row's line number, and its cells by the header's names."""
        return ((number, row) for number, kind, _, row in self._classified() if kind == _ROW)

    def _classified(self) -> Iterator[tuple[int, int, str, dict[str, str]]]:
        lines = self.lines()
        head = list(islice(lines, 4 * tables.HEADER_SEARCH_ROWS))
        file_name = PurePath(self.name).name
        preferred = "\t" if ".tsv" in file_name.lower() or self.options.format == "tsv" else ","
        header: list[str] = []
        number = 1
        try:
            _, _, delimiter, header_index, is_form = find_layout(head, preferred, self.options.overrides)
            names = tables.FORM_COLUMNS if is_form else ()
            self.codec = codec = _Delimited(file_name.partition(".")[0], delimiter, names)
            for index, (number, text, is_sound) in enumerate(_rows(chain(head, lines), delimiter)):
                cells = _cells(text, delimiter)
                if not is_sound:
                    self.reject(number, "a quote is opened and not closed. Double any quote inside a cell.")
                elif index == header_index or (header and cells == header):
                    header, codec.names = cells, tables.column_names(cells)
                    yield number, _HEADER, text, {}
                elif index < (header_index or 0) or tables.is_note(cells, len(header)):
                    yield number, _NOTE, text, {}
                elif len(cells) > len(header) > 1 and tables.filled(cells[len(header) :]):
                    self.reject(
                        number,
                        f"{len(cells)} cells under a header of {len(header)}. Put quotes around any text "
                        f"that holds {delimiter!r}.",
                    )
                else:
                    yield number, _ROW, text, codec.row(cells)
        except csv.Error:
            raise self.error(
                number, f"a cell runs past {MAX_RECORD_CHARACTERS:,} characters. Close its quote."
            ) from None
