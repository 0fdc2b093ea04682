"""Reads any supported log into memory, for work that needs its text and writes no copy of it."""

from pathlib import Path
from typing import Any

from anonymizer.formats.opening import open_source
from anonymizer.formats.rules import BrokenRecord
from anonymizer.formats.shapes import Belongs
from anonymizer.formats.source import ReadOptions
from anonymizer.formats.walker import Walker
from anonymizer.keys import Key
from anonymizer.records import Transcript


def read_transcripts(path: str | Path, options: ReadOptions | None = None) -> list[Transcript]:
    """The conversations of a log in order of first appearance. `Message.turn` marks what was said."""
    options = options or ReadOptions()
    conversations: dict[Any, list[tuple[int, Any]]] = {}
    with open_source(str(path), options) as source:
        for belongs, line, content, _ in source.read():
            if belongs is not Belongs.ASIDE:
                conversations.setdefault(line if belongs is Belongs.ALONE else belongs, []).append(
                    (line, content)
                )
    transcripts = []
    for name, records in conversations.items():
        walker = Walker(Key(b""), options.overrides)
        for line, content in records:
            try:
                walker.walk(*source.codec.decode(content))
            except BrokenRecord as error:
                source.reject(line, str(error))
        transcripts.append(Transcript(walker.sheet.messages, name if isinstance(name, str) else None))
    return transcripts
