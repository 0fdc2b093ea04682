"""How a leak is counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from anonymizer.records import PERSON, Finding

#: Words under these labels may or may not be names, so they are neither leaks nor false alarms.
UNSCORED = frozenset(
    ("MAYBE_PERSON", "PET", "USERNAME", "HASHTAG", "EMAIL", "URL", "ADDRESS", "ID", "PASSWORD")
)
_IDEOGRAPH = r"\p{Han}\p{Hiragana}\p{Katakana}"
_WORD = regex.compile(rf"(?V1)[{_IDEOGRAPH}]|[[\p{{L}}\p{{M}}]--[{_IDEOGRAPH}]]{{2,}}")
_WORD_OR_NUMBER = regex.compile(rf"{_WORD.pattern}|\d+")


@dataclass
class Tally:
    """Words of one label, over any number of messages."""

    label: str = PERSON
    words: int = 0
    leaked: int = 0
    other_words: int = 0
    false_alarms: int = 0

    def add(self, text: str, gold: Sequence[Finding], replaced: Iterable[Finding]) -> int:
        """Count one message and return how many words it leaks. Any label's replacement stops a leak."""
        truth = _mask(text, (span for span in gold if span.label == self.label))
        unscored = _mask(text, (span for span in gold if span.label in UNSCORED))
        replaced = list(replaced)
        covered = _mask(text, replaced)
        alarmed = _mask(text, (span for span in replaced if span.label == self.label))
        leaked_before = self.leaked
        for word in (_WORD if self.label == PERSON else _WORD_OR_NUMBER).finditer(text):
            start, end = word.span()
            if any(truth[start:end]):
                self.words += 1
                self.leaked += any(truth[n] and not covered[n] for n in range(start, end))
            elif not any(unscored[start:end]):
                self.other_words += 1
                self.false_alarms += any(alarmed[start:end])
        return self.leaked - leaked_before

    @property
    def leak_rate(self) -> float | None:
        return self.leaked / self.words if self.words else None

    @property
    def false_alarms_per_1000(self) -> float | None:
        return 1000 * self.false_alarms / self.other_words if self.other_words else None


def _mask(text: str, spans: Iterable[Finding]) -> bytearray:
    mask = bytearray(len(text))
    for span in spans:
        mask[span.start : span.end] = b"\x01" * (span.end - span.start)
    return mask
