"""What the tagger knows of a word out of context; shared by training and inference."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anonymizer.models.word_hashes import MAX_LETTERS, HashTable, Spellings, normal
from anonymizer.models.words import is_unspaced

GRAM_BUCKETS = 2**17
AFFIXES = 4
#: The lexicon is asked about the word, about it less 1 to 3 last letters (endings), and less its first.
LOOKUPS, STATS = 5, 5
NUMBERS = LOOKUPS * STATS + 9 + 8
_SIZES = np.arange(1, MAX_LETTERS + 1)[None]
_TRIGRAM_STARTS = np.arange(1, 9)[None]
_CUT_FRONT, _CUT_BACK = np.array([[0, 0, 0, 0, 1]]), np.array([[0, 1, 2, 3, 0]])
_STAT_SCALE = np.array([1 / 10, 1 / 10, 1 / 20, 1 / 20, 1 / 20], dtype=np.float32)
_GRAM_SALTS = np.array([0] * AFFIXES + [40_503] * AFFIXES + [92_821] * _TRIGRAM_STARTS.size, dtype=np.int64)


class WordFeatures(NamedTuple):
    #: (words, 3): the longest pretrained subword that starts it in lower case, in title case, and ends it.
    pieces: np.ndarray
    #: (words, 16): hashed prefixes, suffixes and inner trigrams; 0 is none.
    grams: np.ndarray
    #: (words, NUMBERS): lexicon figures first, then how well the subwords fit, then the shape.
    numbers: np.ndarray


class Featurizer:
    def __init__(self, folder: Path) -> None:
        self.lexicon = HashTable.load(folder, "lexicon")
        #: Per string, its subword's number at a word's start in lower case, in title case, and further on.
        self.pieces = HashTable.load(folder, "pieces")

    def __call__(self, words: Sequence[str]) -> WordFeatures:
        spellings = Spellings(["0" * len(word) if word.isdigit() else normal(word) for word in words])
        lengths = spellings.lengths
        sizes = _SIZES[:, : max(int(lengths.max()), AFFIXES)]
        fits = sizes <= lengths
        prefixes = spellings.hashes(0, sizes) * fits
        suffixes = spellings.hashes(np.maximum(lengths - sizes, 0), lengths) * fits
        trigrams = spellings.hashes(_TRIGRAM_STARTS, _TRIGRAM_STARTS + 3) * (lengths > _TRIGRAM_STARTS + 3)
        grams = np.concatenate([prefixes[:, :AFFIXES], suffixes[:, :AFFIXES], trigrams], axis=1)

        candidates = np.concatenate([self.pieces[prefixes][..., :2], self.pieces[suffixes][..., 2:]], axis=2)
        covered = ((candidates > 0) * sizes[..., None]).max(axis=1)
        pieces = np.take_along_axis(candidates, np.maximum(covered - 1, 0)[:, None], axis=1)[:, 0]

        parts = spellings.hashes(_CUT_FRONT, np.maximum(lengths - _CUT_BACK, _CUT_FRONT))
        numbers = np.concatenate(
            [
                (self.lexicon[parts] * _STAT_SCALE).reshape(len(words), -1),
                covered == lengths,
                covered / np.maximum(lengths, 1),
                # Subwords are numbered from the commonest down.
                np.log1p(pieces) / 12,
                np.minimum(lengths, 12) / 6,
                lengths == 1,
                [_shape(word) for word in words],
            ],
            axis=1,
            dtype=np.float32,
        )
        return WordFeatures(
            pieces.astype(np.int64), ((grams + _GRAM_SALTS) % (GRAM_BUCKETS - 1) + 1) * (grams > 0), numbers
        )


def _shape(word: str) -> tuple[bool, ...]:
    return (
        word.islower(),
        word[0].isupper(),
        word.isupper(),
        word.istitle(),
        word[0].isalpha(),
        is_unspaced(word),
    )
