"""A cache for work that is done word by word."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


class _Memo(dict[str, Value]):
    def __init__(self, work: Callable[[str], Value], most: int) -> None:
        self._work, self._most = work, most

    def __missing__(self, word: str) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[word] = self._work(word)
        return value

    def __repr__(self) -> str:
        return "_Memo(...)"


def by_word(work: Callable[[str], Value], most: int = 32768) -> Callable[[str], Value]:
    """Like `lru_cache`, but it forgets all at once. Keeping the order of use took most of a hit's time."""
    return _Memo(work, most).__getitem__
