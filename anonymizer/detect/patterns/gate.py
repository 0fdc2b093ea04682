"""A cheap test that spares most messages the patterns altogether."""

from functools import lru_cache
from itertools import chain

from anonymizer.detect.patterns.cues import LONGEST_QUESTION, phrases_with
from anonymizer.detect.patterns.vocabulary import DOT, HOME, PLATFORM, TOKEN
from anonymizer.notation import street_words
from anonymizer.notation.handles import PROVIDERS
from anonymizer.notation.number_words import number_words
from anonymizer.notation.plain import UNSPACED, compiled, plain, spaced
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, PASSWORD, USERNAME

_ENOUGH = 3
# Values of these kinds can be plain words; all others have digits or signs.
_WORDY_KINDS = frozenset((ADDRESS, DATE_OF_BIRTH, DOT, HOME, PASSWORD, PLATFORM, TOKEN, USERNAME))
_SIGNS = (
    rf"[@\\_#%=/\[({{<.:\-A-Z{UNSPACED}](?<!\.(?![a-z]))(?<![A-Z](?![A-Z]{{5}}))(?<!:(?!:))(?<!-(?!at-|---))"
)
_CLOCK = r"(?<![\w:])\d\d?:\d\d(?![\d:])"
_TIME_OR_RANK = r"\d\d?(?:[ap]m|st|nd|rd|th|h)"


def may_hold_value(text: str, question: str) -> bool:
    low = plain(text)
    words_only = spaced(compiled(_CLOCK).sub("0", low) if ":" in low else low)
    words = words_only.split()
    if (
        sum(map(_weight, words)) >= _ENOUGH
        or compiled(_SIGNS).search(text)
        or _has_wordy_cue(words_only, words)
    ):
        return True
    if not question:
        return False
    if not question.isascii() and compiled(f"[{UNSPACED}]").search(question):
        return True
    words_only = spaced(plain(question[-LONGEST_QUESTION:]))
    return _has_wordy_cue(words_only, words_only.split())


def _has_wordy_cue(words_only: str, words: list[str]) -> bool:
    return any(map(words_only.__contains__, set(chain.from_iterable(map(_wordy_phrases, words)))))


@lru_cache(maxsize=65536)
def _wordy_phrases(word: str) -> tuple[str, ...]:
    return tuple(phrase.words for phrase in phrases_with(word) if phrase.kind in _WORDY_KINDS)


@lru_cache(maxsize=65536)
def _weight(word: str) -> int:
    """A digit or a number word weighs 1 and a street word 2, so an address or three digits are enough."""
    if word.isdecimal():
        return len(word)
    if compiled(r"\d").search(word):
        return 1 if compiled(_TIME_OR_RANK).fullmatch(word) else _ENOUGH
    if len(word) > 15 or word.removesuffix("com").endswith(tuple(PROVIDERS)):
        return _ENOUGH
    if word in street_words.ANCHORS or word.endswith(street_words.JOINED_ENDINGS):
        return 2
    return int(word in number_words())
