import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer import Anonymizer
from anonymizer.errors import AnonymizerError
from anonymizer.formats.pseudonyms import pseudonym
from anonymizer.formats.rasa import event_messages, rewrite_events
from anonymizer.formats.shapes import Belongs, conversation_of
from anonymizer.keys import Key
from anonymizer.records import Transcript
from tests.logs import PlainEngine

KEY = Key.resolve("test")


def rewrite(record):
    engine = PlainEngine()
    return rewrite_events([record], lambda messages: engine.anonymize_many([Transcript(messages)])[0], KEY)[0]


def labels(record):
    return {message.text: message.label for message in event_messages([record]) if message.label}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{"who": "S\\u00f8ren",  "n": 1.50}', '{"who": "\\u00c5ke",  "n": 1.50}'),
        ('/inform{"name": "Hope"}', '/inform{"name": "epoH"}'),
        ('sent {"who": "S\\u00f8ren"} twice', 'sent {"who": "\\u00c5ke"} twice'),
        ("<p>Hi S&oslash;ren &amp; co</p>", "<p>Hi &#197;ke &amp; co</p>"),
        ("<b>Ama</b>ra<br>Okonjo", "<b>Chiamaka</b><br>Eze"),
        (
            '<a title="Amara" href="mailto:amara@example.com">',
            '<a title="Chiamaka" href="mailto:c@example.org">',
        ),
        ("/u?mail=amara%40example.com&n=S%C3%B8ren", "/u?mail=c%40example.org&n=%C3%85ke"),
        ("/f/Amara%20Okonjo.pdf", "/f/Chiamaka%20Eze.pdf"),
        ("\x1b[32mAm\x1b[0mara", "\x1b[32mChiamaka\x1b[0m"),
        pytest.param("QW1hcmEg" * 200, "", id="base64"),
        pytest.param("[" * 200 + '"Amara"' + "]" * 200, "[" * 200 + '"Chiamaka"' + "]" * 200, id="deep"),
        ("12025550143.0", "34105552021.0"),
        ("<Amara> 100% & {more} [sic]", "<Chiamaka> 100% & {more} [sic]"),
        ('<img src="data:image/png;base64,QW1hcmE=">Amara', '<img src="data:image/png;base64,">Chiamaka'),
        ("data:image/png;base64,QW1hcmE=", "data:image/png;base64,"),
    ],
)
def test_encoded_text_is_read_and_written_in_its_encoding(before, after):
    assert rewrite({"unknown": [{"deep": before}]}) == {"unknown": [{"deep": after}]}


def test_keys_are_rewritten_in_place():
    assert list(rewrite({"a": 1, "Amara Okonjo": 2, "z": 3}).items()) == [
        ("a", 1),
        ("Chiamaka Eze", 2),
        ("z", 3),
    ]


@pytest.mark.parametrize(
    "record",
    [
        {"text": "x", "intents": [], "slots": {"k": "Amara"}, "entities": {"Amara": [{"body": "Amara"}]}},
        {"pipeline": {"owner": "Amara"}, "status": "Amara", "ref_id": "Amara", "created_at": "Amara"},
    ],
)
def test_keys_like_a_vendors_hide_nobody(record):
    assert "Amara" not in json.dumps(rewrite(record))


def test_counts_ranges_and_answers_are_not_taken_for_ids():
    record = {"people": 4, "users": 12, "room_number": 101, "from": "09:00", "to": 17, "user": "7pm"}
    assert rewrite(record) == record


def test_messages_keep_their_ids_and_so_their_replies():
    record = {
        "id": 1,
        "members": [],
        "replyToId": "a1",
        "channelId": "web2",
        "conversation": {},
        "text": "hi",
    }
    assert rewrite(record) == record


def test_a_rewritten_key_never_overwrites_another():
    assert sorted(rewrite({"Amara": 1, "Chiamaka": 2}).values()) == [1, 2]


def test_phone_numbers_stay_numbers_and_other_numbers_stay():
    record = {"phone": 5550143, "x": [12025550143, 12025550143.0], "at": 1741079700000, "n": 12, "ok": True}
    new = rewrite(record)
    assert new == {**record, "phone": 3410555, "x": [34105552021, 34105552021.0]}
    assert [type(number) for number in new["x"]] == [int, float]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"speaker": "Hope", "text": "hi"}, {"Hope": "PERSON"}),
        ({"speaker": "agent", "text": "hi"}, {}),
        ({"author": {"name": "hope_b", "nickname": "Hope"}}, {"hope_b": "USERNAME", "Hope": "PERSON"}),
        ({"from": "+1 202-555-0188", "text": "hi"}, {"+1 202-555-0188": "PHONE"}),
        ({"speaker": " ｂｏｔ. ", "text": "hi"}, {}),
        (
            {"x": {"name": "Hope", "email": "e"}, "approved_by": "Joy"},
            {"Hope": "PERSON", "e": "EMAIL", "Joy": "PERSON"},
        ),
        ({"tomasz_wrobel": 1, "max_tokens": 2, "mark": 3}, {"tomasz_wrobel": "USERNAME"}),
        ({"contacts": [12025550143, {"name": "Hope"}]}, {"12025550143": "PHONE", "Hope": "PERSON"}),
        ({"from": "London", "to": "Paris"}, {}),
        ({"user": "book a table", "bot": "When?"}, {}),
        ({"type": "tool_use", "name": "book", "input": {"patient": "Hope"}}, {"Hope": "PERSON"}),
        ({"name": "Book club", "messages": []}, {}),
        (
            {"customerEmail": "x", "full_name": {"first": "Hope", "kind": "legal"}},
            {"x": "EMAIL", "Hope": "PERSON"},
        ),
        ({"event": "slot", "name": "name", "value": "Hope"}, {"Hope": "PERSON"}),
        ({"event": "slot", "name": "requested_slot", "value": "name"}, {}),
    ],
)
def test_fields_that_say_what_they_hold(record, expected):
    assert labels(record) == expected


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"Conversation ID": 501.0, "text": "a"}, "501"),
        ({"conversation": {"id": "x"}, "channelId": "webchat"}, "x"),
        ({"chat_id": "501.0"}, "501"),
        ({"session_id": "s", "conversationId": "c"}, "c"),
        ({"metadata": {"thread_id": "t"}, "text": "a"}, "t"),
        ({"sender_id": "s", "event": "user"}, "s"),
        ({"sender_id": "s", "recipient_id": "r", "text": "a"}, Belongs.NEARBY),
        ({"sender_id": "s", "text": "a"}, Belongs.NEARBY),
        ({"conversation": "User: hi"}, Belongs.NEARBY),
        ({"messages": [], "id": "c1"}, "c1"),
        ({"messages": []}, Belongs.ALONE),
    ],
)
def test_which_conversation_a_record_is_in(record, expected):
    assert conversation_of(record) == expected


def test_rasa_names_stay_even_if_a_person_has_them():
    parse_data = {"intent": {"name": "Amara"}, "entities": [{"entity": "Amara", "value": "x"}]}
    for event in (
        {"event": "action", "name": "Amara"},
        {"event": "slot", "name": "Amara", "value": 1},
        {"event": "bot", "data": {"buttons": [{"title": "x", "payload": "/ask_Amara"}]}},
        {"event": "user", "text": "/ask_Amara", "parse_data": {"text": "/ask_Amara"}},
        {"event": "active_loop", "name": "Amara"},
        {"event": "user", "text": "x", "parse_data": parse_data},
    ):
        assert rewrite(event) == event
    assert rewrite({"event": "signup", "name": "Amara"})["name"] == "Chiamaka"


def test_offsets_and_tokens_follow_the_new_text():
    text = "👋 Amara Okonjo in Oslo"
    entities = [
        {"entity": "name", "start": 2, "end": 14, "value": "Amara Okonjo"},
        {"entity": "city", "start": 18.0, "end": 22.0, "value": "Oslo"},
    ]
    parse_data = {"entities": entities, "text": text, "text_tokens": [[2, 7], [8, 14], [15, 17], [18, 22]]}
    event = {"event": "user", "text": text, "parse_data": parse_data}
    before = json.dumps(event)
    new = rewrite(event)["parse_data"]
    assert [new["text"][int(e["start"]) : int(e["end"])] for e in new["entities"]] == ["Chiamaka Eze", "Oslo"]
    assert [new["text"][start:end] for start, end in new["text_tokens"]] == ["Chiamaka", "Eze", "in", "Oslo"]
    assert json.dumps(event) == before


def test_ids_join_between_fields_mentions_and_links():
    new = rewrite(
        {"user_id": "U0000000B2", "text": "<@U0000000B2> see /avatars/U0000000B2.png <@U0000000C7>"}
    )
    other = pseudonym(KEY, "U0000000C7")
    assert new["text"] == f"<@{new['user_id']}> see /avatars/{new['user_id']}.png <@{other}>"
    telegram = rewrite({"from_id": "user1000002", "user_id": 1000002})
    assert telegram["from_id"] == f"user{telegram['user_id']}" != "user1000002"


def test_small_numeric_ids_never_collide_and_fit_32_bits():
    numbers = {int(pseudonym(KEY, str(number))) for number in range(20_000)}
    assert len(numbers) == 20_000
    assert max(numbers) < 2**31
    assert pseudonym(Key.resolve("other"), "7") != pseudonym(KEY, "7")


def test_a_cycle_is_refused():
    event = {}
    event["self"] = event
    with pytest.raises(AnonymizerError, match="nested more than 100"):
        rewrite(event)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*"<>&%\\\"'; =é", "<b>", "</p>", "&amp;", "%20", "\\u00e9", '<a href="x">'])),
    st.data(),
)
def test_a_name_amid_any_markup_is_replaced_and_nothing_else(pieces, data):
    cut = data.draw(st.integers(0, len(pieces)))
    text = "".join([*pieces[:cut], " Amara ", *pieces[cut:]])
    assert rewrite({"text": text})["text"] == text.replace("Amara", "Chiamaka")


@pytest.mark.parametrize(
    ("record", "coordinates"),
    [
        ({"location": {"latitude": 52.520008, "longitude": -13.4049}}, {"52.520008", "-13.4049"}),
        ({"pickup_lat": "-33.8688", "pickup_long": "151.2093"}, {"-33.8688", "151.2093"}),
        ({"type": "Point", "coordinates": [-0.127758, 51.507351]}, {"-0.127758", "51.507351"}),
        ({"event": "slot", "name": "lat", "value": 52.520008}, {"52.520008"}),
        ({"stats": {"lat": 12.3456, "score": 0.98765}}, set()),
        ({"lat": 52, "lon": 13.4, "coordinates": [640.125, float("nan")]}, set()),
    ],
)
def test_coordinates_are_known_by_their_field(record, coordinates):
    assert labels({"text": "hi", **record}) == dict.fromkeys(coordinates, "ADDRESS")


@pytest.mark.parametrize("kind", [float, Decimal, str])
def test_a_coordinate_moves_within_its_degree_and_keeps_its_type(kind):
    anon = Anonymizer(key="test")
    old = kind("-33.868821")
    [record] = rewrite_events(
        [{"text": "here", "latitude": old}],
        lambda turns: anon.anonymize_many([Transcript(turns)])[0],
        KEY,
    )
    assert type(record["latitude"]) is kind
    assert record["latitude"] != old
    assert -34 < float(record["latitude"]) <= -33
