import json
import shutil

import pytest

from anonymizer import Anonymizer
from anonymizer.batch import anonymize_path
from anonymizer.errors import AnonymizerError
from anonymizer.keys import Key
from tests.logs import SAMPLES, PlainEngine, json_lines, leaks


def make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()
    }


def test_names_are_rewritten_and_the_unreadable_is_left_out(tmp_path):
    files = {
        "Amara/a.txt": "Amara",
        "Amara/Amara.txt": "1",
        "Amara/Chiamaka.txt": "2",
        "empty.csv": "",
        "Amara.png": b"\x89PNG\r\n\x1a\n\0\0Amara",
        "scan.pdf": b"%PDF-1.4 Amara",
    }
    summary = anonymize_path(make(tmp_path / "in", files), tmp_path / "out", PlainEngine())
    assert contents(tmp_path / "out") == {
        "Chiamaka/a.txt": "Chiamaka",
        "Chiamaka/Chiamaka.txt": "1",
        "Chiamaka/Chiamaka-2.txt": "2",
        "empty.csv": "",
    }
    assert (summary.files, summary.unread) == (4, ["Chiamaka.png", "scan.pdf"])
    assert summary.remarks() == ["Left out, as unreadable: files (2)."]


def test_broken_files_are_left_out_on_request(tmp_path):
    files = {"a.json": "{", "b.yml": "a: [", "c.txt": "hi", "._c.txt": b"\0\5\x16\7"}
    summary = anonymize_path(make(tmp_path / "in", files), tmp_path / "out", PlainEngine(), skip_bad=True)
    assert contents(tmp_path / "out") == {"c.txt": "hi"}
    assert summary.unread == ["._c.txt", "a.json", "b.yml"]


def test_a_file_is_named_after_the_surrogate_in_it(tmp_path):
    record = json.dumps({"author": "Amara Okonjo", "text": "hi", "chat_id": 77})
    anonymize_path(
        make(tmp_path / "in", {"amara_okonjo_1/77.json": record}), tmp_path / "out", Anonymizer("test")
    )
    [(name, text)] = contents(tmp_path / "out").items()
    assert name.endswith(f"_1/{json.loads(text)['chat_id']}.json")
    assert leaks(name, "Amara Okonjo") == []


def test_a_conversation_is_gathered_from_all_its_files(tmp_path):
    engine = PlainEngine()
    logs = {"1.jsonl": "ab", "2.jsonl": "c", "3.jsonl": "a"}
    files = {
        name: json_lines({"chat_id": chat, "text": name} for chat in chats) for name, chats in logs.items()
    }
    anonymize_path(make(tmp_path / "in", files), tmp_path / "out", engine)
    assert engine.turns() == [["1.jsonl", "3.jsonl"], ["1.jsonl"], ["2.jsonl"]]


def test_a_slack_export_still_joins(tmp_path):
    anonymize_path(SAMPLES / "other/slack", tmp_path / "out", Anonymizer("test"))
    new = {name: json.loads(text) for name, text in contents(tmp_path / "out").items()}
    (first, second), [channel] = new["users.json"], new["channels.json"]
    [message] = new[f"{channel['name']}/2025-03-04.json"]
    assert channel["members"] == [first["id"], second["id"]]
    assert (message["user"], message["user_profile"]["real_name"]) == (first["id"], first["real_name"])
    assert message["text"].startswith(f"<@{second['id']}>")
    assert message["ts"] == "1741079700.000100"


def test_a_job_resumes_where_it_stopped(tmp_path):
    good = '{"text": "Amara"}\n'
    source = make(
        tmp_path / "in", {"Amara/1.jsonl": good, "Amara/2.jsonl": good + "{", "Amara/3.jsonl": good}
    )
    with pytest.raises(AnonymizerError, match=r"2.jsonl, line 2"):
        anonymize_path(source, tmp_path / "out", PlainEngine(), workers=2)
    assert list(contents(tmp_path / "out")) == ["Chiamaka/1.jsonl"]
    assert "Amara" not in (tmp_path / ".out.resume").read_text()
    with (tmp_path / ".out.resume").open("a") as journal:
        journal.write('{"cut off')

    make(source, {"Amara/2.jsonl": good})
    engine = PlainEngine()
    summary = anonymize_path(source, tmp_path / "out", engine)

    assert (summary.files, summary.resumed, len(engine.seen)) == (3, 1, 2)
    anonymize_path(source, tmp_path / "fresh", PlainEngine())
    assert contents(tmp_path / "out") == contents(tmp_path / "fresh")
    shutil.rmtree(tmp_path / "out")
    assert anonymize_path(source, tmp_path / "out", PlainEngine()).resumed == 0


def test_nothing_is_resumed_under_another_key(tmp_path):
    source, other = make(tmp_path / "in", {"a.txt": "hi"}), PlainEngine()
    other.key = Key.resolve("other")
    engines = (PlainEngine(), PlainEngine(), other, PlainEngine())
    assert [anonymize_path(source, tmp_path / "out", engine).resumed for engine in engines] == [0, 1, 0, 0]
