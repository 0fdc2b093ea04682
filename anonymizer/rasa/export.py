"""Appending anonymized turns to a JSON Lines file that several processes share."""

import mmap
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import orjson

from anonymizer.errors import AnonymizerError
from anonymizer.formats.pseudonyms import pseudonym
from anonymizer.keys import Key
from anonymizer.rasa.replay import Turn

FORMAT_VERSION = 1
_ROW_START = b'{"version":'


def append_turns(path: Path, sender_id: str, turns: Sequence[Turn], key: Key) -> None:
    """Write the turns that the file lacks. It is the only record of that, so a crash cannot mislead it."""
    import fcntl  # POSIX only, and the other actions must load on Windows too

    conversation_id = pseudonym(key, sender_id)
    rows = list(_rows(conversation_id, turns, key))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            written = _written_turns(file, conversation_id) if file.seek(0, os.SEEK_END) else set()
            file.write(b"".join(orjson.dumps(row) + b"\n" for row in rows if row["turn_id"] not in written))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise AnonymizerError(f"Cannot write {path}: {error.strerror}. Choose another export file.") from None


def _rows(conversation_id: str, turns: Sequence[Turn], key: Key) -> Iterator[dict[str, Any]]:
    repeats: Counter[tuple] = Counter()
    for event, text in turns:
        # Not the turn's position: an action sees only the current session.
        identity = (event["event"], event.get("timestamp"), event["text"])
        repeats[identity] += 1
        yield {
            "version": FORMAT_VERSION,
            "conversation_id": conversation_id,
            "turn_id": key.digest("turn", conversation_id, *identity, repeats[identity])[:12].hex(),
            "timestamp": event.get("timestamp"),
            "speaker": event["event"],
            "text": text.encode("utf-8", "replace").decode(),  # half an emoji is not valid JSON text
        }


def _written_turns(file: IO[bytes], conversation_id: str) -> set[str]:
    """The conversation's turn ids in the file. Removes a last row that a crash cut short."""
    # Quotes inside a JSON string are escaped, so no chat text can match this.
    marker = b'"conversation_id":' + orjson.dumps(conversation_id) + b',"turn_id":"'
    written = set()
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if not _ROW_START.startswith(content[: len(_ROW_START)]):
            raise AnonymizerError(f"{file.name} is not an export file. Choose a new or empty file.")
        end = content.rfind(b"\n") + 1
        cut_short = end < len(content)
        position = 0
        while (found := content.find(marker, position, end)) >= 0:
            position = content.find(b'"', found + len(marker))
            written.add(content[found + len(marker) : position].decode())
    if cut_short:
        file.truncate(end)
    return written
