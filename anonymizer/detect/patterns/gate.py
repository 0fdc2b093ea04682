"""A cheap test that spares most messages the patterns altogether."""

from functools import lru_cache

from anonymizer.detect.patterns.codes import CODE_KINDS
from anonymizer.detect.patterns.cues import LONGEST_QUESTION, phrases_with
from anonymizer.detect.patterns.outline import STREET, outline_of
from anonymizer.detect.vocabulary import DELIVERY, DOT, HOME, PLATFORM, SEED, TOKEN
from anonymizer.notation.plain import UNSPACED, compiled, plain, spaced
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, PASSWORD, USERNAME

# Values of these kinds can be plain words, and those of the next can have a single digit.
_WORDY_KINDS = frozenset((ADDRESS, DATE_OF_BIRTH, DOT, HOME, PASSWORD, PLATFORM, SEED, TOKEN, USERNAME))
_KINDS_WITH_DIGIT = _WORDY_KINDS | CODE_KINDS | {DELIVERY}
_SIGNS = (
    rf"[@\\_#%=/|\[({{<.:\-A-Z{UNSPACED}](?<!\.(?![a-z]))(?<![A-Z](?![A-Z]{{5}}))(?<!:(?!:))(?<!-(?!at-|---))"
)
_CLOCK = r"(?<![\w:])\d\d?:\d\d(?![\d:])"
_VALUE = f"[dn].?[dn].?[dn]|{STREET}|[dn].{{0,8}}u.?d|u.?dd"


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
    return words_only, outline_of(words_only.split())


def _announces(words_only: str, kinds: frozenset[str]) -> bool:
    for phrases in filter(None, map(phrases_with, words_only.split())):
        for phrase in phrases:
            if phrase.kind in kinds and phrase.words in words_only:
                return True
    return False
