import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.batch import anonymize_path
from anonymizer.errors import AnonymizerError
from anonymizer.formats import jsontext, source
from anonymizer.formats.transcripts import read_transcripts
from anonymizer.text import splice
from tests.logs import SAMPLES, PlainEngine, json_lines, parse_lines, rewritten

ODD = '{ "text":"Amara" , "n":[1.10,1E5,-0,NaN,%s], "text" : "\\u0041mara \\ud83d", "x":"\\/\\u00e9"}' % (
    "9" * 5000
)


@pytest.mark.parametrize("name", ["log.jsonl", "log.json", "log"])
@pytest.mark.parametrize(
    "template", ["{0}", "\ufeff{0}\r\n\r\n{0}\r\n", "[\n{0},\n {0}]\n", "{0}\n\ufeff{0}"]
)
def test_all_but_the_names_comes_back_byte_for_byte(tmp_path, name, template):
    new = ODD.replace("Amara", "Chiamaka").replace("\\u0041mara", "Chiamaka")
    assert rewritten(tmp_path, name, template.format(ODD)) == template.format(new)


@pytest.mark.parametrize("content", ["", "\n", "null\n", "[]", "{}", '{"text": null}\n7\n"hi"\n'])
@pytest.mark.parametrize("name", ["log.jsonl", "log.json"])
def test_files_with_nothing_in_them(tmp_path, name, content):
    assert rewritten(tmp_path, name, content) == content


def test_a_broken_line_stops_the_run_without_being_quoted(tmp_path):
    with pytest.raises(AnonymizerError, match=r"log.jsonl, line 2: not valid JSON.*--skip-bad") as caught:
        rewritten(tmp_path, "log.jsonl", '{"text": "hi"}\n{"text": "Amara\n')
    assert "Amara" not in str(caught.value)
    assert [path.name for path in tmp_path.iterdir()] == ["log.jsonl"]


def test_broken_lines_are_dropped_and_counted_on_request(tmp_path):
    too_deep, too_long = "[" * 100_000 + "\n", json_lines([{"text": "a" * 5_000_001}])
    (tmp_path / "log.jsonl").write_text('{"text": "Amara\n{"text": "hi"}\n' + too_deep + too_long)
    summary = anonymize_path(tmp_path / "log.jsonl", tmp_path / "out.jsonl", PlainEngine(), skip_bad=True)
    assert (tmp_path / "out.jsonl").read_text() == '{"text": "hi"}\n'
    assert (summary.records, summary.notes.dropped) == (1, 3)


@pytest.mark.parametrize("depth", [101, 100_000])
def test_deep_nesting_is_refused(tmp_path, depth):
    with pytest.raises(AnonymizerError, match="nested more than 100"):
        rewritten(tmp_path, "log.json", "[" * depth + "]" * depth)


def test_nesting_up_to_the_limit_is_scanned(tmp_path):
    assert "Chiamaka" in rewritten(tmp_path, "log.json", '{"a":' * 100 + '"Amara"' + "}" * 100)


def test_limits_of_size(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_RECORD_CHARACTERS", 20)
    monkeypatch.setattr(source, "MAX_DOCUMENT_BYTES", 20)
    with pytest.raises(AnonymizerError, match="line 1: longer than 20"):
        rewritten(tmp_path, "log.jsonl", json_lines([{"text": "a" * 30}]))
    with pytest.raises(AnonymizerError, match="larger than"):
        rewritten(tmp_path, "log.json", json.dumps({"text": "a" * 30}))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["log.jsonl", "log.json", "log.csv", "log.txt"])
def test_another_encoding_must_be_named_and_is_kept(tmp_path, name, encoding):
    text = '{"text": "Søren"}\n' if "json" in name else "text\nSøren\n"
    with pytest.raises(AnonymizerError, match="--encoding"):
        rewritten(tmp_path, name, text.encode(encoding))
    assert rewritten(tmp_path, name, text.encode(encoding), encoding=encoding) == text.replace(
        "Søren", "Åke"
    ).encode(encoding)


def test_a_broken_first_line_does_not_make_a_log_plain_text(tmp_path):
    with pytest.raises(AnonymizerError, match="line 1: not valid JSON"):
        rewritten(tmp_path, "log", 'xt": "Amara"}\n{"text": "hi"}\n')


def test_gzip_in_and_out(tmp_path):
    packed = gzip.compress(b'{"text": "Amara"}\n')
    assert gzip.decompress(rewritten(tmp_path, "log.jsonl.gz", packed)) == b'{"text": "Chiamaka"}\n'
    with pytest.raises(AnonymizerError, match="cut off"):
        rewritten(tmp_path, "cut.jsonl.gz", packed[:-9])


def test_the_conversations_of_a_document_are_kept_apart(tmp_path):
    chats = [{"id": number, "messages": [{"text": f"Amara {number}"}]} for number in (1, 2)]
    engine = PlainEngine()
    new = json.loads(rewritten(tmp_path, "all.json", json.dumps({"Amara": {"list": chats}, "n": 1}), engine))
    assert engine.turns() == [["Amara 1"], ["Amara 2"]]
    assert [chat["messages"][0]["text"] for chat in new["Chiamaka"]["list"]] == ["Chiamaka 1", "Chiamaka 2"]


def test_fields_can_be_given_roles(tmp_path):
    engine = PlainEngine()
    records = [{"k": key, "said": "Amara", "by": "Hope", "text": "Amara"} for key in "aba"]
    fields = {"k": "conversation", "said": "text", "by": "PERSON", "text": "keep"}
    new = parse_lines(rewritten(tmp_path, "log.jsonl", json_lines(records), engine, fields=fields))
    assert engine.turns() == [["Amara", "Amara"], ["Amara"]]
    assert new[0] == new[2] == {"k": new[0]["k"], "said": "Chiamaka", "by": "epoH", "text": "Amara"}
    with pytest.raises(AnonymizerError, match="Did you mean 'text'"):
        rewritten(tmp_path, "log.jsonl", "", fields={"a": "txt"})


def test_a_log_can_be_read_into_transcripts():
    transcripts = read_transcripts(SAMPLES / "rasa/broker_events.jsonl")
    turns = [(message.speaker, message.text) for message in transcripts[0].messages if message.turn]
    assert len(transcripts) == 6
    assert turns[:2] == [("user", "I want to sign up"), ("bot", "What is your name?")]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(2) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text('ab"é', max_size=2), inner, max_size=3)
    ),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES, VALUES, st.sampled_from([None, 1]))
def test_edits_turn_any_document_into_any_other(old, new, indent):
    text = json.dumps(old, indent=indent)
    assert json.loads(splice(text, jsontext.edits(text, jsontext.parse(text), new))) == new
