"""Hashes of every part of many words at once, and tables looked up by them."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import mul
from pathlib import Path

import numpy as np

from anonymizer.models.graphs import mapped

MAX_LETTERS = 20
_BASE = 0x9E3779B97F4A7C15
_POWER_LIST = [pow(_BASE, n + 1, 2**64) for n in range(MAX_LETTERS)]
_POWERS = np.array(_POWER_LIST, dtype=np.uint64)
_INVERSES = np.array([pow(_BASE, -n, 2**64) for n in range(MAX_LETTERS + 1)], dtype=np.uint64)
_MIXER, _HALF = np.uint64(0xD6E8FEB86659FD93), np.uint64(32)
# Letters that people type interchangeably, and marks that they mostly leave out.
_VARIANTS = str.maketrans(
    "أإآةىیکёς", "اااهييكеσ", "\u0307\u0640\u093c" + "".join(map(chr, range(0x64B, 0x653)))
)


def normal(word: str) -> str:
    return word.lower() if word.isascii() else word.lower().translate(_VARIANTS)


def word_hash(word: str) -> int:
    """`Spellings([word]).whole()` without numpy, whose overhead is ten times the work for one word."""
    total = sum(map(mul, map(ord, word), _POWER_LIST)) % 2**64
    return (total ^ total >> 32) * int(_MIXER) % 2**64 >> 32


class Spellings:
    """Words cut to `MAX_LETTERS`, with a rolling hash."""

    def __init__(self, words: Sequence[str]) -> None:
        codes = np.array(words, dtype=f"U{MAX_LETTERS}").view(np.uint32).reshape(-1, MAX_LETTERS)
        #: (words, 1)
        self.lengths = (codes != 0).sum(axis=1, keepdims=True)
        self._sums = np.zeros((len(words), MAX_LETTERS + 1), dtype=np.uint64)
        np.cumsum(codes * _POWERS, axis=1, out=self._sums[:, 1:])
        self._rows = np.arange(len(words))[:, None]

    def hashes(self, starts: np.ndarray | int, ends: np.ndarray) -> np.ndarray:
        """The uint32 hash of `word[start:end]`, (words, parts). Equal strings get equal hashes."""
        sums = (self._sums[self._rows, ends] - self._sums[self._rows, starts]) * _INVERSES[starts]
        return ((sums ^ (sums >> _HALF)) * _MIXER >> _HALF).astype(np.uint32)

    def whole(self) -> np.ndarray:
        return self.hashes(0, self.lengths)[:, 0]


class HashTable:
    """Rows of numbers found by a hash; the strings themselves are not stored. Row 0 means absent."""

    def __init__(self, keys: np.ndarray, values: np.ndarray) -> None:
        self.keys, self.values = keys, values
        self._plain_keys = keys.data

    @classmethod
    def build(cls, hashes: np.ndarray, values: np.ndarray) -> "HashTable":
        """Where hashes collide, the first row stays."""
        keys, first = np.unique(np.concatenate([np.zeros(1, np.uint32), hashes]), return_index=True)
        return cls(keys, np.concatenate([np.zeros_like(values[:1]), values])[first])

    @classmethod
    def load(cls, folder: Path, name: str) -> "HashTable":
        return cls(*(mapped(folder / f"{name}.{part}.npy") for part in ("keys", "values")))

    def save(self, folder: Path, name: str) -> None:
        np.save(folder / f"{name}.keys.npy", self.keys)
        np.save(folder / f"{name}.values.npy", self.values)

    def row(self, key: int) -> list[int]:
        at = bisect_left(self._plain_keys, key, 0, len(self.keys) - 1)
        return self.values[at if self._plain_keys[at] == key else 0].tolist()

    def __getitem__(self, hashes: np.ndarray) -> np.ndarray:
        flat = hashes.ravel()
        # Searching in order keeps a large table in the processor's cache.
        order = flat.argsort()
        rows = np.empty(len(flat), dtype=np.intp)
        rows[order] = self.keys[:-1].searchsorted(flat[order])
        return self.values.take((rows * (self.keys[rows] == flat)).reshape(hashes.shape), axis=0)
