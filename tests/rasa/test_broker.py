import asyncio
import copy
import json
from types import SimpleNamespace

import pytest

from anonymizer import Anonymizer, AnonymizerError, Settings
from anonymizer.rasa.broker import AnonymizingBroker
from tests.rasa_events import SIGN_UP, action, bot, slot, user


class Recorder(list):
    publish = list.append
    closed = False

    async def close(self):
        self.closed = True


def sent_by(sender_id, events):
    return [{"sender_id": sender_id, **event} for event in events]


def stream(events, inner=None, settings=None):
    inner = Recorder() if inner is None else inner
    broker = AnonymizingBroker(inner, Anonymizer("k", settings))
    for event in events:
        broker.publish(event)
    asyncio.run(broker.close())
    assert inner.closed
    return inner


def test_every_event_arrives_clean_and_rasas_own_are_untouched():
    events = sent_by("+12025550143", SIGN_UP)
    before = copy.deepcopy(events)
    published = stream(events)
    assert events == before
    assert [(e["event"], e.get("name")) for e in published] == [(e["event"], e.get("name")) for e in events]
    assert len({event["sender_id"] for event in published}) == 1
    assert not [word for word in ("amara", "okonjo", "2025550143") if word in json.dumps(published).lower()]


def test_a_slot_later_in_the_turn_protects_the_message_and_the_turns_after_it():
    settings = Settings(threshold=0.999999)
    said = [user("the quoxel order"), action(), bot("the quoxel order is on its way")]
    assert json.dumps(stream(sent_by("a", said), settings=settings)).count("quoxel") == 3
    first, *rest = sent_by("a", [said[0], slot("last_name", "Quoxel"), *said[1:]])
    interleaved = [first, *sent_by("b", [user("hi"), action()]), *rest]
    assert "quoxel" not in json.dumps(stream(interleaved, settings=settings)).lower()


def test_a_turn_is_published_when_it_ends_or_has_waited_long_enough():
    async def publish():
        inner = Recorder()
        broker = AnonymizingBroker(inner, Anonymizer("k"), hold_seconds=0.01)
        for event in sent_by("a", [user("hi"), action(), user("anyone there?")]):
            broker.publish(event)
        at_once = len(inner)
        await asyncio.sleep(0.05)  # the loop runs its timers in order, however slow the machine
        return at_once, len(inner)

    assert asyncio.run(publish()) == (2, 3)


def test_a_fault_drops_the_turns_content_and_says_so(fault, caplog):
    published = stream(sent_by("+12025550143", [user("I am Amara Okonjo"), action(), user("hi"), action()]))
    assert [event.get("content_dropped") for event in published] == [True, True, None, None]
    assert published[0] == {
        "sender_id": published[2]["sender_id"],
        "event": "user",
        "timestamp": None,
        "content_dropped": True,
    }
    assert "Dropped the content of 2 events" in caplog.text
    assert "Okonjo" not in caplog.text


def test_a_fault_of_the_wrapped_broker_does_not_reach_rasa(caplog):
    class Refusing(Recorder):
        def publish(self, event):
            raise ConnectionError

    stream(sent_by("a", [user("hi"), action()]), Refusing())
    assert caplog.text.count("an event is lost: ConnectionError") == 2


@pytest.mark.parametrize("options", [{}, {"broker": "file"}, {"broker": {"type": "file"}, "path": "x"}])
def test_a_misplaced_setting_stops_the_start(options):
    with pytest.raises(AnonymizerError, match="under 'broker:'"):
        asyncio.run(AnonymizingBroker.from_endpoint_config(SimpleNamespace(kwargs=options)))


def test_a_missing_key_stops_the_start(monkeypatch):
    monkeypatch.delenv("CHAT_ANONYMIZER_KEY")
    with pytest.raises(AnonymizerError, match="token_hex"):
        asyncio.run(
            AnonymizingBroker.from_endpoint_config(SimpleNamespace(kwargs={"broker": {"type": "file"}}))
        )
