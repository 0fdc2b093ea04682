"""PostgreSQL by URL. The copy is made in one transaction, in a database that is created if need be."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import IO, Any

from anonymizer.errors import AnonymizerError, import_extra
from anonymizer.formats.database import Database, by_table, quoted
from anonymizer.formats.source import ReadOptions, Record, Rewritten

psycopg = import_extra("psycopg", "postgres")

_OURS = "n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'"
_RELATIONS = f"""SELECT c.oid, c.relkind, n.nspname, c.relname
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'S', 'v', 'm', 'f') AND NOT c.relispartition AND {_OURS} ORDER BY 3, 4"""
_ENUMS = f"""SELECT format('CREATE TYPE %I.%I AS ENUM (%s)', n.nspname, t.typname,
    string_agg(quote_literal(e.enumlabel), ', ' ORDER BY e.enumsortorder)) FROM pg_type t
    JOIN pg_enum e ON e.enumtypid = t.oid JOIN pg_namespace n ON n.oid = t.typnamespace
    WHERE {_OURS} GROUP BY n.nspname, t.typname"""
_COLUMNS = """SELECT attname, format_type(atttypid, atttypmod), attnotnull, pg_get_expr(adbin, adrelid),
    attidentity, attgenerated FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
_CONSTRAINTS = """SELECT conname, contype, pg_get_constraintdef(oid) FROM pg_constraint
    WHERE conrelid = %s AND contype <> 'n'"""
_INDEXES = """SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = %s
    AND indexrelid NOT IN (SELECT conindid FROM pg_constraint WHERE contype <> 'f')"""
#: Other types travel as PostgreSQL's own text, which loses nothing.
_NATIVE = ("smallint", "integer", "bigint", "boolean", "bytea", "double precision", "text[]")


def without_password(url: str) -> str:
    return re.sub(r"//.*@", "//", url).partition("?")[0]


def _settings(url: str) -> dict[str, Any]:
    # Rasa's configuration names a driver too, as in postgresql+psycopg2://.
    return {
        "connect_timeout": 10,
        **psycopg.conninfo.conninfo_to_dict(re.sub(r"^\w+\+\w+:", "postgresql:", url)),
    }


def _failure(url: str, error: Exception) -> AnonymizerError:
    """The server's own messages quote rows."""
    if isinstance(error, psycopg.errors.DuplicateTable | psycopg.errors.DuplicateObject):
        return AnonymizerError(
            f"{without_password(url)} already has these tables. Name a new or empty database."
        )
    if isinstance(error, psycopg.DataError | psycopg.IntegrityError):
        return AnonymizerError(
            f"{without_password(url)}: a stand-in does not fit its column ({type(error).__name__}), so "
            "nothing was written. Use --mode surrogate, or widen the column."
        )
    return AnonymizerError(
        f"{without_password(url)}: PostgreSQL gave {type(error).__name__}. Check the address, the database's "
        "name, the password and the user's rights."
    )


class Postgres(Database):
    def __init__(self, url: str, options: ReadOptions) -> None:
        super().__init__(io.BytesIO(), without_password(url), options)
        self._url = url
        self._before: list[str] = []
        self._after: list[str] = []
        self._references: list[str] = []
        self._copies: dict[str, str] = {}

    def read(self) -> Iterator[Record]:
        try:
            yield from super().read()
        except psycopg.Error as error:
            raise _failure(self._url, error) from None

    def tables(self) -> Iterator[tuple[str, Sequence[str], Iterator[Sequence[Any]]]]:
        with psycopg.connect(**_settings(self._url)) as connection:
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            relations = connection.execute(_RELATIONS).fetchall()
            schemas = sorted({schema for _, _, schema, _ in relations} - {"public"})
            self._before += [f"CREATE SCHEMA IF NOT EXISTS {quoted(schema)}" for schema in schemas]
            self._before += [statement for (statement,) in connection.execute(_ENUMS)]
            for oid, kind, schema, table in sorted(relations, key=lambda relation: relation[1] != "S"):
                name = f"{quoted(schema)}.{quoted(table)}"
                if kind == "S":
                    last = connection.execute(f"SELECT last_value + is_called::int FROM {name}").fetchone()[0]
                    self._before.append(f"CREATE SEQUENCE {name} START {last}")
                elif kind in "rp":
                    columns, query = self._describe(connection, oid, name)
                    with connection.cursor("rows") as rows:
                        rows.itersize = 1000
                        yield name, columns, iter(rows.execute(query))
                else:
                    self.notes.left_out["views"] += 1

    def _describe(self, connection: Any, oid: int, name: str) -> tuple[list[str], str]:
        """Note how to make the table again; return its columns and the query that reads them."""
        definitions, read = [], {}
        for column, kind, required, default, identity, generated in connection.execute(
            _COLUMNS, [oid]
        ).fetchall():
            if identity:
                sequence = "SELECT quote_literal(pg_get_serial_sequence(%s, %s))"
                default = f"nextval({connection.execute(sequence, [name, column]).fetchone()[0]})"
            value = (
                f" GENERATED ALWAYS AS ({default}) STORED"
                if generated
                else f" DEFAULT {default}"
                if default
                else ""
            )
            definitions.append(f"{quoted(column)} {kind}{' NOT NULL' * required}{value}")
            if not generated:
                read[column] = quoted(column) + ("" if kind in _NATIVE else "::text")
        self._before.append(f"CREATE TABLE {name} ({', '.join(definitions)})")
        self._copies[name] = f"COPY {name} ({', '.join(map(quoted, read))}) FROM STDIN"
        order = ""
        for constraint, kind, definition in connection.execute(_CONSTRAINTS, [oid]).fetchall():
            statement = f"ALTER TABLE {name} ADD CONSTRAINT {quoted(constraint)} {definition}"
            (self._references if kind == "f" else self._after).append(statement)
            if kind == "p":
                order = " ORDER BY " + definition[definition.index("(") + 1 : definition.index(")")]
        self._after += [statement for (statement,) in connection.execute(_INDEXES, [oid])]
        return list(read), f"SELECT {', '.join(read.values())} FROM {name}{order}"

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        raise AnonymizerError("A PostgreSQL store is copied to a new database. Give its URL after -o.")

    def write_database(self, records: Iterator[Rewritten], url: str) -> None:
        try:
            with _connect_or_create(url) as connection:
                for statement in self._before:
                    connection.execute(statement)
                for table, rows in by_table(records):
                    with connection.cursor().copy(self._copies[table]) as copy:
                        for row in rows:
                            copy.write_row(row)
                for statement in (*self._after, *self._references):
                    connection.execute(statement)
        except psycopg.Error as error:
            raise _failure(url, error) from None


def _connect_or_create(url: str) -> Any:
    settings = _settings(url)
    try:
        return psycopg.connect(**settings)
    except psycopg.OperationalError:
        with psycopg.connect(**{**settings, "dbname": "postgres"}, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {quoted(settings.get('dbname', ''))}")
        return psycopg.connect(**settings)
