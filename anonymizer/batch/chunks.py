"""Gathers the records of each conversation, wherever they lie, and packs conversations into chunks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from anonymizer.batch.spill import Row, SortedRows, in_blocks
from anonymizer.formats.shapes import Belongs
from anonymizer.formats.source import Codec, Record
from anonymizer.keys import Key

#: Sizes are in characters, with this many added for each record. They alone decide the chunks.
RECORD_WEIGHT = 50
CHUNK_WEIGHT = 400_000
LONG_WEIGHT = 5_800_000
#: Records that name no conversation are read together in stretches of this many.
STRETCH = 10_000

_LINE_BITS = 40
#: Lines count from here up; this one stands for the file's name.
NAME_LINE = -2
_NAMED, _ALONE, _LOOSE = "n", "a", "l"
_RECORDS_IN_ID = 20


def position_of(file: int, line: int) -> int:
    return (file << _LINE_BITS) + line - NAME_LINE


def place_of(position: int) -> tuple[int, int]:
    """The file's index and the line."""
    return position >> _LINE_BITS, position % (1 << _LINE_BITS) + NAME_LINE


@dataclass(repr=False)  # Dask logs the arguments of a task that fails.
class Chunk:
    """Conversations, each an id and its rows: (conversation, position, content, size)."""

    conversations: list[tuple[str | None, list[Row]]]
    codecs: dict[int, Codec]
    #: Its weight, as a share of the usual.
    fullness: float = 1.0


@dataclass(repr=False)
class LongConversation:
    """Too long to hold at once: it is read twice, a window at a time."""

    id: str | None
    rows: SortedRows
    codecs: dict[int, Codec]

    def windows(self) -> Iterator[Chunk]:
        for window in in_blocks(self.rows, CHUNK_WEIGHT, RECORD_WEIGHT):
            yield Chunk([(self.id, window)], self.codecs)


class Gatherer:
    """Takes the records of files that share conversations, then gives chunks."""

    def __init__(self, key: Key) -> None:
        self.rows = SortedRows()
        self.codecs: dict[int, Codec] = {}
        self._key = key
        self._openings: dict[int, list[Any]] = {}

    def add(self, file: int, records: Iterable[Record], path: tuple[str, ...] = ()) -> None:
        self.rows.extend(self._rows(file, records, path))

    def _rows(self, file: int, records: Iterable[Record], path: tuple[str, ...]) -> Iterator[Row]:
        base, loose, conversation = position_of(file, 0), 0, ""
        named_at = 0
        opening = self._openings[file] = []
        waiting: list[tuple[int, Any, int]] = []
        for belongs, line, content, size in chain(records, [(None, 0, None, 0)]):
            is_first = not conversation
            if type(belongs) is str:
                conversation, named_at = _NAMED + belongs, line
            elif belongs is Belongs.NEARBY and conversation[:1] == _NAMED and line - named_at < STRETCH:
                pass  # Exports often give the id on a conversation's first row only.
            elif belongs is Belongs.ALONE:
                conversation = f"{_ALONE}{base + line:020x}"
            elif belongs is Belongs.NEARBY or belongs is Belongs.FILE:
                stretch = loose // STRETCH if belongs is Belongs.NEARBY else 0
                conversation = f"{_LOOSE}{file:x} {stretch:010x}"
                loose += 1
                if loose <= _RECORDS_IN_ID:
                    opening.append(content)
            elif is_first and belongs is Belongs.ASIDE and len(waiting) < STRETCH:
                waiting.append((base + line, content, size))
                continue
            elif is_first:
                conversation = f"{_ALONE}{base:020x}"
            if is_first:
                if path:
                    waiting.append((base + NAME_LINE, (path, belongs if type(belongs) is str else None), 0))
                yield from ((conversation, *row) for row in waiting)
            if belongs is not None:
                yield conversation, base + line, content, size

    def _id(self, conversation: str, known: dict[int, str]) -> str | None:
        if conversation[0] != _LOOSE:
            return conversation[1:] if conversation[0] == _NAMED else None
        # The stretches of a file share one id, and so their surrogates. It follows from what the file
        # begins with, and not from how that is written.
        file = int(conversation[1:].split()[0], 16)
        if file not in known:
            values = [self.codecs[file].decode(content)[0] for content in self._openings[file]]
            cells = [list(value.values()) if isinstance(value, dict) else value for value in values]
            known[file] = self._key.digest("file", ascii(cells).replace(r"\r\n", r"\n")).hex()
        return known[file]

    def chunks(self) -> Iterator[Chunk | LongConversation]:
        conversations: list[tuple[str | None, list[Row]]] = []
        total = 0
        ids: dict[int, str] = {}
        for conversation, rows in groupby(self.rows, key=itemgetter(0)):
            held, weight = [], 0
            for row in rows:
                held.append(row)
                weight += row[-1] + RECORD_WEIGHT
                if weight > LONG_WEIGHT and len(held) > 1:
                    spool = SortedRows()
                    spool.extend(chain(held, rows))  # noqa: B031
                    yield LongConversation(self._id(conversation, ids), spool, self.codecs)
                    break
            else:
                conversations.append((self._id(conversation, ids), held))
                total += weight
            if total >= CHUNK_WEIGHT:
                yield self._chunk(conversations, total)
                conversations, total = [], 0
        if conversations:
            yield self._chunk(conversations, total)

    def _chunk(self, conversations: list[tuple[str | None, list[Row]]], weight: int) -> Chunk:
        return Chunk(conversations, self.codecs, weight / CHUNK_WEIGHT)
