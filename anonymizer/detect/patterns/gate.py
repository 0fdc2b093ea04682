"""A cheap test that spares most messages the patterns altogether."""

from functools import lru_cache

from anonymizer.detect.patterns.codes import CODE_KINDS
from anonymizer.detect.patterns.cues import LONGEST_QUESTION, phrases_with
from anonymizer.detect.patterns.vocabulary import DELIVERY, DOT, HOME, PLATFORM, TOKEN
from anonymizer.memo import by_word
from anonymizer.notation import street_words
from anonymizer.notation.handles import PROVIDERS
from anonymizer.notation.number_words import number_words
from anonymizer.notation.plain import UNSPACED, compiled, plain, spaced
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, PASSWORD, USERNAME

# Values of these kinds can be plain words, and those of the next can have a single digit.
_WORDY_KINDS = frozenset((ADDRESS, DATE_OF_BIRTH, DOT, HOME, PASSWORD, PLATFORM, TOKEN, USERNAME))
_KINDS_WITH_DIGIT = _WORDY_KINDS | CODE_KINDS | {DELIVERY}
_SIGNS = (
    rf"[@\\_#%=/\[({{<.:\-A-Z{UNSPACED}](?<!\.(?![a-z]))(?<![A-Z](?![A-Z]{{5}}))(?<!:(?!:))(?<!-(?!at-|---))"
)
_CLOCK = r"(?<![\w:])\d\d?:\d\d(?![\d:])"
_TIME_OR_RANK = r"\d\d?(?:[ap]m|st|nd|rd|th|h)"
_PROVIDERS = tuple(PROVIDERS)
# A text's outline has a letter for each digit (d), and for each other word: a number, time or rank (n), a
# street word that follows its house number (s) or may precede it (p), a word with a street's ending (e), a
# flat (u), what is suspect by itself (x), and any other (o). That of a possible cue is in capitals.
_VALUE = "x|[dn](?:.?[dn].?[dn]|.{0,6}[sp]|.{0,8}u.?d)|p(?:.{0,8}d|.{0,3}p)|e.{0,2}d|u.?dd"


def may_hold_value(text: str, question: str) -> bool:
    words_only, outline = _read(text)
    low = outline.lower()
    if compiled(_VALUE).search(low) or compiled(_SIGNS).search(text):
        return True
    kinds = _KINDS_WITH_DIGIT if "d" in low else _WORDY_KINDS
    if outline != low and _announces(words_only, kinds):
        return True
    if not question.isascii() and compiled(f"[{UNSPACED}]").search(question):
        return True
    words_only, outline = _read(question[-LONGEST_QUESTION:])
    return not outline.islower() and _announces(words_only, kinds)


@lru_cache(maxsize=8)  # A question is mostly the text before.
def _read(text: str) -> tuple[str, str]:
    low = plain(text)
    words_only = spaced(compiled(_CLOCK).sub("1h", low) if ":" in low else low)
    return words_only, "".join(map(_outline_of, words_only.split()))


def _announces(words_only: str, kinds: frozenset[str]) -> bool:
    for phrases in filter(None, map(phrases_with, words_only.split())):
        for phrase in phrases:
            if phrase.kind in kinds and phrase.words in words_only:
                return True
    return False


@by_word
def _outline_of(word: str) -> str:
    outline = _letters_for(word)
    return outline.upper() if any(each.kind in _KINDS_WITH_DIGIT for each in phrases_with(word)) else outline


def _letters_for(word: str) -> str:
    if word.isdecimal():
        return "d" * len(word[:3])
    if not word.isalpha() and compiled(r"\d").search(word):
        return "n" if compiled(_TIME_OR_RANK).fullmatch(word) else "x"
    if len(word) > 15 or word.removesuffix("com").endswith(_PROVIDERS):
        return "x"
    if word in street_words.ANCHORS:
        return "p" if word in street_words.BEFORE_NUMBERS else "s"
    if word in number_words():
        return "n"
    if word in street_words.UNIT_WORDS:
        return "u"
    return "e" if word.endswith(street_words.JOINED_ENDINGS) else "o"
