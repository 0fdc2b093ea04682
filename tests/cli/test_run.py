import os
import pty
import re
import resource
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from anonymizer.cli import main
from tests.logs import PEOPLE, SAMPLES, chatter, json_lines, leaks

COMMAND = [sys.executable, "-m", "anonymizer", "run"]


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CHAT_ANONYMIZER_KEY", "test")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "log.jsonl").write_text(json_lines(chatter(50)))


def run(*arguments, **options):
    return CliRunner().invoke(main, ["run", *map(str, arguments)], **options)


def test_a_run_ends_with_a_summary():
    result = run(SAMPLES / "rasa/broker_events.jsonl", "-o", "out.jsonl")
    assert result.exit_code == 0
    assert "188 records in 6 conversations" in result.output
    assert " PERSON" in result.output


@pytest.mark.parametrize(
    "sample",
    [
        "rasa/broker_events.jsonl",
        "rasa/story_non_ascii.yml",
        "other/helpdesk_messages.csv",
        "other/sharegpt.json",
        "other/whatsapp_ios_de.txt",
    ],
)
def test_a_pipe_gives_what_a_file_does(tmp_path, sample):
    piped = run("-", "-o", "-", "-q", input=(SAMPLES / sample).read_bytes())
    run(SAMPLES / sample, "-o", "out")
    assert piped.stdout_bytes == (tmp_path / "out").read_bytes()
    assert leaks(piped.stdout, PEOPLE[sample]) == []


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("log.jsonl -o ./log.jsonl", 1, "over or into the input"),
        ("log.jsonl -o link.jsonl", 1, "over or into the input"),
        ("log.jsonl -o out.jsonl --report log.jsonl", 1, "over or into the input"),
        (". -o out", 1, "over or into the input"),
        ("absent.jsonl -o out.jsonl", 1, "no such file"),
        ("log.jsonl -o absent/out.jsonl", 1, "folder does not exist"),
        ("log.jsonl -o out.csv", 1, "format it came in"),
        ("log.jsonl -o out --format jsnl", 1, "Did you mean 'jsonl'"),
        ("log.jsonl -o out --encoding nope", 1, "Unknown --encoding"),
        ("log.jsonl -o out --field text", 2, "NAME=ROLE"),
        ("log.jsonl -o out --workers 0", 2, "--workers"),
    ],
)
def test_a_mistake_is_named_and_harms_nothing(tmp_path, arguments, status, message):
    os.link("log.jsonl", "link.jsonl")
    result = run(*arguments.split())
    assert (result.exit_code, message in result.output) == (status, True)
    assert sorted(os.listdir()) == ["link.jsonl", "log.jsonl"]
    assert (tmp_path / "log.jsonl").read_text() == json_lines(chatter(50))


def test_a_full_disk_leaves_the_earlier_output(tmp_path):
    (tmp_path / "out.jsonl").write_text("earlier")
    result = subprocess.run(
        [*COMMAND, "log.jsonl", "-o", "out.jsonl"],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (result.returncode, "Cannot finish out.jsonl" in result.stderr) == (1, True)
    assert {path.name for path in tmp_path.glob("*") if path.stat().st_size} == {"log.jsonl", "out.jsonl"}
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_a_stopped_run_leaves_nothing(stop, status):
    process = subprocess.Popen(
        [*COMMAND, "-", "-o", "out.jsonl"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # The write returns once the command has read it, by when it has spilled to disk.
    process.stdin.write(json_lines([{"text": "Amara " * 100_000}]).encode() * 70)
    process.send_signal(stop)
    with suppress(BrokenPipeError):
        process.stdin.close()
    assert process.wait() == status
    assert [name for name in os.listdir() if os.path.getsize(name)] == ["log.jsonl"]


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="needs files without names")
def test_a_kill_while_writing_leaves_no_draft():
    script = """import os
from anonymizer.batch.output import open_output
with open_output("out") as file:
    file.write(bytes(100_000))
    os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert os.listdir() == ["log.jsonl"]


def test_a_terminal_shows_rate_and_time_left(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "120")
    screen, terminal = pty.openpty()
    process = subprocess.Popen([*COMMAND, "log.jsonl", "-o", "out.jsonl"], stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    assert process.wait() == 0
    assert all(part in shown for part in (b"100%", b"/s", b"left"))


def test_the_examples_of_the_manual(tmp_path):
    (tmp_path / "tests").symlink_to(SAMPLES.parent)
    manual = (SAMPLES.parents[1] / "docs/batch.md").read_text("utf-8")
    [commands], [code] = (re.findall(rf"(?s)```{kind}\n(.*?)```", manual) for kind in ("sh", "python"))
    subprocess.run(["sh", "-ec", commands.replace("chat-anonymizer run", shlex.join(COMMAND))], check=True)
    assert (tmp_path / "clean-slack/users.json").exists()
    exec(code, {})
