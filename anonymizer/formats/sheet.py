"""The messages that one conversation's records give the engine, and what comes back."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from anonymizer.detect.name_fields import unlabelled_names
from anonymizer.formats.pseudonyms import pseudonym
from anonymizer.formats.rules import BrokenRecord, Read, Rule
from anonymizer.keys import Key
from anonymizer.records import EMAIL, ID, PHONE, Message, Replacement, Result
from anonymizer.text import splice

MAX_CHARACTERS = 5_000_000
_DIGIT = re.compile(r"[0-9]")
_ID_IN_TEXT = re.compile(
    r"(?<=<[@#])[!&]?(?P<marked>[A-Z0-9]{8,20})(?=[>|])|[A-Za-z0-9][\w-]{4,}|(?<=/users/)\d+\b"
)
_FILE_ENDING = re.compile(r"(?:\.(?:json|xml|html|png|jpg))?")
_SHORTEST_NUMBER = 7  # a shorter one in the text is more likely a quantity than an id, unless it is in a path
SHORTEST_ID = 6  # a shorter one in a field of ids may well be a message's as well as a user's


class Sheet:
    """Collects messages, each repeated field value once, and then holds their results."""

    def __init__(self, key: Key) -> None:
        self.messages: list[Message] = []
        self.results: list[Result] = []
        #: Replacements written, by label and field.
        self.counts: Counter[tuple[str, str]] = Counter()
        #: Inline images and other bytes that were emptied.
        self.unreadable = 0
        #: Keys that were rewritten, and so must not be shown as field names.
        self.private_keys: set[str] = set()
        self.pseudonyms: dict[str, str] = {}
        self._key = key
        self._turns: dict[str, int] = {}
        self._fields: dict[tuple[str, str | None, bool], int] = {}

    def add(self, text: str, rule: Rule, speaker: str | None = None) -> int:
        """The index of the message for this text."""
        if len(text) > MAX_CHARACTERS:
            raise BrokenRecord(f"a text is longer than {MAX_CHARACTERS:,} characters. Split it.")
        index = len(self.messages)
        if rule.read is Read.TURN:
            self._turns[text] = index
            self.messages.append(Message(text, speaker))
            return index
        prose = rule.read is Read.PROSE
        if prose and not rule.label and text in self._turns:
            return self._turns[text]
        known = self._fields.setdefault((text, rule.label, prose), index)
        if known == index:
            self.messages.append(Message(text, None, rule.label, False, prose))
        if rule.any_word:
            self.messages[known].found = unlabelled_names(text)
        return known

    def pseudonym(self, identifier: str) -> str:
        if identifier not in self.pseudonyms:
            self.pseudonyms[identifier] = pseudonym(self._key, identifier)
        return self.pseudonyms[identifier]

    def receive(self, results: Sequence[Result]) -> None:
        self.results = list(results)
        # A copy of a turn, such as a tracker's latest message, reads as the turn does.
        for (text, label, prose), index in self._fields.items():
            if prose and not label and text in self._turns and results[self._turns[text]].replacements:
                self.results[index] = results[self._turns[text]]
        for index, message in enumerate(self.messages):
            if _DIGIT.search(message.text) and not message.label and (ids := self._ids_in(message.text)):
                self.results[index] = _with_ids(message.text, self.results[index], ids)

    def _ids_in(self, text: str) -> list[Replacement]:
        ids = []
        for match in _ID_IN_TEXT.finditer(text):
            group = "marked" if match["marked"] else 0
            token = match[group]
            if group or (
                token in self.pseudonyms
                and _DIGIT.search(token)
                and (
                    len(token) >= _SHORTEST_NUMBER or not token.isdigit() or _is_in_path(text, match.start())
                )
            ):
                ids.append(Replacement(*match.span(group), ID, self.pseudonym(token), 1.0))
        return ids


def _is_in_path(text: str, start: int) -> bool:
    return start > 1 and text[start - 1] == "/" and text[start - 2].isalpha()


def _with_ids(text: str, result: Result, ids: list[Replacement]) -> Result:
    """Ids in the text get their pseudonyms, unless they are part of something larger that was replaced."""
    found = result.replacements
    ends = [each.end for each in found]
    added, displaced = [], set()
    for mention in ids:
        overlapping = range(
            bisect_left(ends, mention.start + 1), min(bisect_left(ends, mention.end) + 1, len(ends))
        )
        rivals = [index for index in overlapping if found[index].start < mention.end]
        if all(
            found[index].label not in (PHONE, EMAIL)
            and not text[found[index].start : mention.start].strip("<@#!&")
            and _FILE_ENDING.fullmatch(text[mention.end : found[index].end])
            for index in rivals
        ):
            added.append(mention)
            displaced.update(rivals)
    merged = added + [each for index, each in enumerate(found) if index not in displaced]
    merged.sort(key=lambda each: each.start)
    return Result(splice(text, merged), merged, result.near_misses)
