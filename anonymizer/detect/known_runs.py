"""Known names in scripts without spaces, which may start at any character."""

from collections.abc import Iterator

import regex

from anonymizer.detect.scanner import Scan
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.name_features import script_of
from anonymizer.records import PERSON, Finding

_RUN = regex.compile(r"[^\s・·]+")


class KnownRuns:
    def __init__(self, lexicon: Lexicon, least_chance: float) -> None:
        """A half of a name that is also a word needs `least_chance` from the tagger."""
        self._lexicon, self._least_chance = lexicon, least_chance
        self._by_start: dict[str, set[str]] = {}
        self._also_words: set[str] = set()

    def add(self, mention: str) -> None:
        for run in _RUN.findall(mention):
            # A Chinese or Japanese full name is later shortened to either of its halves.
            halves = (run[-2:], run[:2] if len(run) == 4 else "") if script_of(run) == "Han" else ()
            for name in filter(lambda each: len(each) > 1, (run, *halves)):
                if name != run and self._lexicon.stats(name).surely_word:
                    self._also_words.add(name)
                else:
                    self._by_start.setdefault(name[:2], set()).add(name)

    def find(self, scan: Scan) -> Iterator[Finding]:
        text = scan.view.text
        for at in range(len(text)):
            names = self._by_start.get(text[at : at + 2], ())
            yield from (Finding(at, at + len(name), PERSON) for name in names if text.startswith(name, at))
        if self._also_words and scan.chances is not None:
            supported = scan.chances[:, 0] >= self._least_chance
            for index, word in enumerate(scan.words):
                if word[:2] in self._also_words and supported[index : index + 2].any():
                    start = scan.spans()[index][0]
                    yield Finding(start, start + 2, PERSON)
