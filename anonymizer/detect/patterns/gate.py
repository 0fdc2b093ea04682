"""A cheap test that spares most messages the patterns altogether."""

from functools import lru_cache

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
    has_enough, has_cue = _read(text)
    if has_enough or has_cue or compiled(_SIGNS).search(text):
        return True
    if not question.isascii() and compiled(f"[{UNSPACED}]").search(question):
        return True
    return bool(question) and _read(question[-LONGEST_QUESTION:])[1]


@lru_cache(maxsize=8)  # A question is mostly the text before.
def _read(text: str) -> tuple[bool, bool]:
    """Whether its words weigh enough, and whether they announce a value that needs no digits."""
    low = plain(text)
    words_only = spaced(compiled(_CLOCK).sub("0", low) if ":" in low else low)
    weight, has_cue = 0, False
    for word_weight, phrases in filter(None, map(_signs_of, words_only.split())):
        weight += word_weight
        has_cue = has_cue or any(map(words_only.__contains__, phrases))
    return weight >= _ENOUGH, has_cue


@lru_cache(maxsize=32768)
def _signs_of(word: str) -> tuple[int, list[str]] | None:
    weight, phrases = _weight(word), [each.words for each in phrases_with(word) if each.kind in _WORDY_KINDS]
    return (weight, phrases) if weight or phrases else None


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
