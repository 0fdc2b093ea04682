"""The shipped models on every sample."""

import json

import pytest
from ruamel.yaml import YAML

from anonymizer import Anonymizer
from anonymizer.batch import anonymize_path
from tests.logs import PEOPLE, SAMPLES, leaks, parse_lines, rewritten


@pytest.fixture(scope="module")
def engine():
    return Anonymizer("test")


def everything_in(path):
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    return "\n".join(f"{file.relative_to(path)}\n{file.read_text('utf-8')}" for file in files)


@pytest.mark.parametrize("sample", PEOPLE)
def test_nobody_is_left(tmp_path, engine, sample):
    source = SAMPLES / sample
    anonymize_path(source, tmp_path / source.name, engine)
    assert leaks(everything_in(source), PEOPLE[sample])
    assert leaks(everything_in(tmp_path / source.name), PEOPLE[sample]) == []


@pytest.mark.parametrize("mode", ["surrogate", "placeholder", "mask"])
def test_broker_events_keep_their_names_senders_and_offsets(tmp_path, mode):
    text = (SAMPLES / "rasa/broker_events.jsonl").read_text()
    old = parse_lines(text)
    new = parse_lines(rewritten(tmp_path, "events.jsonl", text, Anonymizer("test", {"mode": mode})))

    def skeleton(event):
        return (
            event["event"],
            event["timestamp"],
            event.get("name"),
            event.get("parse_data", {}).get("intent"),
        )

    assert len(new) == 188
    assert list(map(skeleton, new)) == list(map(skeleton, old))
    senders = {(before["sender_id"], after["sender_id"]) for before, after in zip(old, new, strict=True)}
    assert len(senders) == 6
    assert len({sender for pair in senders for sender in pair}) == 12
    spans = [
        (event["text"][entity["start"] : entity["end"]], entity["value"])
        for event in new
        for entity in event.get("parse_data", {}).get("entities", ())
        if "start" in entity
    ]
    assert len(spans) == 12
    # The last is a synonym: "Bill" stood for a full name.
    for covered, value in spans[:-1]:
        assert (json.loads(covered)["name"] if covered[0] == "{" else covered).lower() == value.lower()
    assert all(event["text"] == event["parse_data"]["text"] for event in new if event["event"] == "user")


@pytest.mark.parametrize("name", ["domain.yml", "config.yml", "data/rules.yml"])
def test_a_bot_without_people_is_unchanged(tmp_path, engine, name):
    text = (SAMPLES / "rasa/bot" / name).read_text()
    assert rewritten(tmp_path, "bot.yml", text, engine) == text


def test_lookups_still_match_their_examples(tmp_path, engine):
    text = (SAMPLES / "rasa/bot/data/nlu.yml").read_text("utf-8")
    old, new = (
        YAML(typ="safe").load(each)["nlu"] for each in (text, rewritten(tmp_path, "nlu.yml", text, engine))
    )
    assert [item.get("intent") for item in new] == [item.get("intent") for item in old]
    assert new[-2:] == old[-2:]
    names = next(item["examples"] for item in new if item.get("lookup") == "name").splitlines()
    assert all(f"[{name[2:]}]" in new[1]["examples"] + new[2]["examples"] for name in names)


@pytest.mark.parametrize(
    "filler",
    ["word " * 200_000, "\ud83d ", "7" * 100_000, "a.a@" * 50_000, "<b a=" * 50_000, "\\" * 100_000],
    ids=range(6),
)
def test_hard_text_is_processed_to_the_last_word(tmp_path, engine, filler):
    record = {"author": "Amara Okonjo", "text": f"{filler} and my name is Amara Okonjo"}
    new = json.loads(rewritten(tmp_path, "log.jsonl", json.dumps(record), engine))
    assert new["text"].endswith(f" and my name is {new['author']}")
    assert leaks(new["author"], "Amara Okonjo") == []
