"""Splits text of any script into the tokens that the tagger reads."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

import regex

#: Scripts written without spaces. Katakana is not among them: a run of it is a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_ASCII_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|[^ \t\r]")
_TOKEN = regex.compile(
    rf"(?V1)[\p{{Katakana}}ー]+|[[\p{{L}}\p{{M}}]--[{UNSPACED}\p{{Katakana}}ー]]+|\d+|[^ \t\r]\p{{M}}*"
)
_WINDOW = regex.compile(rf"[\p{{Han}}\p{{Hiragana}}]{{1,3}}|[{UNSPACED}]{{1,6}}")
_UNSPACED = regex.compile(f"[{UNSPACED}]")

Span = tuple[int, int]


def is_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED.search(text) is not None


def token_spans(text: str) -> list[Span]:
    return [match.span() for match in (_ASCII_TOKEN if text.isascii() else _TOKEN).finditer(text)]


def tokens_within(spans: Sequence[Span], start: int, end: int) -> range:
    """The places of the `token_spans` that start in a stretch of the text."""
    return range(bisect_left(spans, (start,)), bisect_left(spans, (end,)))


def tokens(text: str) -> list[str]:
    """One string for each of `token_spans`.

    In an unspaced script a token is one character, and its string includes the next few, so that the
    word that starts there can be looked up.
    """
    if text.isascii():
        return _ASCII_TOKEN.findall(text)
    if not _UNSPACED.search(text):
        return _TOKEN.findall(text)
    return [(_WINDOW.match(text, match.start()) or match)[0] for match in _TOKEN.finditer(text)]


def with_words_swapped(text: str, swap: Callable[[str], str | None]) -> str:
    """A word for which `swap` gives None stays."""
    return (_ASCII_TOKEN if text.isascii() else _TOKEN).sub(lambda word: swap(word[0]) or word[0], text)
