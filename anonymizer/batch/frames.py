"""pandas DataFrames."""

import io
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from itertools import chain, zip_longest
from typing import IO, TYPE_CHECKING, Any

from anonymizer.batch.job import default_anonymizer
from anonymizer.batch.pipeline import Group, Input, Pipeline
from anonymizer.batch.work import Job
from anonymizer.errors import AnonymizerError, import_extra
from anonymizer.formats import tables
from anonymizer.formats.shapes import check_overrides
from anonymizer.formats.source import ReadOptions, Record, Rewritten, Source

if TYPE_CHECKING:
    from anonymizer.engine import Anonymizer


def anonymize_dataframe(
    frame: Any,
    anonymizer: "Anonymizer | None" = None,
    *,
    fields: Mapping[str, str] | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
) -> Any:
    """A copy of `frame` with every column, the index and the column names anonymized, as a table is."""
    if not isinstance(frame, import_extra("pandas", "tables").DataFrame):
        raise AnonymizerError(f"Expected a pandas DataFrame, and got {type(frame).__name__}.")
    source = _Frame(frame, ReadOptions(overrides=check_overrides(fields or {})))

    def write(_: Source, records: Iterator[Rewritten], path: tuple[str, ...]) -> str:
        source.write(records, io.BytesIO())
        return ""

    job = Job(anonymizer or default_anonymizer(), source.options.overrides)
    Pipeline(job, workers, scheduler).run([Group([Input(lambda: nullcontext(source), write)])])
    return source.rewritten


class _Frame(Source):
    codec = tables.Rows()
    unit = "row"

    def __init__(self, frame: Any, options: ReadOptions) -> None:
        super().__init__(io.BytesIO(), "The DataFrame", options)
        self._pandas = import_extra("pandas", "tables")
        self._frame = frame
        self._columns = [frame.iloc[:, index] for index in range(frame.shape[1])]
        self._labels = list(frame.columns)
        if not isinstance(frame.index, self._pandas.RangeIndex) or frame.index.name is not None:
            self._columns += [
                frame.index.get_level_values(level).to_series() for level in range(frame.index.nlevels)
            ]
            self._labels += frame.index.names
        self.rewritten: Any = None

    def read(self) -> Iterator[Record]:
        # Each part of a label, since the columns may have several levels.
        parts = [part for label in self._labels for part in (label if isinstance(label, tuple) else [label])]
        self._parts = list(dict.fromkeys(part for part in parts if part is not None))
        yield tables.aside_record(0, tuple(self._parts))
        names = tables.column_names(
            label[-1] if isinstance(label, tuple) else label for label in self._labels
        )
        cells = [self._values(column, name) for column, name in zip(self._columns, names, strict=True)]
        # The steps of a scale that no row uses follow as rows, and stay if nothing is found in them.
        spare = zip_longest(*map(_unused_steps, self._columns))
        for number, row in enumerate(chain(zip(*cells, strict=True), spare), 1):
            yield tables.row_record("", number, dict(zip(names, row, strict=True)), self.options.overrides)

    def _values(self, column: Any, name: str) -> list[Any]:
        if column.dtype.kind in "mM" and not tables.is_labelled(name, self.options.overrides):
            return [None] * len(column)
        return [
            None if missing else value
            for value, missing in zip(column.tolist(), column.isna().tolist(), strict=True)
        ]

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        renamed = {self._parts[index]: name for index, name in (next(records)[1] or {}).items()}
        changes: list[dict[int, Any]] = [{} for _ in self._columns]
        for number, cells in records:
            for index, value in (cells or {}).items():
                changes[index][number - 1] = value
        arrays = [
            self._array(column, changed) for column, changed in zip(self._columns, changes, strict=True)
        ]
        pandas, width = self._pandas, self._frame.shape[1]
        index = self._frame.index
        if levels := arrays[width:]:
            if any(changes[width:]):
                index = pandas.MultiIndex.from_arrays(levels) if len(levels) > 1 else pandas.Index(levels[0])
            index = index.set_names([renamed.get(name, name) for name in self._labels[width:]])
        frame = pandas.DataFrame(dict(enumerate(arrays[:width])), index=pandas.RangeIndex(len(index)))
        frame.index, frame.columns = index, self._frame.columns
        self.rewritten = frame.rename(columns=renamed) if renamed else frame

    def _array(self, column: Any, changed: dict[int, Any]) -> Any:
        pandas, dtype = self._pandas, column.dtype
        is_category = isinstance(dtype, pandas.CategoricalDtype)
        # An unused category may be anyone's name, unless it was scanned.
        if not changed and (not is_category or dtype.ordered):
            return column.reset_index(drop=True)
        changed = {row: value for row, value in changed.items() if row < len(column)}
        if not changed:
            return column.cat.remove_unused_categories().reset_index(drop=True)
        values = pandas.Series(
            [changed.get(row, value) for row, value in enumerate(column.tolist())], dtype=object
        )
        if is_category:
            pairs = zip(column.cat.codes.tolist(), values, strict=True)
            order = [value for code, value in sorted(pairs, key=lambda pair: pair[0]) if code >= 0]
            return values.astype(pandas.CategoricalDtype(list(dict.fromkeys(order)), dtype.ordered))
        # A pseudonym may need a wider number, and a placeholder is no number or date at all.
        for candidate in (dtype, "Int64" if dtype.kind in "iu" else "float64"):
            try:
                typed = values.astype(candidate)
            except (ValueError, TypeError, OverflowError):
                continue
            if dtype.kind not in "iuf" or all(typed.iat[row] == value for row, value in changed.items()):
                return typed
        return values


def _unused_steps(column: Any) -> list[Any]:
    is_scale = getattr(column.dtype, "ordered", False)
    return column.cat.categories.difference(column.dropna().unique(), sort=False).tolist() if is_scale else []
