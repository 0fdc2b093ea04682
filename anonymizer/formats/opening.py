"""Opens a path, URL or standard input, and chooses its format by name and by its first bytes."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import PurePath
from typing import IO, Any

from anonymizer.errors import AnonymizerError, suggest
from anonymizer.formats import jsontext
from anonymizer.formats.source import ReadOptions, Source

#: Each format's class and file endings. The modules are imported when they are needed.
FORMATS = {
    "jsonl": ("jsonlines.JsonLines", ".jsonl .ndjson .jsonlines"),
    "json": ("jsondocument.JsonDocument", ".json .transcript"),
    "csv": ("delimited.Delimited", ".csv"),
    "tsv": ("delimited.Delimited", ".tsv .tab"),
    "text": ("plaintext.PlainText", ".txt .text .vtt .srt"),
    "yaml": ("yamlfile.YamlFile", ".yml .yaml"),
    "parquet": ("parquet.Parquet", ".parquet .pq"),
    "xlsx": ("workbook.Workbook", ".xlsx"),
    "sqlite": ("sqlite.Sqlite", ".sqlite .sqlite3 .db"),
    "sql": ("sqlite.SqliteDump", ".sql"),
}
_HEAD_BYTES = 1 << 16
_MAGIC = {b"SQLite format 3\0": "sqlite", b"PAR1": "parquet"}
# Text at the start, but the rest is packed or drawn.
_UNSCANNABLE = (b"%PDF", b"{\\rtf", b"%!PS", b"GIF8")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*([{\["\]]|$))')


class Unreadable(AnonymizerError):
    """Not a kind of file that can be scanned, such as an image."""


def is_database_url(name: str) -> bool:
    return re.match(r"postgres(ql)?(\+\w+)?://", name) is not None


def format_by_name(name: str) -> str | None:
    ending = PurePath(name.lower().removesuffix(".gz")).suffix
    return next((kind for kind, (_, endings) in FORMATS.items() if ending in endings.split()), None)


@contextmanager
def open_source(name: str, options: ReadOptions) -> Iterator[Source]:
    """The log at a path or URL; "-" is standard input. Read it inside the block."""
    _check(options)
    if is_database_url(name):
        yield import_module("anonymizer.formats.postgres").Postgres(name, options)
        return
    try:
        with ExitStack() as stack:
            head, stream = _peek(sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb")))
            if head.startswith(b"\x1f\x8b"):
                head, stream = _peek(gzip.GzipFile(fileobj=stream), rewind=False)
            module, kind = FORMATS[options.format or _format_of(name, head, options)][0].split(".")
            source = getattr(import_module(f"anonymizer.formats.{module}"), kind)
            yield source(stream, "standard input" if name == "-" else name, options)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise AnonymizerError(f"{name}: the gzip file is cut off or damaged. Copy it again.") from None
    except (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError) as error:
        raise AnonymizerError(f"{error.filename or name}: {error.strerror}. Check the path.") from None


def _check(options: ReadOptions) -> None:
    if options.format and options.format not in FORMATS:
        raise AnonymizerError(f"Unknown format '{options.format}'. {suggest(options.format, FORMATS)}")
    try:
        "".encode(options.encoding)
        codecs.lookup(options.encoding)
    except LookupError:
        raise AnonymizerError(f"Unknown --encoding '{options.encoding}'. Try cp1252 or utf-16.") from None


class _Rejoined(io.RawIOBase):
    """A stream that cannot seek, with the bytes that were already read put back."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto(buffer)


def _peek(stream: Any, rewind: bool = True) -> tuple[bytes, IO[bytes]]:
    head = stream.read(_HEAD_BYTES)
    if rewind and stream is not getattr(sys.stdin, "buffer", None) and stream.seekable():
        stream.seek(0)
        return head, stream
    return head, io.BufferedReader(_Rejoined(head, stream), _HEAD_BYTES)


def _format_of(name: str, head: bytes, options: ReadOptions) -> str:
    named = format_by_name(name)
    if found := next((kind for magic, kind in _MAGIC.items() if head.startswith(magic)), None):
        return found
    if head.startswith(b"PK\3\4") and named != "xlsx":
        if b"xl/" in head:
            return "xlsx"
        raise Unreadable(f"{name}: a ZIP archive. Unpack it, and give the folder.")
    if named in ("csv", "tsv", "yaml", "sql", "xlsx", "parquet"):
        return named
    text = head.decode(options.encoding, "replace").lstrip("\ufeff")
    is_binary = head.startswith(_UNSCANNABLE) or "\0" in text or text.count("\ufffd") > 1 + len(text) / 20
    if is_binary and named in (None, "sqlite"):
        raise Unreadable(
            f"{name}: not a chat log that can be read. If it is text, name its encoding with --encoding."
        )
    lines = [line for line in io.StringIO(text, newline="") if line.strip()]
    is_json = _JSON_START.match(text) and (not named or jsontext.parse_at(lines[0].lstrip(), 0))
    if is_json or named in ("json", "jsonl"):
        return _json_layout(lines, named)
    if not named and lines:
        if sum(line.startswith('{"') for line in lines) >= len(lines) / 2:
            return "jsonl"  # whose first line is broken
        if re.match(r"(?i)\s*(PRAGMA foreign_keys|BEGIN TRANSACTION;)", text):
            return "sql"
        if re.search(r"(?m)^(nlu|stories|rules):\s*$", text):
            return "yaml"
    return "csv" if _has_header(lines, options) else "text"


def _json_layout(lines: list[str], named: str | None) -> str:
    """Files are often named for the other layout, so the content decides where it can."""
    first = lines[0].strip() if lines else ""
    if len(lines) > 1 and jsontext.parse_at(first, 0):
        return "jsonl"
    if first in ("{", "[", "[{") or first.startswith("[") or named == "json":
        return "json"
    return "jsonl" if named == "jsonl" or len(lines) < 2 or lines[1].startswith("{") else "json"


def _has_header(lines: list[str], options: ReadOptions) -> bool:
    from anonymizer.formats.delimited import find_layout

    layout = find_layout(lines[:200], ",", options.overrides)
    return layout.known_names >= 2 and layout.agreement > 0.6
