import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher

from anonymizer import AnonymizerError
from anonymizer.keys import Key
from anonymizer.rasa.actions import ActionExportConversation
from anonymizer.rasa.export import append_turns
from anonymizer.rasa.replay import Turn
from tests.rasa_events import SIGN_UP, tracker_state, user

KEY = Key.resolve("k")


def turns(*texts, start=0):
    return [Turn(user(text, timestamp=time), text) for time, text in enumerate(texts, start)]


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_the_action_writes_each_turn_once_without_the_person_or_the_sender(tmp_path):
    for events in (SIGN_UP[:3], SIGN_UP, SIGN_UP):
        tracker = Tracker.from_dict(tracker_state(events))
        assert asyncio.run(ActionExportConversation().run(CollectingDispatcher(), tracker, {})) == []
    file = tmp_path / "export.jsonl"
    assert [row["speaker"] for row in rows(file)] == ["user", "bot", "user"]
    assert not [word for word in ("amara", "okonjo", "2025550143") if word in file.read_text().lower()]


def test_concurrent_calls_lose_and_double_nothing(tmp_path):
    file, texts = tmp_path / "out.jsonl", [f"turn {n}" for n in range(20)]
    calls = [(sender, length) for length in range(21) for sender in "abc" for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda call: append_turns(file, call[0], turns(*texts[: call[1]]), KEY), calls))
    conversations = {}
    for row in rows(file):
        conversations.setdefault(row["conversation_id"], []).append(row["text"])
    assert list(conversations.values()) == [texts] * 3


def test_repeated_texts_and_later_sessions_are_new_turns(tmp_path):
    file = tmp_path / "out.jsonl"
    append_turns(file, "a", [Turn(user("yes"), "yes")] * 2, KEY)
    append_turns(file, "a", turns("yes", "half an emoji \ud83d", start=100), KEY)
    assert [row["text"] for row in rows(file)] == ["yes", "yes", "yes", "half an emoji ?"]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.text(max_size=20), min_size=1, max_size=4), st.floats(0, 1))
def test_the_next_call_mends_a_write_that_a_crash_cut_short(tmp_path_factory, texts, share):
    file = tmp_path_factory.mktemp("export") / "out.jsonl"
    append_turns(file, "a", turns(*texts), KEY)
    whole = file.read_bytes()
    file.write_bytes(whole[: int(len(whole) * share)])
    append_turns(file, "a", turns(*texts), KEY)
    assert file.read_bytes() == whole


def test_another_file_is_left_as_it_is(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("my notes")
    with pytest.raises(AnonymizerError, match="not an export file"):
        append_turns(file, "a", turns("hi"), KEY)
    assert file.read_text() == "my notes"
    with pytest.raises(AnonymizerError, match="Cannot write"):
        append_turns(tmp_path, "a", turns("hi"), KEY)
