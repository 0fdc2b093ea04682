import pytest
from ruamel.yaml import YAML

from anonymizer import Anonymizer
from anonymizer.errors import AnonymizerError
from tests.logs import PlainEngine, rewritten


@pytest.mark.parametrize(
    "stamp",
    [
        "3/4/25, 9:15\u202fAM - ",
        "\u200e[04.03.25, 09:15:02] ",
        "04/03/2025 09:15 - ",
        "2025-03-04, 9:15 p.\xa0m. - ",
        "[2025/3/4 下午3:15:02] ",
        "04/03/2025 à 09:15 - ",
        "[09:15] ",
        "(09:15:02) ",
    ],
)
def test_a_sender_after_any_time_stamp_is_a_name(tmp_path, stamp):
    engine = PlainEngine()
    text = f"{stamp}Hope: Note: hi\r\nNote: Amara\r\n\r\n{stamp}Amara left"
    new = rewritten(tmp_path, "chat.txt", text, engine)
    assert new == text.replace("Hope", "epoH").replace("Amara", "Chiamaka")
    assert engine.turns() == [["Note: hi", "Note: Amara", "Amara left"]]


@pytest.mark.parametrize(
    "line",
    [
        "10:01 <Hope> hi",
        "10:01 < Hope> hi",
        "10:01 <@Hope> hi",
        "10:02 -!- Hope has joined",
        "[10:00] *** Hope has quit",
    ],
)
def test_irc_nicks_are_senders(tmp_path, line):
    assert rewritten(tmp_path, "irc.log", line) == line.replace("Hope", "epoH")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "call.vtt",
            "WEBVTT\n\n3f2a-9/12-0\n00:01.000 --> 00:04.000 align:start\n<v Hope>Your PIN?\n\n"
            "00:04.000 --> 00:06.000\n<v.loud Hope>4821\n",
        ),
        (
            "call.srt",
            "1\n00:00:01,000 --> 00:00:04,000\nHope: Your PIN?\n\n"
            "2\n00:00:04,000 --> 00:00:06,000\nHope: 4821",
        ),
    ],
)
def test_the_cues_of_a_call_transcript_are_no_turns(tmp_path, name, text, line_end):
    engine, text = PlainEngine(), text.replace("\n", line_end)
    assert rewritten(tmp_path, name, text, engine) == text.replace("Hope", "epoH")
    assert engine.turns() == [["Your PIN?", "4821"]]


def test_recurring_prefixes_are_speakers(tmp_path):
    text = "Hope: hi\nAgent: hello\nHope: bye\nAgent: bye\nNote: done\n"
    assert rewritten(tmp_path, "chat.txt", text) == text.replace("Hope", "epoH")


@pytest.mark.parametrize(
    "text", ["Amara asks for\nname, email, phone\nok\nwell, a, b, c\n", '["Amara" wrote\n']
)
def test_text_is_not_taken_for_a_table_or_for_json(tmp_path, text):
    assert rewritten(tmp_path, "chat.txt", text) == text.replace("Amara", "Chiamaka")


def test_an_attachment_in_base64_is_left_out(tmp_path):
    assert rewritten(tmp_path, "mail.eml", f"Hello\n{'QW1hcmEg' * 9}\nBye\n") == "Hello\n\nBye\n"


NLU = """\
version: "3.1"  # by Amara
nlu:
- intent: Amara
  examples: |  # from Søren
    - I am [Hope](name) of [NYC](city:New York)
    - [Bo]{"entity": "name", "value": "Amara Okonjo"} # not a comment, Amara
    - [Amara][{"entity": "name", "role": "a"}, {"entity": "x"}]
- intent: b
  metadata: {by: 'Søren', phone: 5550143, note: "Amara\\n"}
  examples:
  - text: |
      hi [Hope](name)
- lookup: name
  examples: |
    - Hope
- regex: phone
  examples: |
    - [0-9](x)
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_training_data_changes_only_where_people_are(tmp_path, line_end):
    expected = NLU
    for old, new in {
        "Amara": "Chiamaka",
        "Okonjo": "Eze",
        "Søren": "Åke",
        "Hope": "epoH",
        "Bo": "oB",
    }.items():
        expected = expected.replace(old, new)
    expected = expected.replace("intent: Chiamaka", "intent: Amara").replace("5550143", "3410555")
    assert rewritten(tmp_path, "nlu.yml", NLU.replace("\n", line_end)) == expected.replace("\n", line_end)


def test_a_story_loses_its_sender_and_keeps_its_steps(tmp_path):
    text = """stories:
- story: +12025550143, story 1
  steps:
  - slot_was_set: [{name: &n Hope}, {requested_slot: name}, {nickname: *n}, city]
  - {intent: inform, user: "I am [Hope](name)", entities: [{name: Hope}]}
- story: happy path
  steps: []
"""
    first, second = YAML(typ="safe").load(rewritten(tmp_path, "stories.yml", text))["stories"]
    assert first["story"].startswith("id-")
    assert first["story"].endswith(", story 1")
    assert first["steps"] == [
        {"slot_was_set": [{"name": "epoH"}, {"requested_slot": "name"}, {"nickname": "epoH"}, "city"]},
        {"intent": "inform", "user": "I am [epoH](name)", "entities": [{"name": "epoH"}]},
    ]
    assert second["story"] == "happy path"


@pytest.mark.parametrize("text", ["a: 1\nb: [Amara\nc: 2: 3", "a:\n" + " [" * 5000])
def test_broken_yaml_is_named_and_not_quoted(tmp_path, text):
    with pytest.raises(AnonymizerError, match=r"log.yml, line \d") as caught:
        rewritten(tmp_path, "log.yml", text)
    assert "Amara" not in str(caught.value)


def test_a_coordinate_stays_a_yaml_number(tmp_path):
    text = "text: here\nlat: 52.520008\nlon: -13.404954\n"
    new = YAML(typ="safe").load(rewritten(tmp_path, "log.yml", text, Anonymizer("test")))
    assert (int(new["lat"]), int(new["lon"])) == (52, -13)
    assert {type(new["lat"]), type(new["lon"])} == {float}
    assert {new["lat"], new["lon"]}.isdisjoint((52.520008, -13.404954))
