"""Plain text, one turn a line, with or without the time stamps and senders of chat apps, IRC and captions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from anonymizer.formats.rules import TURN, Read, Rule
from anonymizer.formats.shapes import Belongs
from anonymizer.formats.source import Codec, Notes, Record, TextSource
from anonymizer.formats.vocabulary import PARTY

_MARKS = "[\u200e\u200f\u202a-\u202e]*"
_DATE = r"\d{1,4}[./-]\s?\d{1,2}[./-]\s?\d{1,4}\.?"
_HALF_DAY = r"(?:[AaPp]\.?\s?[Mm]\.?|上午|下午|午前|午後|오전|오후|ص|م|vorm\.|nachm\.|Uhr)"
_TIME = rf"(?:{_HALF_DAY}\s?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_HALF_DAY})?"
_WHEN = rf"(?:{_DATE}[,،]?(?:\s(?:à|às|um))?[\sT]{_TIME}|{_TIME},?\s{_DATE})"
#: What IRC clients put before the nick of someone who joins or leaves.
_EVENT = r"(?:\*\*\*|-!-|===|-->|<--)\s"
_STAMP = re.compile(
    rf"{_MARKS}(?:[\[(](?:{_WHEN}|{_TIME})[\])]\s|{_WHEN}\s(?:[-–]\s)?|{_TIME}\s{{1,2}}(?=<|{_EVENT})"
    rf"|(?![^\t]{{0,20}}\d:\d\d:){_TIME}\t(?=\D.{{0,49}}\t))"
    rf"{_MARKS}(?:~\s)?"
)
_CUE_NUMBER = r"[\da-f/-]{1,60}[\r\n]+"
_CUE_TIMES = r"[\d:]{5,9}[.,]\d{3} --> [\d:]{5,9}[.,]\d{3}(?: (?:line|position|size|align):[\w%.,-]+)*"
#: What stands between the turns of a call's WebVTT or SubRip transcript.
_CUE = re.compile(rf"WEBVTT\s*|(?:{_CUE_NUMBER})?{_CUE_TIMES}\s*")
_SENDER = re.compile(
    rf"<[ @+%]?([^\s<>]{{1,40}})>\s|\s?{_EVENT}(?!(?i:mode|topic|you)\b)([\w|^`-]{{2,40}})\s(?=[(\[a-z])"
    r'|([^\s:"“<][^:"“\n\t]{0,50}):(?:\s|$)|<v(?:\.[\w.]+)? ([^<>]{1,60})>|(?<=\t)([^\t]{1,50})\t'
)
_LINE = Rule(fields={"sender": PARTY, "text": TURN}, fixed_keys=True)
#: Mail and vCard files carry attachments as such lines.
_BASE64_LINE = re.compile(r" ?(?=.{0,80}[a-z])(?=.{0,80}[A-Z])[A-Za-z0-9+/]{60,}={0,2}")
_ATTACHMENT = Rule(fields={"sender": PARTY, "text": Rule(Read.BYTES)}, fixed_keys=True)
_MOST_PREFIXES = 10_000


@dataclass
class _Lines(Codec):
    #: Lines mostly begin "Name: ", so such a beginning is a sender even without a time stamp.
    senders: frozenset[str] = field(default=frozenset(), repr=False)
    droppable = True

    def _pieces(self, line: str) -> tuple[str, str, str, str, str]:
        """The time stamp, the sender, what follows the sender, the text, and the line's end."""
        if _CUE.fullmatch(line):
            return line, "", "", "", ""
        text = line.rstrip("\r\n")
        stamp = _STAMP.match(text)
        start = stamp.end() if stamp else 0
        sender = _SENDER.match(text, start)
        name = sender[sender.lastindex or 0] if sender else ""
        if not sender or not (sender[4] or name in self.senders or (stamp and len(name.split()) <= 5)):
            return text[:start], "", "", text[start:], line[len(text) :]
        name_start, name_end = sender.span(sender.lastindex or 0)
        return text[:name_start], name, text[name_end : sender.end()], text[sender.end() :], line[len(text) :]

    def decode(self, content: str) -> tuple[Any, Rule]:
        _, sender, _, text, _ = self._pieces(content)
        return {"sender": sender, "text": text}, _ATTACHMENT if _BASE64_LINE.fullmatch(text) else _LINE

    def encode(self, content: str, old: Any, new: Any, notes: Notes) -> str:
        if new is old:
            return content
        stamp, _, gap, _, end = self._pieces(content)
        return stamp + new["sender"] + gap + new["text"] + end


def _with_cues_joined(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """A cue's number goes with its times. Alone, it would be taken for the answer to the turn before it."""
    number, held = 0, ""
    for number, line in enumerate(lines, 1):
        if " --> " in line and _CUE.fullmatch(held + line):
            line = held + line
        elif held:
            yield number - 1, held
        held = line
    if held:
        yield number, held


class PlainText(TextSource):
    names_conversations = False

    def read(self) -> Iterator[Record]:
        self.codec = codec = _Lines()
        prefixes: Counter[str] = Counter()
        belongs, spoken = Belongs.NEARBY, 0
        for number, line in _with_cues_joined(self.lines()):
            if line.isspace() or _CUE.fullmatch(line):
                yield Belongs.ASIDE, number, line, len(line)
                continue
            spoken += 1
            if belongs is not Belongs.FILE:
                belongs = Belongs.FILE if spoken <= 20 and _STAMP.match(line) else Belongs.NEARBY
                sender = _SENDER.match(line)
                name = sender and (sender[1] or sender[3])
                if name and len(name.split()) <= 3 and (name in prefixes or len(prefixes) < _MOST_PREFIXES):
                    prefixes[name] += 1
            yield belongs, number, line, len(line)
        repeated = {name: count for name, count in prefixes.items() if count > 1}
        if sum(repeated.values()) > spoken / 2:
            codec.senders = frozenset(repeated)
