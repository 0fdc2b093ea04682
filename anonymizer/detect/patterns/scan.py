"""One message as the patterns see it: its plain form, its cues and the question it answers."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator

from anonymizer.detect.patterns.cues import Cue, asked_in, find_cues
from anonymizer.detect.patterns.outline import outline_of
from anonymizer.detect.vocabulary import FOLLOWERS, FUNCTION_WORDS, GAP_WORDS, PREPOSITIONS, RECORD, UNITS
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.notation.plain import LETTER, UNSPACED, compiled, plain, spaced
from anonymizer.records import CREDIT_CARD, Finding

_REACH = 60
_FAR_WORDS = 6
_SHORT_ANSWER_WORDS = 8
_COMMON_ZIPF = 4.5
_NOT_DIGITS = bytes(code for code in range(256) if not 48 <= code <= 57)
_SENTENCE_END = r"(?<=[^\W\d]{4})(?<!nr)[.!] |。"
_NEXT_WORD = rf" ?({LETTER}{{1,20}})"
_CURRENCY_BEFORE = r"(?:[$€£¥₹₽₺₦₩]|\b(?:usd|eur|gbp|inr|rs|rp|ksh|chf)\.?) ?\Z"
_AMOUNT_OR_YEAR = (
    r"\b(?:(?:charged|paid|spent|refunded|billed|owe)(?: me| us| you)? \d{1,5}|(?:since|in) (?:19|20)\d\d)\Z"
)
_UNIT_SIGN = r" ?(?:[%°元円人个個件块歳岁年원]|[$€£₽₺](?! ?\d))"
_AMOUNT = r"[+-]?(?:[1-9]\d{0,2}(?:[ .]\d{3})+|[1-9]\d*|0)(?:[.,-]\d+)?"
_SAID_AFTER = (
    r",? ?(?:(?:that|this|it)'?s|(?:that |this )?is|es|est|ist|e|это)"
    r" (?:my|mi|mon|ma|meine?|o meu|il mio|мо[йя]) (?:\w+ ){0,2}"
)


class Scan:
    __slots__ = (
        "asked",
        "cues",
        "digit_count",
        "findings",
        "kinds",
        "low",
        "outline",
        "question",
        "text",
        "words",
    )

    def __init__(self, text: str, question: str = "") -> None:
        self.text = text
        # The marks of a quoted mail would break an address that runs over several lines.
        self.low = low = plain(text).replace("\n>", "\n ")
        words_only = spaced(low)
        self.words = words_only.split()
        self.outline = outline_of(self.words).lower()
        self.digit_count = len(low.encode("ascii", "ignore").translate(None, _NOT_DIGITS))
        self.cues = find_cues(low, words_only, self.words)
        self.question = question
        self.asked = asked_in(question) if question else ()
        #: Every kind that is cued or asked for.
        self.kinds = {cue.kind for cue in self.cues}.union(self.asked) if self.cues else set(self.asked)
        self.findings: list[Finding] = []

    def take(self, findings: Iterable[Finding]) -> None:
        if found := list(findings):
            self.findings += found
            self.hide(finding[:2] for finding in found)

    def hide(self, spans: Iterable[tuple[int, int]]) -> None:
        """Blank spans that one pattern has dealt with, so that no later one reads into them."""
        pieces: list[str] = []
        position = 0
        for start, end in sorted(spans):
            start = max(start, position)
            if end > start:
                pieces += self.low[position:start], "\0" * (end - start)
                position = end
        self.low = "".join(pieces) + self.low[position:]

    def before(self, pattern: str, position: int, reach: int) -> re.Match[str] | None:
        """Search the few characters before a position, so that the cost does not grow with the text."""
        return compiled(pattern).search(self.low, max(0, position - reach), position)

    def cues_of(self, kinds: Container[str]) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind in kinds]

    def cues_before(self, position: int) -> list[Cue]:
        """The last few cues that start before a position, nearest first."""
        index = bisect_left(self.cues, (position,))
        return self.cues[max(0, index - 3) : index][::-1]

    def announced(self, start: int, end: int) -> Iterator[tuple[str, bool]]:
        """The kinds said of a span, likeliest first, and for each whether only filler words lie between."""
        for cue in self.cues_before(start):
            if start - cue.end > _REACH:
                break
            gap = self.low[cue.end : start]
            words = spaced(gap).split()
            if len(words) > _FAR_WORDS or compiled(_SENTENCE_END).search(self.low, cue.end, start):
                break
            is_close = GAP_WORDS.issuperset(words) and len(compiled(f"[{UNSPACED}]").findall(gap)) < 4
            if cue.kind in (RECORD, CREDIT_CARD) and words and words[-1] in PREPOSITIONS:
                is_close = is_close and ("end" in gap or "termina" in gap)
            yield cue.kind, is_close
        index = bisect_left(self.cues, (start,))
        for cue in self.cues[index : index + 1]:
            if (cue.start == end + 1 and self.low.startswith(FOLLOWERS, cue.start)) or (
                0 <= cue.start - end < _REACH and compiled(_SAID_AFTER).fullmatch(self.low, end, cue.start)
            ):
                yield cue.kind, True
        for kind in self.asked:
            yield kind, len(self.words) <= _SHORT_ANSWER_WORDS or self._opens_message(start)

    def _opens_message(self, start: int) -> bool:
        return start < _REACH and GAP_WORDS.issuperset(spaced(self.low[:start]).split())

    def is_announced(self, start: int, end: int, kinds: Container[str], closely: bool = False) -> bool:
        return any(kind in kinds and (close or not closely) for kind, close in self.announced(start, end))


def is_quantity(low: str, start: int, end: int) -> bool:
    """Whether the number at `low[start:end]` has a currency or a unit, or counts something."""
    if compiled(_UNIT_SIGN).match(low, end) or compiled(_CURRENCY_BEFORE).search(
        low, max(0, start - 5), start
    ):
        return True
    following = compiled(_NEXT_WORD).match(low, end)
    if not following or not compiled(_AMOUNT).fullmatch(low, start, end):
        return False
    word = following[1]
    if word in ("am", "pm", "mi", "k", "g", "h"):  # Words or letters too, after a long number.
        return end - start < 6
    is_plural = len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" and word not in FUNCTION_WORDS
    return word in UNITS or (
        is_plural and end - start < 6 and low[start:end].isdigit() and low[end - 1] in "05"
    )


def is_amount_or_year(low: str, end: int) -> bool:
    """Whether the words before a short number say so, whatever was asked: "I paid 4999 in 2023"."""
    return bool(compiled(_AMOUNT_OR_YEAR).search(low, max(0, end - 20), end))


def frequency(word: str) -> float:
    """A word's highest Zipf frequency in any language: 3 is once in a million words, 6 once in a thousand."""
    stats = shipped_lexicon().stats(word.lower())
    return max(stats.english, stats.foreign)


def is_common_word(word: str) -> bool:
    """Whether a word is frequent in some language, and so more likely meant as a word than as a value."""
    return plain(word) in FUNCTION_WORDS or frequency(word) >= _COMMON_ZIPF
