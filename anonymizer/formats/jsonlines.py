"""JSON Lines: one record a line, streamed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import orjson

from anonymizer.formats import jsontext
from anonymizer.formats.rules import BrokenRecord, Rule
from anonymizer.formats.shapes import Belongs, conversation_of
from anonymizer.formats.source import Codec, Notes, Record, TextSource
from anonymizer.formats.vocabulary import rule_of_table


def _parse(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:  # It refuses half an emoji and NaN, which real logs have.
        return jsontext.parse_line(line)


@dataclass
class _Lines(Codec):
    table: str
    droppable = True

    def decode(self, content: str) -> tuple[Any, Rule]:
        return jsontext.parse_line(content), rule_of_table(self.table, False)

    def encode(self, content: str, old: Any, new: Any, notes: Notes) -> str:
        return content if new is old else jsontext.patched(content, old, new)


class JsonLines(TextSource):
    def read(self) -> Iterator[Record]:
        overrides = self.options.overrides
        for number, line, value in self.values():
            yield (
                Belongs.ASIDE if value is None else conversation_of(value, overrides),
                number,
                line,
                len(line),
            )

    def values(self) -> Iterator[tuple[int, str, Any]]:
        """Each line's number, text and value. A blank line's value is None."""
        self.codec = _Lines(PurePath(self.name).name.partition(".")[0])
        for number, line in enumerate(self.lines(), 1):
            try:
                yield number, line, _parse(line)
            except json.JSONDecodeError as error:
                self.reject(number, jsontext.complaint(error))
            except BrokenRecord as error:
                self.reject(number, str(error))
