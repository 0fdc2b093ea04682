"""SQLite files and dumps. The copy is built row by row, so no free page holds an old value."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

from anonymizer.errors import AnonymizerError
from anonymizer.formats.database import Database, by_table, quoted
from anonymizer.formats.source import Record, Rewritten, TextSource

_SCHEMA = (
    "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite@_%' ESCAPE '@'"
)


class Sqlite(Database):
    _unreadable = "not a readable SQLite file. Give the path of the file itself, unpacked."

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{Path(self.name).resolve().as_uri()}?mode=ro", uri=True)

    def _load(self, connection: sqlite3.Connection) -> None:
        """A file is ready as it is."""

    def tables(self) -> Iterator[tuple[str, Sequence[str], Iterator[Sequence[Any]]]]:
        self._columns: dict[str, list[str]] = {}
        with closing(self._connect()) as connection:
            self._load(connection)
            connection.execute("BEGIN")  # One snapshot, though the bot goes on writing.
            self._schema = self._copyable(connection.execute(_SCHEMA).fetchall())
            for name in (name for kind, name, _ in self._schema if kind == "table"):
                columns = [row[1] for row in connection.execute(f"PRAGMA table_info({quoted(name)})")]
                self._columns[name] = columns
                rows = connection.execute(f"SELECT {', '.join(map(quoted, columns))} FROM {quoted(name)}")
                yield name, columns, rows

    def read(self) -> Iterator[Record]:
        try:
            yield from super().read()
        except sqlite3.Error:  # Its messages quote rows.
            raise AnonymizerError(f"{self.name}: {self._unreadable}") from None

    def _copyable(self, schema: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
        """Without search indexes, whose own tables hold every word, and code, which is not scanned."""
        virtual = tuple(f"{name}_" for _, name, sql in schema if sql.upper().startswith("CREATE VIRTUAL"))
        kept = []
        for kind, name, sql in schema:
            if kind in ("view", "trigger") or f"{name}_" in virtual:
                self.notes.left_out["views, triggers and search indexes"] += 1
            elif not name.startswith(virtual):
                kept.append((kind, name, sql))
        return kept

    def _fill(self, copy: sqlite3.Connection, records: Iterator[Rewritten]) -> None:
        try:
            for kind, _, sql in self._schema:
                if kind == "table":
                    copy.execute(sql)
            for table, rows in by_table(records):
                columns = self._columns[table]
                marks = ", ".join("?" * len(columns))
                copy.executemany(
                    f"INSERT INTO {quoted(table)} ({', '.join(map(quoted, columns))}) VALUES ({marks})", rows
                )
            for kind, _, sql in self._schema:
                if kind == "index":
                    copy.execute(sql)
            copy.commit()
        except sqlite3.IntegrityError:
            raise AnonymizerError(
                f"{self.name}: the rewritten rows break a constraint. Masks are not unique: change --mode."
            ) from None

    @contextmanager
    def _copy(self, records: Iterator[Rewritten]) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect("")) as copy:  # On disk once it is large, under no name.
            self._fill(copy, records)
            yield copy

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        with self._copy(records) as copy, tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "copy.db")
            with closing(sqlite3.connect(path)) as file:
                copy.backup(file)
            with path.open("rb") as content:
                shutil.copyfileobj(content, output)


class SqliteDump(Sqlite, TextSource):
    _unreadable = "not a dump that SQLite can load. For PostgreSQL, give the database's URL instead."

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(":memory:")

    def _load(self, connection: sqlite3.Connection) -> None:
        connection.execute("PRAGMA temp_store = MEMORY")
        # A dump is someone else's program: it may fill this database, and touch no other.
        refused = (sqlite3.SQLITE_ATTACH, 33)  # 33 is a recursive query, which need never end.
        connection.set_authorizer(
            lambda action, *_: sqlite3.SQLITE_DENY if action in refused else sqlite3.SQLITE_OK
        )
        connection.executescript(self.text())
        connection.commit()

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        with self._copy(records) as copy:
            self.write_text((statement + "\n" for statement in copy.iterdump()), output)
