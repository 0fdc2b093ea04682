"""The example bot on Rasa 3.6.21 with our wheel, and our actions on two workers. Run by `make test-rasa`."""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.servers import PATIENCE, action_server, free_port, request, server

ROOT = Path(__file__).parents[2]
RASA = Path(os.environ["RASA_VENV"], "bin", "rasa")
NO_TELEMETRY = {"RASA_TELEMETRY_ENABLED": "false"}
CUSTOMERS = {
    "+12025550143": ("Amara Okonjo", "amara.okonjo@example.com"),
    "s.ostergard@example.org": ("Søren Østergård", "s.ostergard@example.org"),
    "447700900123": ("Ольга Верещагина", "olga_v@example.net"),
    # No tagger would take this for a name: only the slot that it fills says so.
    "web-4": ("the quoxel", "q77@example.net"),
}
CRASHING = ("web-5", ("Lucía Peñalver", "lucia.p@example.com"))
PERSONAL = re.compile(
    r"(?i)\bamara\b|okonjo|søren|østergård|ostergard|ольга|верещагина|olga_v|quoxel|q77@|\blucía\b|peñalver"
    r"|lucia\.p@|2025550143|7700900123|203\.0\.113\.7\b"
)
# Loaded by both servers: deep in the engine, an exception that quotes the text.
FAULT = """
from anonymizer.text import Unmasked

unmask = Unmasked.__init__

def failing(self, text):
    if "kaboom" in text:
        raise RuntimeError(text)
    unmask(self, text)

Unmasked.__init__ = failing
"""


def talk(url, sender, name, email, complaint="where is my order"):
    def say(message):
        body = {"sender": sender, "message": message, "metadata": {"ip": "203.0.113.7"}}
        return [reply["text"] for reply in request(f"{url}/webhooks/rest/webhook", body)]

    replies = [say(text) for text in ("hello", name, f"my email is {email}", complaint, "bye", "bye")]
    tracker = request(f"{url}/conversations/{sender}/tracker?include_events=ALL")
    return SimpleNamespace(replies=replies, slots=tracker["slots"], events=tracker["events"])


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """What five conversations leave behind, once both servers have stopped."""
    folder = shutil.copytree(ROOT / "examples/rasa_bot", tmp_path_factory.mktemp("rasa") / "bot")
    faults = tmp_path_factory.mktemp("faults")
    (faults / "sitecustomize.py").write_text(FAULT)
    variables = {**NO_TELEMETRY, "CHAT_ANONYMIZER_KEY": "secret-for-the-proof"}
    subprocess.run([RASA, "train"], cwd=folder, env=os.environ | variables, check=True, timeout=PATIENCE)

    variables["PYTHONPATH"] = str(faults)
    with action_server(
        folder, folder / "actions.log", ACTION_SERVER_SANIC_WORKERS="2", **variables
    ) as webhook:
        endpoints = (ROOT / "config/endpoints.yml").read_text()
        (folder / "endpoints.yml").write_text(endpoints.replace("http://127.0.0.1:5055/webhook", webhook))
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        command = [RASA, "run", "--enable-api", "--interface", "127.0.0.1", "--port", str(port)]
        with server(command, f"{url}/status", folder, folder / "rasa.log", **variables):
            with ThreadPoolExecutor() as pool:
                chats = list(pool.map(lambda sender: talk(url, sender, *CUSTOMERS[sender]), CUSTOMERS))
            crashed = talk(url, CRASHING[0], *CRASHING[1], complaint="where is my order, kaboom Peñalver")
    return SimpleNamespace(
        chats=dict(zip(CUSTOMERS, chats, strict=True)),
        crashed=crashed,
        stream=read_lines(folder / "events.jsonl"),
        export=read_lines(folder / "anonymized_conversations.jsonl"),
        logs={name: (folder / f"{name}.log").read_text() for name in ("rasa", "actions")},
    )


@pytest.mark.parametrize("sender", CUSTOMERS)
def test_the_bot_knows_the_real_values_and_the_slots_do_not(session, sender):
    chat, (name, email) = session.chats[sender], CUSTOMERS[sender]
    assert chat.replies[1:3] == [
        [f"Thanks, {name}. What is your email?"],
        [f"I have noted {email}. How can I help?"],
    ]
    assert chat.slots["anonymized_message"] == "where is my order"
    assert len(chat.slots["anonymized_transcript"].splitlines()) == 7
    assert not PERSONAL.findall(chat.slots["anonymized_transcript"] + chat.slots["anonymized_reply"])


@pytest.mark.parametrize("sender", CUSTOMERS)
def test_the_reply_is_restored(session, sender):
    given = CUSTOMERS[sender][0].split()[0]
    assert session.chats[sender].replies[3] == [f"Sorry about that, {given}. I am looking into it."]


def test_the_stream_has_every_event_and_nobody_in_it(session):
    streams = {}
    for event in session.stream:
        streams.setdefault(event["sender_id"], []).append((event["timestamp"], event["event"]))
    stored = [
        [(e["timestamp"], e["event"]) for e in chat.events]
        for chat in (*session.chats.values(), session.crashed)
    ]
    assert sorted(streams.values()) == sorted(stored)
    assert not streams.keys() & CUSTOMERS.keys()
    assert not PERSONAL.findall(json.dumps(session.stream, ensure_ascii=False))


def test_the_export_has_each_turn_once_and_nobody_in_it(session):
    # The last "Goodbye!" is said before the export runs, so all twelve turns are there.
    assert len(session.export) == len({row["turn_id"] for row in session.export}) == 12 * len(CUSTOMERS)
    assert {row["conversation_id"] for row in session.export} < {
        event["sender_id"] for event in session.stream
    }
    assert not PERSONAL.findall(json.dumps(session.export, ensure_ascii=False))


def test_a_fault_gives_no_text_and_the_bot_goes_on(session):
    assert session.crashed.slots["anonymized_transcript"] is None
    assert session.crashed.slots["anonymized_message"] is None
    assert session.crashed.replies[-1] == ["Goodbye!"]
    assert [event["event"] for event in session.stream if event.get("content_dropped")].count("user") == 1
    assert "Dropped the content of" in session.logs["rasa"]
    assert "action_anonymize_conversation failed" in session.logs["actions"]


@pytest.mark.parametrize("name", ["rasa", "actions"])
def test_the_logs_name_nobody(session, name):
    assert not PERSONAL.findall(session.logs[name])
    assert "secret-for-the-proof" not in session.logs[name]


def test_a_bot_rewritten_by_the_batch_command_still_trains(tmp_path):
    bot = tmp_path / "bot"
    subprocess.run(
        [RASA.with_name("chat-anonymizer"), "run", ROOT / "tests/samples/rasa/bot", "-o", bot], check=True
    )
    assert not PERSONAL.findall((bot / "data/nlu.yml").read_text(encoding="utf-8"))
    subprocess.run([RASA, "train"], cwd=bot, env=os.environ | NO_TELEMETRY, check=True, timeout=PATIENCE)
    assert list(bot.glob("models/*.tar.gz"))
