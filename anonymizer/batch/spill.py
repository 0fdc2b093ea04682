"""Sorts more records than fit in memory, and leaves no readable text on disk."""

import heapq
import os
import pickle
import struct
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

#: What is held before a sorted run is written out, roughly in bytes.
MEMORY_BUDGET = 32_000_000
_BLOCK = 128_000
_OVERHEAD = 250
_LENGTH = struct.Struct("<Q")

#: Ordered by its first items, which are unique together. The last item is its rough size.
Row = tuple[Any, ...]


class _SealedFile:
    """A temporary file with no name, encrypted under a key that is only ever in memory."""

    def __init__(self) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        self._cipher = AESGCM(os.urandom(32))
        self._file: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115
        self.end = 0

    def append(self, rows: list[Row]) -> None:
        sealed = self._cipher.encrypt(self.end.to_bytes(12, "big"), pickle.dumps(rows, 5), None)
        self._file.seek(self.end)
        self.end += self._file.write(_LENGTH.pack(len(sealed)) + sealed)

    def rows(self, position: int, end: int) -> Iterator[Row]:
        while position < end:
            self._file.seek(position)
            (length,) = _LENGTH.unpack(self._file.read(_LENGTH.size))
            # Decryption fails for any bytes but those that this object wrote.
            block = self._cipher.decrypt(position.to_bytes(12, "big"), self._file.read(length), None)
            position += _LENGTH.size + length
            yield from pickle.loads(block)

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.raw.close()  # type: ignore[attr-defined]  # Nothing is worth flushing.


class SortedRows:
    """Takes rows in any order, and gives them in order as often as it is asked."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._held = 0
        self._file: _SealedFile | None = None
        self._runs: list[tuple[int, int]] = []
        self.count = 0

    def extend(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._rows.append(row)
            self.count += 1
            self._held += row[-1] + _OVERHEAD
            if self._held > MEMORY_BUDGET:
                self._spill()

    def _spill(self) -> None:
        file = self._file = self._file or _SealedFile()
        start = file.end
        self._rows.sort()
        for block in in_blocks(self._rows, _BLOCK, _OVERHEAD):
            file.append(block)
        self._runs.append((start, file.end))
        self._rows, self._held = [], 0

    def __iter__(self) -> Iterator[Row]:
        self._rows.sort()
        if not self._file:
            return iter(self._rows)
        return heapq.merge(*(self._file.rows(*run) for run in self._runs), self._rows)


def in_blocks(rows: Iterable[Row], budget: int, overhead: int) -> Iterator[list[Row]]:
    block, held = [], 0
    for row in rows:
        block.append(row)
        held += row[-1] + overhead
        if held >= budget:
            yield block
            block, held = [], 0
    if block:
        yield block
