"""Parquet, streamed by batches. Columns in which nothing changes are copied as they are."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import IO, Any

from anonymizer.errors import AnonymizerError, import_extra
from anonymizer.formats import tables
from anonymizer.formats.rules import IDENTIFYING
from anonymizer.formats.source import Record, Rewritten, Source
from anonymizer.formats.vocabulary import rule_of

pa = import_extra("pyarrow", "tables")
pq = import_extra("pyarrow.parquet", "tables")

_BATCH_ROWS = 2048
_GROUP_BYTES = 32_000_000
_SCHEMAS = (b"pandas", b"ARROW:schema")


class Parquet(Source):
    codec = tables.Rows()
    unit = "row"

    def read(self) -> Iterator[Record]:
        # The file is read again for writing, so one from a pipe is kept in memory.
        self._content = None if self.stream.seekable() else self.whole()
        try:
            file = self._open()
            schema = file.schema_arrow
            self._metadata = {
                key: value for key, value in (schema.metadata or {}).items() if key not in _SCHEMAS
            }
            yield tables.aside_record(-1, [piece for pair in self._metadata.items() for piece in pair])
            yield tables.aside_record(0, tuple(schema.names))
            names, table = tables.column_names(schema.names), PurePath(self.name).name.partition(".")[0]
            number = 0
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                columns = [
                    self._values(column, name) for column, name in zip(batch.columns, names, strict=True)
                ]
                for cells in zip(*columns, strict=True):
                    number += 1
                    yield tables.row_record(
                        table, number, dict(zip(names, cells, strict=True)), self.options.overrides
                    )
        except (pa.ArrowException, OSError, UnicodeError):
            raise AnonymizerError(f"{self.name}: not a readable Parquet file. Export it again.") from None

    def _values(self, column: Any, name: str) -> list[Any]:
        if pa.types.is_temporal(column.type) and not tables.is_labelled(name, self.options.overrides):
            return [None] * len(column)
        return column.to_pylist()

    def _open(self) -> Any:
        return pq.ParquetFile(
            self.name if self._content is None else io.BytesIO(self._content), buffer_size=1 << 20
        )

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        file = self._open()
        changes = (cells for _, cells in records)
        schema = self._schema(file.schema_arrow, next(changes) or {}, next(changes) or {})
        compression = file.metadata.row_group(0).column(0).compression if file.num_row_groups else "SNAPPY"
        with pq.ParquetWriter(
            output, schema, compression=compression.replace("UNCOMPRESSED", "NONE")
        ) as writer:
            group: list[Any] = []
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                rows = list(islice(changes, batch.num_rows))
                columns = [
                    self._column(column, index, rows, schema.field(index))
                    for index, column in enumerate(batch.columns)
                ]
                group.append(pa.RecordBatch.from_arrays(columns, schema=schema))
                if sum(each.nbytes for each in group) > _GROUP_BYTES:
                    writer.write_table(pa.Table.from_batches(group))
                    group = []
            if group:
                writer.write_table(pa.Table.from_batches(group))

    def _schema(self, old: Any, metadata: dict[int, bytes], names: dict[int, str]) -> Any:
        pieces = [piece for pair in self._metadata.items() for piece in pair]
        pieces = [metadata.get(index, piece) for index, piece in enumerate(pieces)]
        kept = dict(zip(pieces[::2], pieces[1::2], strict=True))
        if old.pandas_metadata and not names:
            # The rest of pandas' note, such as `attrs`, is free text.
            layout = {key: old.pandas_metadata[key] for key in ("index_columns", "column_indexes", "columns")}
            if any(map(_is_range_of_ids, layout["index_columns"])):
                self.notes.left_out["indexes of consecutive ids"] += 1
                layout["index_columns"] = []
            kept[b"pandas"] = json.dumps(
                {**layout, "pandas_version": old.pandas_metadata.get("pandas_version")}
            ).encode()
        fields = [
            pa.field(names.get(index, field.name), _roomy(field.type, field.name), field.nullable)
            for index, field in enumerate(old)
        ]
        return pa.schema(fields, kept or None)

    def _column(self, old: Any, index: int, rows: list[dict[int, Any] | None], field: Any) -> Any:
        changed = {row: cells[index] for row, cells in enumerate(rows) if cells and index in cells}
        if not changed:
            # A dictionary lists values that no row of this batch uses, and these were not scanned.
            return (old.dictionary_decode() if pa.types.is_dictionary(old.type) else old).cast(field.type)
        values = [changed.get(row, value) for row, value in enumerate(old.to_pylist())]
        try:
            return pa.array(values, field.type)
        except (pa.ArrowException, OverflowError, TypeError):
            # A placeholder or mask has no place in a column of numbers or dates.
            self.notes.left_out["cells whose type cannot hold their stand-in"] += len(changed)
            return pa.array(
                [None if row in changed else value for row, value in enumerate(values)], field.type
            )


def _is_range_of_ids(index: str | dict[str, Any]) -> bool:
    """pandas stores such an index as its first and last value, and in no column."""
    return isinstance(index, dict) and _holds_ids(str(index["name"]))


def _holds_ids(column: str) -> bool:
    rule = rule_of(column, True)
    return rule is not None and rule.read in IDENTIFYING


def _roomy(kind: Any, name: str) -> Any:
    """The type, widened if pseudonyms or more distinct values might not fit it."""
    if pa.types.is_dictionary(kind):
        return pa.dictionary(pa.int32(), kind.value_type, kind.ordered)
    is_id = name.lower() == "id" or _holds_ids(name)
    if is_id and (pa.types.is_integer(kind) or pa.types.is_floating(kind)) and kind.bit_width < 64:
        return pa.float64() if pa.types.is_floating(kind) else pa.int32() if kind.bit_width < 32 else kind
    return kind
