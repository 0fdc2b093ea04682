"""What SQL stores share: every row of every table is a record, and goes to a new database."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from anonymizer.formats import tables
from anonymizer.formats.rules import Rule
from anonymizer.formats.source import Notes, Record, Rewritten, Source


class _WholeRows(tables.Rows):
    droppable = True

    def decode(self, content: tuple[str, Any]) -> tuple[Any, Rule]:
        return super().decode((content[0].rpartition(".")[2], content[1]))

    def encode(self, content: tuple[str, Any], old: Any, new: Any, notes: Notes) -> Any:
        return content[0], tuple(new.values())


class Database(Source):
    codec = _WholeRows()
    unit = "row"

    @abstractmethod
    def tables(self) -> Iterator[tuple[str, Sequence[str], Iterator[Sequence[Any]]]]:
        """Each table's name, columns and rows."""

    def read(self) -> Iterator[Record]:
        number = 0
        for table, columns, rows in self.tables():
            for row in rows:
                number += 1
                yield tables.row_record(
                    table, number, dict(zip(columns, row, strict=True)), self.options.overrides
                )


def by_table(records: Iterator[Rewritten]) -> Iterator[tuple[str, Iterator[tuple[Any, ...]]]]:
    for table, rows in groupby((content for _, content in records), key=lambda content: content[0]):
        yield table, (row for _, row in rows)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
