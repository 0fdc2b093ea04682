"""A cheap test that spares most messages the patterns altogether."""

from functools import lru_cache

from anonymizer.detect.patterns.cues import phrases_with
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
_TIME_OR_RANK = r"\d\d?(?:[ap]m|st|nd|rd|th|h)"


def may_hold_value(text: str, question: str) -> bool:
    if sum(map(_weight, spaced(plain(text)).split())) >= _ENOUGH or compiled(_SIGNS).search(text):
        return True
    return bool(question) and _may_ask_for_words(question)


def _may_ask_for_words(question: str) -> bool:
    if not question.isascii() and compiled(f"[{UNSPACED}]").search(question):
        return True
    return any(map(_is_wordy_cue, spaced(plain(question[-400:])).split()))


@lru_cache(maxsize=65536)
def _is_wordy_cue(word: str) -> bool:
    return any(phrase.kind in _WORDY_KINDS for phrase in phrases_with(word))


@lru_cache(maxsize=65536)
def _weight(word: str) -> int:
    """A digit or a number word weighs 1 and a street word 2, so an address or three digits are enough."""
    if word.isdecimal():
        return len(word)
    if compiled(r"\d").search(word):
        return 1 if compiled(_TIME_OR_RANK).fullmatch(word) else _ENOUGH
    if len(word) > 15 or word.removesuffix("com").endswith(tuple(PROVIDERS)) or _is_wordy_cue(word):
        return _ENOUGH
    if word in street_words.ANCHORS or word.endswith(street_words.ALL_ENDINGS):
        return 2
    return int(word in number_words())
