"""How the name models see a spelling, in training and in use."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
import regex
from anyascii import anyascii

#: The origin model reads no further into a name.
LONGEST = 46
#: Countries that write the family name first, in any script, and scripts that always do.
FAMILY_FIRST = frozenset({"CN", "HK", "KH", "KP", "KR", "TW", "VN"})
UNSPACED = frozenset({"Han", "Hangul", "Hiragana"})

_APOSTROPHES = regex.compile(r"[’‘ʼʻ`´]")
_NOT_NAME = regex.compile(r"[^\p{L}\p{M}'-]+")
_OPTIONAL_MARKS = regex.compile(r"[\p{Cf}\u0307\u0591-\u05c7\u0640\u064b-\u0652]")
_MIX = np.uint64(0x9E3779B97F4A7C15)


def script_of(word: str) -> str:
    """The script of the first letter: "Latin", "Cyrillic", "Han" and so on."""
    return _script(next(filter(str.isalpha, word), "a"))


@lru_cache(maxsize=16384)
def _script(letter: str) -> str:
    name = unicodedata.name(letter, "LATIN").split()[0].split("-")[0].title()
    return {"Cjk": "Han", "Ideographic": "Han", "Modifier": "Latin"}.get(name, name)


def tidy(name: str) -> str:
    """Lower case, one kind of apostrophe, single spaces, and nothing that is no part of a name."""
    if name.isascii() and name.isalpha():
        return name.lower()[:LONGEST]
    name = unicodedata.normalize("NFKC", _APOSTROPHES.sub("'", name)).lower()
    return _NOT_NAME.sub(" ", _OPTIONAL_MARKS.sub("", name)).strip()[:LONGEST]


def by_length(names: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray]]:
    """Groups of tidy names: their positions, and code points as (names, letters).

    A name's padding follows from its own length, so its neighbours in a batch cannot change its result.
    """
    groups: dict[int, list[int]] = {}
    for position, name in enumerate(names):
        groups.setdefault((len(name) + 5) // 4 * 4, []).append(position)
    for width, positions in groups.items():
        text = "".join([f" {names[position]} ".ljust(width, "\0") for position in positions])
        yield positions, np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(-1, width)


def unaccented(codes: np.ndarray) -> np.ndarray:
    table = _unaccented_table()
    return np.where(codes < len(table), table.take(codes, mode="clip"), codes)


def without_accents(text: str) -> str:
    """Letter for letter, in the same script."""
    return text if text.isascii() else text.translate(_plain_letters())


@cache
def _plain_letters() -> list[str]:
    letters = [unicodedata.normalize("NFD", chr(code))[0] for code in range(0x2000)]
    letters[0xDF:0x250] = [(anyascii(letter) or letter)[0] for letter in letters[0xDF:0x250]]
    return letters


@cache
def _unaccented_table() -> np.ndarray:
    return np.array([ord(letter) for letter in _plain_letters()], np.uint32)


def features(codes: np.ndarray, buckets: int) -> dict[str, np.ndarray]:
    """The origin network's inputs: letters, and hashed runs of letters.

    Longer runs are read without accents, so an odd or missing accent changes little.
    """
    written, plain = codes.astype(np.uint64), unaccented(codes).astype(np.uint64)
    runs = [(written + np.uint64(1 << 32)) * _MIX]
    runs.append((runs[0][:, :-1] ^ written[:, 1:]) * _MIX)
    run = plain * _MIX
    for length in range(2, 8):
        run = (run[:, :-1] ^ plain[:, length - 1 :]) * _MIX
        if length in (3, 4, 5, 7):
            runs.append(run)
    grams = (np.concatenate(runs, axis=1) >> np.uint64(33)) % np.uint64(buckets)
    return {"letters": (plain % np.uint64(2039)).astype(np.int64), "grams": grams.astype(np.int64)}
