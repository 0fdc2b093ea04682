"""Excel workbooks. Cells, comments, links, titles and formats stay; what cannot be scanned is left out."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO, Any

from anonymizer.errors import AnonymizerError, import_extra
from anonymizer.formats import tables
from anonymizer.formats.source import MAX_DOCUMENT_BYTES, Record, Rewritten, Source

openpyxl = import_extra("openpyxl", "tables")

_EPOCH = datetime.datetime(1980, 1, 1)
_UNSCANNED_PARTS = {
    "xl/media/": "images",
    "xl/charts/chart": "charts",
    "xl/pivotTables/pivot": "pivot tables",
    "xl/embeddings/": "embedded files",
    "xl/externalLinks/external": "links to other workbooks",
    "xl/vbaProject": "macros",
}
_UNSCANNED_IN_SHEETS = """_images _charts _pivots _tables data_validations conditional_formatting HeaderFooter
    defined_names scenarios legacy_drawing"""
#: An object and the name of one of its attributes.
_Place = tuple[Any, str]


class Workbook(Source):
    codec = tables.Rows()
    unit = "record"

    def read(self) -> Iterator[Record]:
        self._book = self._load()
        self._places: list[Sequence[_Place]] = []
        for sheet in self._book.worksheets:
            yield from self._sheet(sheet)

    def _load(self) -> Any:
        content = io.BytesIO(self.whole())
        try:
            parts = zipfile.ZipFile(content).infolist()
            if sum(part.file_size for part in parts) > MAX_DOCUMENT_BYTES:
                raise AnonymizerError(
                    f"{self.name}: holds more than {MAX_DOCUMENT_BYTES // 10**6} MB unpacked. Save it as CSV."
                )
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # They quote cells.
                book = openpyxl.load_workbook(content, keep_links=False)
        except AnonymizerError:
            raise
        except Exception:  # openpyxl lets every error of its XML and ZIP libraries through.
            raise AnonymizerError(
                f"{self.name}: not a readable workbook. Save it again as .xlsx, without a password."
            ) from None
        for prefix, what in _UNSCANNED_PARTS.items():
            if count := sum(part.filename.startswith(prefix) for part in parts):
                self.notes.left_out[what] += count
        return book

    def _sheet(self, sheet: Any) -> Iterator[Record]:
        # Asking for rows would create every cell of a sheet that is formatted to its last row.
        by_row: dict[int, dict[int, Any]] = {}
        extras: list[_Place] = [(sheet, "title")]
        for (row, column), cell in sheet._cells.items():
            if cell.value is not None:
                by_row.setdefault(row, {})[column] = cell
                if cell.data_type == "f":
                    self.notes.formulas += 1
                    cell.value = str(getattr(cell.value, "text", cell.value))
                    _as_text(cell)
            if cell.comment:
                cell.comment.author = ""
                extras.append((cell.comment, "content"))
            if cell.hyperlink:
                extras += [(cell.hyperlink, name) for name in ("target", "location", "display", "tooltip")]
        columns = sorted({column for cells in by_row.values() for column in cells})
        rows = [[cells.get(column) for column in columns] for _, cells in sorted(by_row.items())]
        values = [[cell and cell.value for cell in row] for row in rows]
        head = values[: tables.HEADER_SEARCH_ROWS]
        is_form = tables.is_form(head)
        header = None if is_form else tables.find_header(head, self.options.overrides)
        names = tables.column_names([""] * len(columns) if header is None else values[header])
        if is_form:
            names = (*tables.FORM_COLUMNS, *names[2:])
        yield tables.aside_record(self._keep(extras), [getattr(*place) for place in extras])
        for index, (row, cells) in enumerate(zip(rows, values, strict=True)):
            number = self._keep([(cell, "value") for cell in row])
            if header is not None and cells == values[header]:
                yield tables.aside_record(number, tuple(cells))
            elif index < (header or 0) or tables.is_note(cells, len(names)):
                yield tables.aside_record(number, cells)
            else:
                row_by_name = dict(zip(names, cells, strict=True))
                yield tables.row_record(sheet.title, number, row_by_name, self.options.overrides)

    def _keep(self, places: Sequence[_Place]) -> int:
        self._places.append(places)
        return len(self._places)

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        for number, changes in records:
            for index, value in (changes or {}).items():
                owner, attribute = self._places[number - 1][index]
                if attribute == "title":
                    value = openpyxl.workbook.child.INVALID_TITLE_REGEX.sub("_", value)[:31]
                setattr(owner, attribute, value)
                if attribute == "value" and owner.data_type == "f":
                    _as_text(owner)
        self._drop_unscanned()
        saved = io.BytesIO()
        openpyxl.writer.excel.ExcelWriter(self._book, zipfile.ZipFile(saved, "w")).save()
        # Packed again without the time of day, so that every run gives the same bytes.
        packed = io.BytesIO()
        with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(packed, "w") as archive:
            for name in parts.namelist():
                archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED, 3)
        output.write(packed.getbuffer())

    def _drop_unscanned(self) -> None:
        book, blank = self._book, openpyxl.Workbook()
        book.properties = type(book.properties)(creator="", created=_EPOCH, modified=_EPOCH)
        book.custom_doc_props, book.defined_names = blank.custom_doc_props, blank.defined_names
        for sheet in book.chartsheets:
            book.remove(sheet)
        for sheet in book.worksheets:
            empty = blank.create_sheet()
            rules = len(sheet.data_validations.dataValidation) + len(sheet.conditional_formatting)
            if rules:
                self.notes.left_out["validation and conditional-format rules"] += rules
            sheet.auto_filter = type(sheet.auto_filter)(ref=sheet.auto_filter.ref)
            for part in _UNSCANNED_IN_SHEETS.split():
                setattr(sheet, part, getattr(empty, part))


def _as_text(cell: Any) -> None:
    cell.data_type = "s"
    cell.quotePrefix = True
