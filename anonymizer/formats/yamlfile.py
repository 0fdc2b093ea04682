"""YAML, such as Rasa's NLU data and stories. Changed scalars and comments are spliced into the original."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from ruamel.yaml import YAML, YAMLError, events

from anonymizer.formats import annotations, jsontext
from anonymizer.formats.scalars import EXACT_DEGREES
from anonymizer.formats.shapes import Belongs
from anonymizer.formats.source import Record, Rewritten, TextSource
from anonymizer.records import ID, Replacement
from anonymizer.text import splice

_COMMENT = re.compile(r"(?<!\S)#[ \t]*([^\r\n]+)")
_LINE_END = re.compile(r"[\r\n\x85\u2028\u2029]")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_BLOCK_LINE = re.compile(r"(?:- +)?(\S(?:[^\r\n]*\S)?)")
_STORY_OF_SENDER = re.compile(r"(\S+?)(, story \d+)|(\S*(?:@|\d\d|-\d)\S*)")
_SAFE_PLAIN = re.compile(r"\+?\w[\w .@+'/=?&%()-]*(?<! )")
_NOT_TEXT = re.compile(r"(?i)[-+]?[\d._]+|null|~|true|false|yes|no|on|off|y|n")


@dataclass(repr=False)
class _Scalar:
    """A piece of text in the file. `style` is YAML's, or "#" for text that is written as it is."""

    start: int
    end: int
    text: str
    style: str | None
    #: As the walker sees it: see `_shown`.
    shown: Any = None


class YamlFile(TextSource):
    names_conversations = False

    def read(self) -> Iterator[Record]:
        self._text = self.text()
        self._scalars: list[tuple[int, int]] = []
        try:
            stream = iter(YAML(typ="safe", pure=True).parse(self._text))
            self._documents = [
                self._node(next(stream), stream, ())
                for event in stream
                if isinstance(event, events.DocumentStartEvent)
            ]
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise self.error(
                mark.line + 1 if mark else 1,
                "not valid YAML. Look for a tab, wrong indentation or an open quote.",
            ) from None
        self._documents.append(list(self._comments()))
        self._shown = _shown(self._documents)
        yield Belongs.FILE, 1, self._shown, len(self._text)

    def _node(self, event: Any, stream: Iterator[Any], path: tuple[str, ...]) -> Any:
        """A `_Scalar`, a list, or a tuple of pairs. An alias is None: its anchor is rewritten."""
        if len(path) > jsontext.MAX_DEPTH:
            raise self.error(event.start_mark.line + 1, jsontext.TOO_DEEP)
        if isinstance(event, events.ScalarEvent):
            return self._scalar(event, path)
        if isinstance(event, events.AliasEvent):
            return None
        items = []
        for inner in stream:
            if isinstance(inner, events.CollectionEndEvent):
                break
            if isinstance(event, events.SequenceStartEvent):
                items.append(self._node(inner, stream, (*path, "-")))
                continue
            if not isinstance(inner, events.ScalarEvent):
                raise self.error(inner.start_mark.line + 1, "a key that is not plain text. Quote it.")
            key = self._piece(inner)
            items.append((key, self._node(next(stream), stream, (*path, key.text))))
        return items if isinstance(event, events.SequenceStartEvent) else tuple(items)

    def _piece(self, event: Any) -> _Scalar:
        end = event.end_mark.index
        start = min(_PROPERTIES.match(self._text, event.start_mark.index).end(), end)  # type: ignore[union-attr]
        if event.style in ("|", ">"):  # The line of the indicator may hold a comment.
            start = line_end.end() if (line_end := _LINE_END.search(self._text, start, end)) else end
        self._scalars.append((start, end))
        return _Scalar(start, end, event.value, event.style or None, event.value)

    def _scalar(self, event: Any, path: tuple[str, ...]) -> Any:
        whole = self._piece(event)
        pieces = [whole]
        if whole.style in ("|", ">"):
            pieces = self._block(whole, by_line=path[-1:] == ("examples",))
        for piece in pieces:
            if ("examples" in path[-3:] and path[-1] in ("examples", "text")) or path[-1:] == ("user",):
                parse_data = annotations.to_parse_data(piece.text)
                piece.shown = parse_data if parse_data["entities"] else piece.text
            elif path[-1:] == ("story",) and (title := _STORY_OF_SENDER.fullmatch(piece.text)):
                piece.shown = {"sender_id": title[1] or title[3]}
            elif piece.style is None and re.fullmatch(r"[1-9]\d{0,18}", piece.text):
                piece.shown = int(piece.text)
            elif piece.style is None and piece.text.lower() in ("null", "~", "true", "false"):
                piece.shown = None
        return pieces[0] if len(pieces) == 1 else pieces

    def _block(self, whole: _Scalar, by_line: bool) -> list[_Scalar]:
        body = self._text[whole.start : whole.end]
        spans = [line.span(1) for line in _BLOCK_LINE.finditer(body)]
        if spans and not by_line:
            spans = [(len(body) - len(body.lstrip()), spans[-1][1])]
        return [_Scalar(whole.start + a, whole.start + b, body[a:b], "#", body[a:b]) for a, b in spans]

    def _comments(self) -> Iterator[_Scalar]:
        position = 0
        for start, end in [*self._scalars, (len(self._text), 0)]:
            for comment in _COMMENT.finditer(self._text, position, max(start, position)):
                yield _Scalar(*comment.span(1), comment[1], "#", comment[1])
            position = max(end, position)

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        [(_, new)] = records
        edits = sorted(_edits(self._documents, new or self._shown), key=lambda edit: edit.start)
        self.write_text([splice(self._text, edits)], output)


def _shown(node: Any) -> Any:
    if isinstance(node, tuple):
        return jsontext.with_repeats((key.text, _shown(value)) for key, value in node)
    return [_shown(item) for item in node] if isinstance(node, list) else node and node.shown


def _edits(node: Any, new: Any) -> Iterator[Replacement]:
    if isinstance(node, tuple):
        for (key, value), (new_key, new_value) in zip(node, new.items(), strict=True):
            yield from _edits(key, jsontext.bare_key(new_key))
            yield from _edits(value, new_value)
    elif isinstance(node, list):
        for item, new_item in zip(node, new, strict=True):
            yield from _edits(item, new_item)
    elif node is not None and new != node.shown:
        yield Replacement(node.start, node.end, ID, _written(node, new), 1.0)


def _written(scalar: _Scalar, new: Any) -> str:
    if isinstance(new, dict) and "sender_id" in new:
        new = scalar.text.replace(scalar.shown["sender_id"], new["sender_id"], 1)
    elif isinstance(new, dict):
        new = annotations.from_parse_data(scalar.text, new)
    if scalar.style == "#" or isinstance(new, int):
        return str(new)
    if scalar.style is None and EXACT_DEGREES.fullmatch(scalar.text) and EXACT_DEGREES.fullmatch(new):
        return new
    if scalar.style is None and _SAFE_PLAIN.fullmatch(new) and not _NOT_TEXT.fullmatch(new):
        return new
    if scalar.style == "'" and new.isprintable():
        return "'" + new.replace("'", "''") + "'"
    return json.dumps(new, ensure_ascii=not new.replace("\n", "").isprintable())
