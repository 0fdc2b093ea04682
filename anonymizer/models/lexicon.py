"""How common a word is as a name and as an ordinary word."""

from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from anonymizer.memo import by_word
from anonymizer.models.folder import SHIPPED
from anonymizer.models.word_hashes import HashTable, normal, word_hash

#: The stored bytes, times this, give the fields of `WordStats`.
STEPS = (1 / 15, 1 / 15, 1 / 4, 1 / 4, 1 / 4)
_WORD_ANYWHERE, _KNOWN_NAME = 5.25, 0.4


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
    #: Whether the pretrained vocabulary holds the whole word in lower case, and with a capital.
    seen_small: bool
    seen_capital: bool

    @property
    def commonness(self) -> float:
        return max(self.given, self.family)

    @property
    def only_capital(self) -> bool:
        return self.seen_capital and not self.seen_small

    @property
    def everyday(self) -> bool:
        """Whether the word is often something other than a name, as "will" and "para" are."""
        # John and Pavel are frequent too, but only with a capital. So are Stone and Fox, in print.
        if self.only_capital and (self.given >= 0.85 or (self.commonness >= 0.5 and self.english < 4.25)):
            return False
        frequency = max(self.english, self.foreign - 0.5)
        return frequency >= 3.2 + 2 * self.commonness**2 or (
            self.english >= 4.25 and self.english - self.international >= 1
        )

    @property
    def surely_word(self) -> bool:
        """`everyday`, but for names such as Jelena and Ayşe, which are frequent at home as names."""
        is_foreign_word = self.foreign >= _WORD_ANYWHERE or (
            self.seen_small and self.commonness < _KNOWN_NAME
        )
        return self.everyday and (is_foreign_word or self._replace(foreign=0).everyday)


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._table, self._pieces = HashTable.load(folder, "lexicon"), HashTable.load(folder, "pieces")
        self.stats = by_word(self._stats)

    def is_everyday(self, word: str) -> bool:
        return self.stats(word).everyday

    def _stats(self, word: str) -> WordStats:
        key = word_hash(normal(word))
        given, family, english, foreign, international = map(mul, self._table.row(key), STEPS)
        small, capital, _ = self._pieces.row(key)
        return WordStats(given, family, english, foreign, international, small > 0, capital > 0)


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(SHIPPED / "tagger")
