"""One JSON document, read whole. If it holds several conversations, each is rewritten on its own."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO, Any

from anonymizer.errors import AnonymizerError
from anonymizer.formats import jsontext, meta_export
from anonymizer.formats.rules import BrokenRecord, Rule
from anonymizer.formats.shapes import Belongs, conversation_of
from anonymizer.formats.source import Codec, Record, Rewritten, TextSource
from anonymizer.formats.vocabulary import rule_of_table
from anonymizer.text import splice

_Path = tuple[Any, ...]
_DEEPEST_LIST = 3


@dataclass
class _Values(Codec):
    table: str

    def decode(self, content: Any) -> tuple[Any, Rule]:
        return content, rule_of_table(self.table, False)


class JsonDocument(TextSource):
    unit = "record"

    def read(self) -> Iterator[Record]:
        self.codec = _Values(PurePath(self.name).name.partition(".")[0])
        text = self.text()
        readable = meta_export.readable(text)
        self._text, self._is_meta_export = readable or text, readable is not None
        try:
            self._root = jsontext.parse(self._text) if self._text.strip() else None
        except json.JSONDecodeError as error:
            raise AnonymizerError(f"{self.name}, line {error.lineno}: {jsontext.complaint(error)}") from None
        except BrokenRecord as error:
            raise AnonymizerError(f"{self.name}: {error}") from None
        self._lists = [()] if isinstance(self._root, list) else list(self._lists_to_split(self._root, ()))
        self._frame = self._root
        for path in self._lists:
            self._frame = _with(self._frame, path, [])
        items = [item for path in self._lists for item in _at(self._root, path)]
        size = len(self._text) // (len(items) or 1)
        frame_belongs = conversation_of(self._frame, self.options.overrides)
        yield Belongs.ASIDE if self._lists else frame_belongs, 0, self._frame, 0 if items else size
        for number, item in enumerate(items, 1):
            yield conversation_of(item, self.options.overrides), number, item, size

    def _lists_to_split(self, value: Any, path: _Path) -> Iterator[_Path]:
        """The lists whose items belong to different conversations."""
        if isinstance(value, dict) and len(path) < _DEEPEST_LIST:
            if not isinstance(conversation_of(value, self.options.overrides), str):
                for key, item in value.items():
                    yield from self._lists_to_split(item, (*path, key))
        elif isinstance(value, list):
            owners = [
                conversation_of(item, self.options.overrides) for item in value if isinstance(item, dict)
            ]
            if len({owner for owner in owners if isinstance(owner, str)}) + owners.count(Belongs.ALONE) > 1:
                yield path

    def write(self, records: Iterator[Rewritten], output: IO[bytes]) -> None:
        values = (value for _, value in records)
        new = next(values)
        if new is None:
            new = self._frame
        for path in self._lists:
            items = zip(_at(self._root, path), values, strict=False)
            rewritten = [old if value is None else value for old, value in items]
            new = _with(new, _renamed(path, self._frame, new), rewritten)
        edits = () if new is self._root else jsontext.edits(self._text, self._root, new)
        text = splice(self._text, edits)
        self.write_text([meta_export.as_exported(text) if self._is_meta_export else text], output)


def _at(value: Any, path: _Path) -> Any:
    for key in path:
        value = value[key]
    return value


def _with(value: Any, path: _Path, item: Any) -> Any:
    return {**value, path[0]: _with(value[path[0]], path[1:], item)} if path else item


def _renamed(path: _Path, old: Any, new: Any) -> _Path:
    """`path` in `new`, whose keys may have been rewritten."""
    if not path:
        return ()
    key = list(new)[list(old).index(path[0])]
    return (key, *_renamed(path[1:], old[path[0]], new[key]))
