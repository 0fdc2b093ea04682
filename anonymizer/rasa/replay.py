"""A tracker replayed as a live conversation.

An action server keeps no state that its other workers see. Surrogates are therefore fixed in the
order of the tracker's events: every call, on any worker, gives a person the surrogate of the first call.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from rasa_sdk import Tracker

from anonymizer.conversation import Conversation
from anonymizer.engine import Anonymizer
from anonymizer.formats.rasa import event_messages
from anonymizer.records import Message

Event = dict[str, Any]


class Turn(NamedTuple):
    """A `user` or `bot` event, and its anonymized text."""

    event: Event
    text: str


class Replay(NamedTuple):
    conversation: Conversation
    turns: list[Turn]


def replay(anonymizer: Anonymizer, tracker: Tracker, ignored_slots: Collection[str]) -> Replay:
    """`ignored_slots` hold surrogates, which must not be taken for more people."""
    conversation = Conversation(anonymizer, str(tracker.sender_id))
    events = [e for e in _events(tracker) if e.get("event") != "slot" or e.get("name") not in ignored_slots]
    steps = [[(event, message) for event in step for message in _messages(event)] for step in _steps(events)]
    steps = [step for step in steps if step]
    results = anonymizer.advance(
        [(conversation, [message for _, message in step]) for step in steps], hindsight=True
    )
    turns = [
        Turn(event, result.text)
        for step, step_results in zip(steps, results, strict=True)
        for (event, message), result in zip(step, step_results, strict=True)
        if message.turn
    ]
    return Replay(conversation, turns)


def _events(tracker: Tracker) -> list[Event]:
    """The tracker's events, and what it holds that no event gave it, such as a slot's initial value."""
    assigned = [(e.get("name"), e.get("value")) for e in tracker.events if e.get("event") == "slot"]
    initial = [
        {"event": "slot", "name": name, "value": value}
        for name, value in tracker.slots.items()
        if value is not None and (name, value) not in assigned
    ]
    latest = tracker.latest_message.get("text")
    if not latest or any(e.get("event") == "user" and e.get("text") == latest for e in tracker.events):
        return [*initial, *tracker.events]
    return [
        *initial,
        *tracker.events,
        {"event": "user", "text": latest, "parse_data": tracker.latest_message},
    ]


def _steps(events: list[Event]) -> Iterator[list[Event]]:
    """Cut wherever an earlier call's tracker may have ended, so that its steps begin ours."""
    step: list[Event] = []
    for event in events:
        if event.get("event") in ("action", "user", "bot"):
            yield step
            step = []
        step.append(event)
    yield step


def _messages(event: Event) -> list[Message]:
    """What was said, and the fields that say what they hold: slots, entities, metadata."""
    if event.get("event") not in ("user", "bot", "slot", "entities"):
        return []
    return [message for message in event_messages([event]) if message.turn or message.label]
