"""Rasa events in memory, for the adapters."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

from anonymizer.errors import AnonymizerError
from anonymizer.formats.nodes import Node
from anonymizer.formats.pseudonyms import pseudonym
from anonymizer.formats.rules import BrokenRecord
from anonymizer.formats.shapes import id_text
from anonymizer.formats.walker import Walker
from anonymizer.keys import Key
from anonymizer.records import Message, Result

Event = dict[str, Any]


def event_messages(events: Sequence[Event]) -> list[Message]:
    """Every string and telling number of the events. Turns have the speaker "user" or "bot"."""
    walker = Walker(Key(b""))
    _walk(walker, events)
    return walker.sheet.messages


def rewrite_events(
    events: Sequence[Event], rewrite: Callable[[list[Message]], Sequence[Result]], key: Key
) -> list[Event]:
    """Copies of one conversation's events with new texts and offsets, and a pseudonym as `sender_id`."""
    walker = Walker(key)
    walked = _walk(walker, events)
    walker.sheet.receive(rewrite(walker.sheet.messages))
    return copy.deepcopy([walker.render(event, node) for event, node in zip(events, walked, strict=True)])


def sender_pseudonym(key: Key, sender_id: object) -> str:
    """What `rewrite_events` and the batch command write for this sender."""
    return pseudonym(key, id_text(sender_id))


def _walk(walker: Walker, events: Sequence[Event]) -> list[Node | None]:
    try:
        return [walker.walk(event) for event in events]
    except BrokenRecord as error:
        raise AnonymizerError(f"A Rasa event cannot be read: {error}") from None
