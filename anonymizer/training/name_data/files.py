"""A user's names: a CSV file, or one text file per class."""

import csv
import gzip
import io
import math
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from anonymizer.errors import AnonymizerError
from anonymizer.training.name_data.public import is_collection, read_collection
from anonymizer.training.name_data.table import Row, table

_CLASS_COLUMNS = ("country", "label", "class", "nationality", "origin")
_NAME_COLUMNS = {"name": "", "surname": "family"}
_PARTS = {"": "", "given": "given", "first": "given", "family": "family", "last": "family", "full": "full"}
_GENDERS = {"": "", "f": "f", "female": "f", "m": "m", "male": "m"}
_SUFFIXES = (".csv", ".tsv", ".txt", ".csv.gz", ".tsv.gz")


def read_path(path: Path) -> pd.DataFrame:
    if not path.is_dir():
        return _read_file(path)
    if is_collection(path):
        return read_collection(path)
    files = [f for f in sorted(path.iterdir()) if f.name.lower().endswith(_SUFFIXES) and f.name[0] != "."]
    if not files:
        raise AnonymizerError(f"{path} holds no .csv, .tsv or .txt file. Name a folder of names.")
    return pd.concat(map(_read_file, files), ignore_index=True)


def _read_file(path: Path) -> pd.DataFrame:
    try:
        content = path.read_bytes()
        text = (gzip.decompress(content) if path.suffix == ".gz" else content).decode("utf-8-sig")
    except (OSError, EOFError) as error:
        raise AnonymizerError(
            f"{path}: {getattr(error, 'strerror', None) or 'bad gzip'}. Check the file."
        ) from None
    except UnicodeDecodeError:
        raise AnonymizerError(f"{path}: not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise AnonymizerError(f"{path}: not UTF-8 text, since it holds zero bytes. Save it as UTF-8.")
    lines = io.StringIO(unicodedata.normalize("NFC", text), newline=None)
    rows = []
    for number, fields in _lines(lines, path) if path.suffix.lower() == ".txt" else _records(lines, path):
        try:
            rows.append(_row(fields))
        except AnonymizerError as error:
            raise AnonymizerError(f"{path}, line {number}: {error}") from None
    if not rows:
        raise AnonymizerError(f"{path} holds no names. Add some, or remove the file.")
    return table(rows, str(path))


def _lines(lines: io.StringIO, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, {"name": line, "country": path.stem}


def _records(lines: io.StringIO, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    first = lines.getvalue().lstrip().partition("\n")[0]
    reader = csv.reader(lines, delimiter=max(",;\t", key=first.count), strict=True, skipinitialspace=True)
    try:
        records = ([field.strip() for field in record] for record in reader if "".join(record).strip())
        header = [column.lower() for column in next(records, [])]
        name = next((column for column in _NAME_COLUMNS if column in header), None)
        label = next((column for column in _CLASS_COLUMNS if column in header), None)
        if not name or not label:
            raise AnonymizerError(f"{path}: the first line must name the columns 'name' and 'country'.")
        if any(column and header.count(column) > 1 for column in header):
            raise AnonymizerError(f"{path}: two columns have the same name. Rename one.")
        for record in records:
            if any(record[len(header) :]):
                raise AnonymizerError(
                    f"{path}, line {reader.line_num}: more fields than columns. Put the name in quotes."
                )
            fields = {"part": _NAME_COLUMNS[name], **dict(zip(header, record, strict=False))}
            yield reader.line_num, {**fields, "name": fields.get(name, ""), "country": fields.get(label, "")}
    except csv.Error:
        raise AnonymizerError(f"{path}, line {reader.line_num}: not valid CSV. Check its quotes.") from None


def _row(fields: dict[str, str]) -> Row:
    name, country = " ".join(fields["name"].split()), fields["country"]
    if not any(map(str.isalpha, name)) or len(name) > 100:
        raise AnonymizerError("a name needs a letter and at most 100 characters. Mend or remove the line.")
    if not country:
        raise AnonymizerError("the country is empty. Fill it in or remove the line.")
    part, gender = _PARTS.get(fields.get("part", "").lower()), _GENDERS.get(fields.get("gender", "").lower())
    if part is None:
        raise AnonymizerError("'part' must be given, family, full or empty.")
    if gender is None:
        raise AnonymizerError("'gender' must be f, m or empty.")
    try:
        count = float(fields.get("count") or 1)
    except ValueError:
        count = math.nan
    if not 0 < count < math.inf:
        raise AnonymizerError("'count' must be a number above 0, such as 1200, or empty.")
    country = country.upper() if len(country) == 2 else country
    return name, part or ("full" if " " in name else ""), country, gender, count
