"""A text in a few letters, which show at a glance whether a pattern can match it.

Each digit is a d, up to three a word. Any other word is one letter: n for a number, a time or a rank; s for a
street word that follows its house number, and p for one that may precede it; e for a word with a street's
ending; u for a flat; x for what is suspect by itself; o for the rest. A possible cue is in capitals.
"""

from anonymizer.detect.patterns.cues import phrases_with
from anonymizer.memo import by_word
from anonymizer.notation import street_words
from anonymizer.notation.handles import PROVIDERS
from anonymizer.notation.number_words import number_words
from anonymizer.notation.plain import compiled

#: In an outline in lower case: a street with its number, and a number said word by word.
STREET = "x|[dn].{0,6}[sp]|p(?:.{0,8}[dn]|.{0,3}p)|e.{0,2}[dn]"
DICTATED = "n(?:d*.?d*n){2}"
_TIME_OR_RANK = r"\d\d?(?:[ap]m|st|nd|rd|th|h)"
_PROVIDERS = tuple(PROVIDERS)


def outline_of(words: list[str]) -> str:
    return "".join(map(_outline_of, words))


@by_word
def _outline_of(word: str) -> str:
    outline = _letters_for(word)
    return outline.upper() if phrases_with(word) else outline


def _letters_for(word: str) -> str:
    if word.isdecimal():
        return "d" * len(word[:3])
    if not word.isalpha() and compiled(r"\d").search(word):
        return "n" if compiled(_TIME_OR_RANK).fullmatch(word) else "x"
    if word in number_words():
        return "n"
    if len(word) > 15 or word.removesuffix("com").endswith(_PROVIDERS):
        return "x"
    if word in street_words.ANCHORS:
        return "p" if word in street_words.BEFORE_NUMBERS else "s"
    if word in street_words.UNIT_WORDS:
        return "u"
    return "e" if word.endswith(street_words.JOINED_ENDINGS) else "o"
