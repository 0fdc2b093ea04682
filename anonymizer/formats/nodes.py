"""The places in a record where results go. Each renders its new value, or the old object if none changed."""

import datetime
import re
import uuid
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from typing import Any, Protocol

from anonymizer.formats import jsontext
from anonymizer.formats.escapes import Unescaped
from anonymizer.formats.sheet import Sheet
from anonymizer.records import ID, Replacement
from anonymizer.text import moved_span, splice

_UTF_16 = "utf-16-le", "surrogatepass"


class Node(Protocol):
    def render(self, sheet: Sheet) -> Any: ...


@dataclass(slots=True, repr=False)
class Text:
    text: str
    index: int
    field: str
    view: Unescaped | None = None

    def edits(self, sheet: Sheet) -> Sequence[Replacement]:
        replacements = sheet.results[self.index].replacements
        return [self.view.back(each) for each in replacements] if self.view else replacements

    def render(self, sheet: Sheet) -> str:
        result = sheet.results[self.index]
        if not result.replacements:
            return self.text
        for replacement in result.replacements:
            sheet.counts[replacement.label, self.field] += 1
        return splice(self.text, self.edits(sheet)) if self.view else result.text


@dataclass(slots=True, repr=False)
class Embedded:
    """JSON inside a string, from `start` on."""

    text: str
    start: int
    value: Any
    node: Node | None
    _edits: Sequence[Replacement] | None = None

    def edits(self, sheet: Sheet) -> Sequence[Replacement]:
        if self._edits is None:
            new = self.node.render(sheet) if self.node else self.value
            self._edits = () if new is self.value else jsontext.edits(self.text, self.value, new, self.start)
        return self._edits

    def render(self, sheet: Sheet) -> str:
        edits = self.edits(sheet)
        return splice(self.text, edits) if edits else self.text


@dataclass(slots=True, repr=False)
class Pseudonym:
    value: Any
    field: str

    def render(self, sheet: Sheet) -> Any:
        sheet.counts[ID, self.field] += 1
        return self.value


@dataclass(slots=True, repr=False)
class Reference:
    """An opaque id, which stays unless it is that of one of the conversation's users."""

    text: str
    #: What becomes of it otherwise, if it may be a phone number or the like.
    node: Node | None = None

    def render(self, sheet: Sheet) -> str:
        return sheet.pseudonyms.get(self.text) or (self.node.render(sheet) if self.node else self.text)


@dataclass(slots=True, repr=False)
class Unreadable:
    """An image or other bytes, which cannot be scanned and so are left out."""

    rest: Any
    node: Node | None = None

    def render(self, sheet: Sheet) -> Any:
        sheet.unreadable += 1
        return self.node.render(sheet) if self.node else self.rest


@dataclass(slots=True, repr=False)
class Converted:
    """A value that was scanned in another form, `shown`; `restore` gives a changed one its type back."""

    value: Any
    shown: Any
    node: Node
    restore: Callable[[Any, Any], Any]

    def render(self, sheet: Sheet) -> Any:
        new = self.node.render(sheet)
        is_same = new is self.shown or (isinstance(new, str) and new == self.shown)
        return self.value if is_same else self.restore(self.value, new)


def typed_like(model: Any, text: str) -> Any:
    """`text` as a number or date if `model` is one; a placeholder or mask stays text."""
    if isinstance(model, float | Decimal) and re.fullmatch(r"-?[0-9]+\.[0-9]+", text):
        return type(model)(text)
    if isinstance(model, int | float | Decimal) and re.fullmatch(r"[-+]?[0-9][0-9 ().-]*", text):
        return type(model)(int(re.sub(r"(?!^-)\D", "", text)))
    if isinstance(model, uuid.UUID) and re.fullmatch(r"[0-9a-f-]{36}", text):
        return uuid.UUID(text)
    if isinstance(model, datetime.date) and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        day = datetime.date.fromisoformat(text)
        return model.replace(year=day.year, month=day.month, day=day.day)
    return text


@dataclass(slots=True, repr=False)
class Container:
    """A dict or list, with the nodes of its values and of its keys."""

    value: Any
    children: list[tuple[Any, Node]]
    keys: Sequence[tuple[Any, Node]] = ()

    def render(self, sheet: Sheet) -> Any:
        old = new = self.value
        for place, node in self.children:
            item = node.render(sheet)
            if item is not old[place]:
                if new is old:
                    new = old.copy()
                new[place] = item
        if self.keys and (
            names := {key: name for key, node in self.keys if (name := node.render(sheet)) != key}
        ):
            sheet.private_keys.update(map(str, names))
            renamed: dict[Any, Any] = {}
            for key, item in new.items():
                renamed[jsontext.unused(names.get(key, key), renamed)] = item
            return renamed
        return new


@dataclass(slots=True, repr=False)
class Span:
    """An entity whose `start` and `end` point into `anchor`."""

    entity: dict[str, Any]
    node: Node | None
    anchor: Text | Embedded

    def render(self, sheet: Sheet) -> Any:
        old = self.entity
        new = self.node.render(sheet) if self.node else old
        edits = self.anchor.edits(sheet)
        if not edits:
            return new
        span = int(old["start"]), int(old["end"])
        start, end = moved_span(*span, edits)
        before, after = self.anchor.text[slice(*span)], splice(self.anchor.text, edits)[start:end]
        copies = {key: after for key in ("value", "text") if old.get(key) == before != after}
        return {**new, **copies, "start": type(old["start"])(start), "end": type(old["end"])(end)}


@dataclass(slots=True, repr=False)
class TelegramSpan(Span):
    """An entity whose `offset` and `length` count UTF-16 units."""

    def render(self, sheet: Sheet) -> Any:
        new = self.node.render(sheet) if self.node else self.entity
        if not (edits := self.anchor.edits(sheet)):
            return new
        offset, length = int(self.entity["offset"]), int(self.entity["length"])
        before, after = self.anchor.text.encode(*_UTF_16), splice(self.anchor.text, edits)
        start, end = (len(before[: 2 * at].decode(*_UTF_16)) for at in (offset, offset + length))
        start, end = (len(after[:at].encode(*_UTF_16)) // 2 for at in moved_span(start, end, edits))
        return {**new, "offset": start, "length": end - start}


@dataclass(slots=True, repr=False)
class Tokens:
    """Offsets of the words in `anchor`. Old ones would give away the number and length of a name's parts."""

    pairs: Sequence[Sequence[int]]
    anchor: Text | Embedded

    def render(self, sheet: Sheet) -> Any:
        edits = self.anchor.edits(sheet)
        if not edits:
            return self.pairs
        text = splice(self.anchor.text, edits)
        spans = dict.fromkeys(_moved_spans(self.pairs, edits))
        words = re.compile(r"\S+")
        tokens = dict.fromkeys(word.span() for span in spans for word in words.finditer(text, *span))
        return [list(token) for token in tokens]


def _moved_spans(pairs: Sequence[Sequence[int]], edits: Sequence[Replacement]) -> Iterator[tuple[int, int]]:
    """`moved_span` for many spans, without going through all the edits for each."""
    ends = [edit.end for edit in edits]
    shifts = [0, *accumulate(len(edit.surrogate) - (edit.end - edit.start) for edit in edits)]
    for start, end in pairs:
        first = bisect_right(ends, start)
        moved = moved_span(int(start), int(end), edits[first : bisect_right(ends, end) + 1])
        yield moved[0] + shifts[first], moved[1] + shifts[first]
