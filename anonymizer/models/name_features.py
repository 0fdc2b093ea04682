"""How the name models see a spelling, in training and in use."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from zlib import crc32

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


def by_length(names: Sequence[str]) -> Iterable[list[int]]:
    """The positions of tidy names, in groups that `features` pads alike.

    A name's padding follows from its own length, so its neighbours in a batch cannot change its result.
    """
    groups: dict[int, list[int]] = {}
    for position, name in enumerate(names):
        groups.setdefault(_width(name), []).append(position)
    return groups.values()


def _width(name: str) -> int:
    return (len(name) + 5) // 4 * 4


def without_accents(text: str) -> str:
    """Letter for letter, in the same script."""
    return text if text.isascii() else text.translate(_plain_letters())


@cache
def _plain_letters() -> list[str]:
    letters = [unicodedata.normalize("NFD", chr(code))[0] for code in range(0x2000)]
    letters[0xDF:0x250] = [(anyascii(letter) or letter)[0] for letter in letters[0xDF:0x250]]
    return letters


def features(names: Sequence[str], buckets: int, words: bool) -> dict[str, np.ndarray]:
    """The origin network's inputs for one group: letters, and hashed runs of letters and `words`.

    Longer runs are read without accents, so an odd or missing accent changes little.
    """
    width = _width(names[0])
    text = "".join([f" {name} ".ljust(width, "\0") for name in names])
    codes = np.frombuffer((text + without_accents(text)).encode("utf-32-le"), np.uint32)
    written, plain = codes.astype(np.uint64).reshape(2, -1, width)
    runs = [(written + np.uint64(1 << 32)) * _MIX]
    runs.append((runs[0][:, :-1] ^ written[:, 1:]) * _MIX)
    run = plain * _MIX
    for length in range(2, 8):
        run = (run[:, :-1] ^ plain[:, length - 1 :]) * _MIX
        if length in (3, 4, 5, 7):
            runs.append(run)
    if words:
        runs.append(np.array([_word_hashes(name) for name in names], np.uint64) * _MIX)
    grams = (np.concatenate(runs, axis=1) >> np.uint64(33)) % np.uint64(buckets)
    return {"letters": (plain % np.uint64(2039)).astype(np.int64), "grams": grams.astype(np.int64)}


def _word_hashes(name: str) -> list[int]:
    """Whole words, and the ends of the first and the last. The number says which of them it is."""
    words = without_accents(name).encode().split() or [b""]
    first, last = words[0], words[-1]
    # Twice, because they say more than any run of letters.
    whole = [crc32(first, 1), crc32(last, 2), crc32(first, 3), crc32(last, 3)] * 2
    ends = crc32(first[-3:], 4), crc32(last[-3:], 5), crc32(last[-5:], 6), crc32(last[:4], 7)
    return [*whole, *ends, crc32(b" ".join(words[1:-1]), 3), crc32(first + last[-2:], 8)]
