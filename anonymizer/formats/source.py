"""What every format provides: records in, and the same file back out."""

import io
import re
from abc import ABC, abstractmethod
from codecs import register_error
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any

from anyascii import anyascii

from anonymizer.errors import AnonymizerError
from anonymizer.formats.rules import TURN, Rule
from anonymizer.formats.shapes import Belongs, Overrides

MAX_RECORD_CHARACTERS = 64_000_000
MAX_DOCUMENT_BYTES = 500_000_000
_UNDECODED = re.compile("[\udc80-\udcff]")

#: A record's conversation, its line or row, its content as the codec takes it, and its rough size.
Record = tuple[str | Belongs, int, Any, int]
#: A record's line or row, and what its codec made of it.
Rewritten = tuple[int, Any]


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str = "utf-8"
    #: Drop and count a broken record, rather than stop at it. None where the command has no such option.
    skip_bad: bool | None = False
    overrides: Overrides = ()


@dataclass
class Notes:
    """What a reader or writer has to own up to in the summary."""

    dropped: int = 0
    formulas: int = 0
    left_out: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Notes") -> None:
        self.dropped += other.dropped
        self.formulas += other.formulas
        self.left_out += other.left_out


class Codec:
    """The part of a format that runs in the workers. This one takes records that are values already."""

    #: A broken record can be missed out of the file.
    droppable = False

    def decode(self, content: Any) -> tuple[Any, Rule]:
        return content, TURN

    def encode(self, content: Any, old: Any, new: Any, notes: Notes) -> Any:
        """What `Source.write` gets for a record: here its new value, or None if nothing changed."""
        return None if new is old else new


class Source(ABC):
    """One log. `read` is used up before `codec` and `write` are needed."""

    codec = Codec()
    unit = "line"
    #: Its records may have conversation ids, which other files may share.
    names_conversations = True

    def __init__(self, stream: IO[bytes], name: str, options: ReadOptions) -> None:
        self.stream = stream
        self.name = name
        self.options = options
        self.notes = Notes()

    @abstractmethod
    def read(self) -> Iterator[Record]: ...

    @abstractmethod
    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None: ...

    def error(self, line: int, problem: str) -> AnonymizerError:
        return AnonymizerError(f"{self.name}, {self.unit} {line}: {problem}")

    def reject(self, line: int, problem: str) -> None:
        """Stop at a broken record, or count it as dropped."""
        if not self.codec.droppable or self.options.skip_bad is None:
            raise self.error(line, problem) from None
        if not self.options.skip_bad:
            raise self.error(line, f"{problem} To drop such records, pass --skip-bad.") from None
        self.notes.dropped += 1

    def whole(self) -> bytes:
        """The content of a file that cannot be streamed."""
        content = self.stream.read(MAX_DOCUMENT_BYTES + 1)
        if len(content) > MAX_DOCUMENT_BYTES:
            raise AnonymizerError(
                f"{self.name}: larger than {MAX_DOCUMENT_BYTES // 10**6} MB, the limit for a file that is "
                "read whole. Split it, or export it as JSON Lines, CSV or Parquet, which have no limit."
            )
        return content


class TextSource(Source):
    """A log in text, written back with the encoding, byte order mark and line ends it came with."""

    _mark = ""

    def lines(self) -> Iterator[str]:
        text = io.TextIOWrapper(self.stream, self.options.encoding, "surrogateescape", newline="")
        number = 0
        try:
            while line := text.readline(MAX_RECORD_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_RECORD_CHARACTERS:
                    raise self.error(number, f"longer than {MAX_RECORD_CHARACTERS:,} characters. Split it.")
                if number == 1 or not line.isascii():
                    line = self._checked(line, number)
                yield line
        except UnicodeError:
            raise self._wrong_encoding(number + 1) from None
        finally:
            if not self.stream.closed:
                text.detach()

    def text(self) -> str:
        try:
            return self._checked(self.whole().decode(self.options.encoding), 1)
        except UnicodeDecodeError as error:
            raise self._wrong_encoding(error.object.count(b"\n", 0, error.start) + 1) from None

    def _checked(self, text: str, number: int) -> str:
        if _UNDECODED.search(text) or (number == 1 and "\0" in text[:4]):
            raise self._wrong_encoding(number)
        if number == 1 and text.startswith("\ufeff"):
            self._mark = "\ufeff"
            return text[1:]
        return text

    def _wrong_encoding(self, line: int) -> AnonymizerError:
        return AnonymizerError(
            f"{self.name}, line {line}: not {self.options.encoding} text. Name its encoding, as in "
            "--encoding cp1252 or --encoding utf-16."
        )

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        self.write_text((text for _, text in records), output)

    def write_text(self, pieces: Iterable[str], output: IO[bytes]) -> None:
        text = io.TextIOWrapper(output, self.options.encoding, "anonymizer.anyascii", newline="")
        text.write(self._mark)
        pieces = iter(pieces)
        while block := list(islice(pieces, 200)):
            text.write("".join(block))
        text.detach()


def _transliterate(error: Any) -> tuple[str, int]:
    """A surrogate name may have a letter that the file's encoding lacks. One for one keeps offsets true."""
    return "".join(anyascii(letter)[:1] or "?" for letter in error.object[error.start : error.end]), error.end


register_error("anonymizer.anyascii", _transliterate)
