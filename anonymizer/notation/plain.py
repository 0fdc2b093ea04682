"""The form of a text that patterns read. It has the text's length, so offsets carry over."""

import re
import unicodedata
from functools import cache

#: Compiles on first use: most runs never need most patterns.
compiled = cache(re.compile)

#: Han, kana, Hangul and Thai, in which a value can follow a word with no space between.
UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
#: A letter of a spaced script, or an Indic vowel sign, which `\w` leaves out. The scripts are listed because
#: `re` takes milliseconds to compile a class that excludes all of Han.
LETTER = (
    r"[a-zA-Z\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0386-\u0556\u0561-\u0587\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3"
    r"\u0900-\u0963\u0971-\u0dff\u10a0-\u10ff\u1200-\u135a\u1e00-\u1ffc]"
)

_TWINS = dict(zip("ıİłøđёأإآىةیکάέήίόύώς’‘‒–—−،؟º", "iilodеااايهيكαεηιουωσ''----,?°", strict=True))
_ASCII_BREAKS = bytes(code if chr(code).isalnum() else 32 for code in range(256))


class _PlainCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        lower = character.lower()[0]
        base = unicodedata.normalize("NFD", lower)[0]
        digit = str(unicodedata.decimal(character, ""))
        self[code] = digit or _TWINS.get(lower) or (base if base.isascii() else lower)
        return self[code]


class _WordCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        in_word = unicodedata.category(character)[0] in "LMN" and not re.match(f"[{UNSPACED}]", character)
        self[code] = character if in_word else " "
        return self[code]


_PLAIN = _PlainCharacters()
_WORDS = _WordCharacters()


def plain(text: str) -> str:
    """Lower case, with ASCII digits, quotes and dashes, and no accents on Latin letters."""
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def spaced(low: str) -> str:
    """A plain text with a space for everything that is not part of a word of a spaced script."""
    return low.encode().translate(_ASCII_BREAKS).decode() if low.isascii() else low.translate(_WORDS)


def word_set(words: str) -> frozenset[str]:
    return frozenset(plain(words).split())


def any_of(words: str | frozenset[str]) -> str:
    """A pattern for any of the words, longest first."""
    choices = word_set(words) if isinstance(words, str) else words
    return "(?:" + "|".join(map(re.escape, sorted(choices, key=lambda word: (-len(word), word)))) + ")"


def digits_of(low: str) -> str:
    return compiled(r"[^0-9]+").sub("", low)
