"""How common a word is as a name and as an ordinary word."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anonymizer.models.folder import SHIPPED
from anonymizer.models.word_hashes import HashTable, Spellings, normal, word_hash

#: The stored bytes, times this, give the fields of `WordStats`.
STEPS = np.array([1 / 15, 1 / 15, 1 / 4, 1 / 4, 1 / 4], dtype=np.float32)


class WordStats(NamedTuple):
    #: Log-scaled commonness as a name, 0 to 1.
    given: float
    family: float
    #: Zipf frequencies: 3 is once in a million words, 6 once in a thousand.
    english: float
    #: The highest in any other language.
    foreign: float
    #: The fourth highest; names are about as frequent everywhere, ordinary words are not.
    international: float

    @property
    def everyday(self) -> bool:
        """Whether the word is often something other than a name, as "will" and "para" are."""
        frequency = max(self.english, self.foreign - 0.5)
        return frequency >= 3.2 + 2 * max(self.given, self.family) ** 2 or (
            self.english >= 4.25 and self.english - self.international >= 1
        )


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.table = HashTable.load(folder, "lexicon")
        self.stats = lru_cache(maxsize=50_000)(self._stats)

    def stats_of_many(self, words: Sequence[str]) -> list[WordStats]:
        rows = self.table[Spellings([normal(word) for word in words]).whole()] * STEPS
        return [WordStats(*row) for row in rows.tolist()]

    def is_everyday(self, word: str) -> bool:
        return self.stats(word).everyday

    def _stats(self, word: str) -> WordStats:
        return WordStats(*(self.table.row(word_hash(normal(word))) * STEPS).tolist())


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(SHIPPED / "tagger")
