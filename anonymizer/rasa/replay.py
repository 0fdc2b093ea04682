"""A tracker replayed as a live conversation.

An action server keeps no state that its other workers see. Surrogates are therefore fixed in the
order of the tracker's events: every call, on any worker, gives a person the surrogate of the first call.
"""

from typing import NamedTuple

from rasa_sdk import Tracker

from anonymizer.conversation import Conversation
from anonymizer.engine import Anonymizer
from anonymizer.formats.rasa import Event, event_messages
from anonymizer.formats.walker import Walker
from anonymizer.keys import Key
from anonymizer.records import Message, Result


class Turn(NamedTuple):
    """A `user` or `bot` event, and its anonymized text."""

    event: Event
    text: str


class Replay(NamedTuple):
    conversation: Conversation
    turns: list[Turn]


class _Step:
    """Events whose new surrogates are fixed together: a turn, and the slots that it filled."""

    def __init__(self, key: Key, event: Event) -> None:
        self.event = event
        self.evidence: list[Message] = []
        self._walker = Walker(key)
        self._node = self._walker.walk(_what_was_said(event))

    @property
    def messages(self) -> list[Message]:
        return self._walker.sheet.messages + self.evidence

    def turn(self, results: list[Result]) -> Turn:
        sheet = self._walker.sheet
        sheet.receive(results[: len(sheet.messages)])
        return Turn(self.event, self._walker.render(self.event, self._node)["text"])


def replay(anonymizer: Anonymizer, tracker: Tracker) -> Replay:
    conversation = Conversation(anonymizer, str(tracker.sender_id))
    steps = _steps(_events(tracker), anonymizer.key)
    results = anonymizer.advance([(conversation, step.messages) for step in steps], hindsight=True)
    turns = [step.turn(own) for step, own in zip(steps, results, strict=True) if _is_turn(step.event)]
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


def _steps(events: list[Event], key: Key) -> list[_Step]:
    """Cut wherever an earlier call's tracker may have ended, so that its steps begin ours."""
    steps: list[_Step] = []
    step = None
    for event in events:
        if _is_turn(event) or (event.get("event") == "bot" and event.get("data")):
            steps.append(step := _Step(key, event))
        elif event.get("event") == "action":
            step = None
        elif event.get("event") in ("slot", "entities"):
            # Only fields that say what they hold: others, such as a prompt, may be full of surrogates.
            labelled = [message for message in event_messages([event]) if message.label]
            if labelled and step is None:
                steps.append(step := _Step(key, {}))
            if step:
                step.evidence += labelled
    return steps


def _is_turn(event: Event) -> bool:
    return event.get("event") in ("user", "bot") and bool(event.get("text"))


def _what_was_said(event: Event) -> Event:
    """A turn's text, and what may label a value in it."""
    said = {name: event[name] for name in ("event", "text", "metadata") if event.get(name)}
    if "text" not in said and event.get("data"):  # A custom payload can ask a question too.
        said["data"] = event["data"]
    if entities := (event.get("parse_data") or {}).get("entities"):
        said["parse_data"] = {"entities": entities}
    return said
