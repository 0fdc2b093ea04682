"""What becomes of a value, given its field, with the shipped models."""

import datetime
import json
import re

import pytest

from anonymizer import Anonymizer
from anonymizer.batch import anonymize_path
from anonymizer.notation.number_words import ordinal_ending
from tests.logs import leaks, rewritten


@pytest.fixture(scope="module")
def engine():
    return Anonymizer(key="test")


@pytest.fixture
def clean(tmp_path, engine):
    return lambda record: json.loads(rewritten(tmp_path, "log.json", json.dumps(record), engine))


@pytest.mark.parametrize(
    "record",
    [
        {"Body": "hi", "Sid": 1, "Price": 2, "PriceUnit": 3, "Len": "=LEN(E2)+MAX($A$1:B2,0)"},
        {"Message Text": "hi", "Brand": 1, "Bill": 2, "Unit Price": 3},
        {"@odata.context": "x", "members@odata.count": 1, "@timestamp": 1, "@type": "x", "@graph": []},
        {"slots": {"city": "Austin", "plan_name": "Ruby", "confirm_email": "yes"}, "events": []},
        {"text": "hi", "departure_city": "Santa Clara", "product": {"name": "Billy"}},
        {"phone": "N/A", "zip": "unknown", "email": "no email", "dob": "(not provided)", "ssn": "none"},
        {"reactions": [{"name": "joy"}, {"name": "rose"}], "emoji": {"name": "angel"}},
        {"intent": {"name": "projects/a/agent/intents/29bcd7f8-f717", "displayName": "Book Appointment"}},
        {"custom_fields": [{"id": 360012345679, "value": "gold"}], "brand_id": 360000111222},
        {"group_id": "360001234567", "groups": [{"id": 360001234567}]},
        {"mentions": [{"id": 0, "mentionText": "everyone"}]},
        [{"agent": name, "text": f"Ask {name}"} for name in ("Unassigned", "Billing Team", "Mum")],
        [{"sender": role, "text": "hi"} for role in ("SYSTEM_MESSAGE", "HumanMessage")],
        {"dob": {"year": 0, "month": "unknown", "day": None}},
    ],
)
def test_what_is_not_personal_stays(clean, record):
    assert clean(record) == record


@pytest.mark.parametrize(
    ("record", "people"),
    [
        ({"Message": "hi", "Bill Price": 1}, "Bill Price"),
        ({"Message": "hi", "Bill": 1, "Priya": 2}, "Bill Priya"),
        ({"Author": "Dana Price", "Price": 1}, "Price"),
        ({"text": "hi", "@shadowfox": 1, "@dana.type": 2}, "shadowfox dana"),
        ({"author": "Austin Okonjo", "city": "Austin"}, "Austin"),
        ({"plan": "call Priya", "product": "Dana Whitfield"}, "Priya Dana Whitfield"),
        ({"custom_fields": [{"id": 1, "value": "priya"}, {"id": 2, "value": "Okonjo"}]}, "Priya Okonjo"),
        ({"fields": [{"label": "Member number", "answer": "MX48213"}]}, "48213"),
        ({"total": '=COUNTIF(A1:A9, "Priya Okonjo")'}, "Priya Okonjo"),
        ({"reactions": [{"name": "Priya"}]}, "Priya"),
        ({"model": "gpt-4o:okonjo", "author": "Amara Okonjo"}, "Okonjo"),
        ({"group_id": 447911123456, "payment_id": "14158675310"}, "7911123456 4158675310"),
        ({"last_name": "Sales", "author": "Nari Contractor", "sender": "Jo Blank"}, "Sales Contractor Blank"),
        ({"author": {"nickname": "Toast"}}, "Toast"),
        ({"mentions": [{"id": 88213771, "mentionText": "x"}]}, "88213771"),
        ({"external_id": "cust-88213", "created_by_id": 4417}, "88213 4417"),
        ({"event": "slot", "name": "birth_year", "value": 1991}, "1991"),
    ],
)
def test_what_only_looks_like_it_is_replaced(clean, record, people):
    assert not leaks(json.dumps(clean(record)), people)


def test_a_model_keeps_its_name_beside_a_person_who_has_it(clean):
    new = clean({"model": "claude-3-5-sonnet-20241022", "author": "Claude Martin"})
    assert new["model"] == "claude-3-5-sonnet-20241022"
    assert "Claude" not in new["author"]


def test_a_value_of_another_type_gets_the_surrogate_of_that_type(clean):
    mail, phone = "dana.whitfield@gmail.com", "+447911123456"
    new = clean({"from": {"address": mail}, "to": f"whatsapp:{phone}", "text": f"{mail} whatsapp:{phone}"})
    assert new["text"] == f"{new['from']['address']} {new['to']}"
    assert re.fullmatch(r"\S+@example\.\w+ whatsapp:\+44\d{10}", new["text"])
    assert phone not in new["to"]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("Ben Mobile", r"(?!Ben )\w+ Mobile"),
        ("Sarah (Ollie's Mum)", r"(?!Sarah )\w+ \((?!Ollie)\w+'s Mum\)"),
        ("Kline, Robin (Contractor)", r"(?!Kline)\w+, (?!Robin)\w+ \(Contractor\)"),
    ],
)
def test_a_label_beside_a_name_stays_and_does_not_spread(clean, name, form):
    new = clean({"sender": name, "text": "tell Mum I'm at Mobile"})
    assert re.fullmatch(form, new["sender"])
    assert new["text"] == "tell Mum I'm at Mobile"


@pytest.mark.parametrize(
    "keys", [("first_name", "last_name"), ("Prénom", "Nom"), ("customerGivenName", "customerSurname")]
)
@pytest.mark.parametrize("name", ["Jan Wilk", "Anna Kowalska", "Ольга Ким", "Andrea Rossi"])
def test_a_name_in_parts_is_replaced_as_in_one_field(clean, keys, name):
    new = clean({"chat_id": 1, **dict(zip(keys, name.split(), strict=True))})
    assert " ".join(new[key] for key in keys) == clean({"chat_id": 1, "full_name": name})["full_name"]


def test_each_person_of_a_record_has_their_own_parts(clean):
    def person(owner, first, last):
        return {f"{owner}_first_name": first, f"{owner}_last_name": last}

    parts = {**person("agent", "Jan", "Wilk"), **person("customer", "Andrea", "Rossi")}
    new = clean({"chat_id": 1, **parts, "name": {"first": "Maria", "last": "Nowak"}})
    whole = clean({"chat_id": 1, "names": ["Jan Wilk", "Andrea Rossi", "Maria Nowak"]})["names"]
    assert [*map(new.get, parts), *new["name"].values()] == " ".join(whole).split()


def test_a_role_beside_a_part_of_a_name_stays(clean):
    new = clean({"name": "assistant", "last_name": "Wilk", "text": "Assistant"})
    assert (new["name"], new["text"]) == ("assistant", "Assistant")


@pytest.mark.parametrize("chat", range(8))
def test_a_womans_surname_gets_no_masculine_ending(clean, chat):
    new = clean({"chat_id": chat, "first_name": "Ewa", "last_name": "Mazur"})
    assert not new["last_name"].endswith(("ski", "cki", "dzki"))


def test_last_digits_agree_with_the_text(clean):
    record = {"ssn_last4": "6789", "card": {"last4": 4821}, "card_last_four": "4821"}
    new = clean({"text": "last 4 of SSN 6789, card ending in 4821", **record})
    assert new["text"] == f"last 4 of SSN {new['ssn_last4']}, card ending in {new['card_last_four']}"
    assert new["card"]["last4"] == int(new["card_last_four"]) != 4821
    assert new["ssn_last4"] != "6789"


@pytest.mark.parametrize(("year", "month", "day"), [(1991, 7, 4), (2000, 2, 29), (1975, 12, 31)])
def test_a_birth_date_in_parts_is_replaced_as_one_date(clean, year, month, day):
    old = datetime.date(year, month, day)
    parts = {"day": day, "month": month, "year": year}
    columns = {"birth_day": f"{day:02}", "birthMonth": f"{old:%B}", "year_of_birth": str(year)}
    new = clean({"date_of_birth": parts, "dob": old.isoformat(), **columns})
    date = datetime.date(**new["date_of_birth"])
    assert all(new["date_of_birth"][part] != parts[part] for part in parts)
    assert new["dob"] == date.isoformat()
    assert [new[column] for column in columns] == [f"{date:%d}", f"{date:%B}", f"{date:%Y}"]


def test_a_list_of_birthdays_holds_birth_dates(clean):
    parts = {"year": 1984, "month": 3, "day": 12}
    new = clean({"birthdays": [{"date": parts, "text": "1984-03-12"}, {"date": "1984-03-12"}]})["birthdays"]
    assert new[0]["text"] == new[1]["date"] == datetime.date(**new[0]["date"]).isoformat() != "1984-03-12"


def test_a_day_of_birth_stays_an_ordinal(clean):
    days = [f"{day}{ordinal_ending(day)}" for day in range(1, 32)]
    assert days[:4] + days[10:13] + days[-1:] == "1st 2nd 3rd 4th 11th 12th 13th 31st".split()
    for day in days[::5]:
        new = clean({"birth_day": day, "birth_month": "3", "birth_year": "84"})["birth_day"]
        assert new in days
        assert new != day


@pytest.mark.parametrize("field", ["telegram_id", "telegram:id", "discordId", "Facebook ID", "psid"])
def test_an_account_on_a_platform_gets_the_pseudonym_of_a_user(clean, field):
    assert clean({field: 512345678})[field] == clean({"user_id": 512345678})["user_id"] != 512345678


@pytest.mark.parametrize("user", [235323, 20978392001])
def test_a_user_id_joins_across_fields_and_links(clean, user):
    def ticket(user):
        return {
            "assignee_id": user,
            "collaborator_ids": [user],
            "assigned_to": {"id": str(user)},
            "escalation_ids": [user],
            "url": f"https://acme.zendesk.com/api/v2/users/{user}.json",
        }

    new = clean(ticket(user))
    assert new == ticket(new["assignee_id"]) != ticket(user)


def test_a_messenger_export_is_read_and_written_in_its_own_escapes(tmp_path, engine):
    thread = "inbox/josemunoz_10158812345678901"
    messages = [
        {"sender_name": "José Muñoz", "content": "I’m with Łukasz 😀 C:\\u00c3\\u00a9"},
        {"sender_name": "Ольга Петрова", "photos": [{"uri": f"messages/{thread}/photos/1.jpg"}]},
    ]
    export = json.dumps({"messages": messages, "thread_path": thread}, ensure_ascii=False)
    (tmp_path / "in" / thread).mkdir(parents=True)
    (tmp_path / "in" / thread / "message_1.json").write_text(
        json.dumps(json.loads(export.encode().decode("latin-1")))
    )
    anonymize_path(tmp_path / "in", tmp_path / "out", engine)
    [path] = (tmp_path / "out").rglob("*.json")
    assert path.read_bytes().isascii()
    text = json.dumps(json.loads(path.read_text()), ensure_ascii=False).encode("latin-1").decode()
    assert not leaks(text + str(path), "José Muñoz josemunoz Łukasz Ольга Петрова 10158812345678901")
    new = json.loads(text)
    assert re.fullmatch(r"I’m with \w+ 😀 C:\\u00c3\\u00a9", new["messages"][0]["content"])
    assert new["thread_path"].startswith("inbox/")
    assert new["messages"][1]["photos"] == [{"uri": f"messages/{new['thread_path']}/photos/1.jpg"}]


def test_true_escapes_are_not_taken_for_bytes(tmp_path):
    content = json.dumps({"sender_name": "bot", "content": "café with Søren"})
    assert json.loads(rewritten(tmp_path, "a.json", content))["content"] == "café with Åke"


def test_a_messenger_export_that_a_formatter_saved_again_gives_the_same_values(tmp_path, engine):
    texts = {"sender_name": "José Muñoz", "content": "I’m with Łukasz"}
    record = {"messages": [{key: text.encode().decode("latin-1") for key, text in texts.items()}]}
    exported, saved = (
        json.loads(rewritten(tmp_path, f"{escaped}.json", json.dumps(record, ensure_ascii=escaped), engine))
        for escaped in (True, False)
    )
    assert saved == exported
    assert "ukasz" not in saved["messages"][0]["content"]


@pytest.mark.parametrize(
    "record",
    [
        {"text": "hi", "tags": ["prod", "mid"], "gen_ai.request.model": "claude-sonnet-4"},
        {"name": "ChatAnthropic", "run_type": "llm", "lc": 1, "id": ["langchain", "schema"]},
        {"Content": "hi", "DisplayName": "SYSTEM_MESSAGE"},
        {"properties": [{"name": "plan", "value": "gold"}]},
    ],
)
def test_the_words_of_a_trace_stay(clean, record):
    assert clean(record) == record


@pytest.mark.parametrize(
    "record",
    [
        {"text": "hi", "properties": [{"name": "zip", "value": "SECRET"}]},
        {"attributes": [{"key": "enduser.id", "value": {"stringValue": "SECRET"}}]},
        {"text": "hi", "distinct_id": "SECRET"},
        {"text": "hi", "zip_y": "SECRET", "user_id_x": "SECRET"},
        {"tickets": [{"id": "SECRET"}]},
        {"type": "conversation", "id": "SECRET"},
        {"text": "hi", "avatar": "https://cdn.example.com/photo?dlid=SECRET"},
    ],
)
def test_a_value_is_replaced_wherever_its_field_is_named(clean, record):
    record = json.loads(json.dumps(record).replace("SECRET", "35436"))
    assert "35436" not in json.dumps(clean(record))


@pytest.mark.parametrize(
    "log",
    [
        "input,output,environment\nhi,And your PIN?,production\n4821,Thanks,production\n",
        "user_input,bot_reply\nhi,And your PIN?\n4821,Thanks\n",
        "bot_reply,user_input\nAnd your PIN?,hi\nThanks,4821\n",
        "Postcode,10115,checked\nPIN,4821,checked\n",
        "10:02,Me,and your PIN?\n10:03,Me,4821\n",
    ],
)
def test_an_answer_is_read_after_its_question_whatever_the_columns(tmp_path, engine, log):
    assert "4821" not in rewritten(tmp_path, "log.csv", log, engine)


def test_a_form_keeps_its_labels_and_loses_its_values(tmp_path, engine):
    form = {"Customer name": "Maren Holt", "Date of birth": "02/05/1979", "Postcode": "10115", "PIN": "4821"}
    text = rewritten(tmp_path, "form.csv", "".join(f"{key},{value}\n" for key, value in form.items()), engine)
    new = dict(line.split(",") for line in text.splitlines())
    assert list(new) == list(form)
    assert set(new.values()).isdisjoint(form.values())


def test_a_person_beside_a_value_is_still_replaced(clean):
    scores = [{"name": name, "value": 3} for name in ("Maren Holt", "Amara phone")]
    assert not leaks(json.dumps(clean({"scores": scores})), "Maren Holt Amara")


def test_the_senders_of_a_line_export_are_replaced(tmp_path, engine):
    log = "2024/03/14(Thu)\n10:01\tpixelfox\tnote: hello\n"
    assert re.fullmatch(
        r"2024/03/14\(Thu\)\n10:01\t(?!pixelfox)\w+\tnote: hello\n", rewritten(tmp_path, "a.txt", log, engine)
    )


def test_telegram_offsets_follow_the_new_text(tmp_path):
    def message(text, offset, user):
        return {"text": text, "entities": [{"offset": offset, "length": 5, "user": {"id": user}}]}

    new = json.loads(rewritten(tmp_path, "log.json", json.dumps(message("😀 Amara /help", 9, 77))))
    user = new["entities"][0]["user"]["id"]
    assert user != 77
    assert new == message("😀 Chiamaka /help", 12, user)


def test_a_partition_folder_gets_the_pseudonym_of_its_id(tmp_path, engine):
    (tmp_path / "in" / "user_id=5").mkdir(parents=True)
    (tmp_path / "in" / "user_id=5" / "a.json").write_text('{"user_id": 5}')
    anonymize_path(tmp_path / "in", tmp_path / "out", engine)
    [file] = (tmp_path / "out").rglob("*.json")
    assert file.parent.name == f"user_id={json.loads(file.read_text())['user_id']}" != "user_id=5"


def test_an_id_among_attributes_joins(clean):
    new = clean(
        {"session_id": "s-81", "attributes": [{"key": "session.id", "value": {"stringValue": "s-81"}}]}
    )
    assert new["attributes"] == [{"key": "session.id", "value": {"stringValue": new["session_id"]}}]


def test_a_photo_s_link_keeps_its_file_ending(clean):
    new = clean({"text": "hi", "avatar_url": "https://cdn.example.org/u/maren.png"})["avatar_url"]
    assert re.fullmatch(r"https://\w+\.example\.com/\w+/(?!maren)\w+\.png", new)


@pytest.mark.parametrize(
    "record",
    [
        {"buttons": [{"label": "Email", "value": "email"}, {"label": "Password", "value": "reset_password"}]},
        {"text": "hi", "user_y": 44, "avatar": "assistant"},
        [{"type": "user", "id": 1, "text": "hi"}, {"type": "bot", "id": 2, "reply_to": 1, "text": "hello"}],
    ],
)
def test_what_only_looks_like_a_named_value_stays(clean, record):
    assert clean(record) == record


@pytest.mark.parametrize(
    ("name", "log"),
    [
        ("log.csv", "topic,message\npassword,I forgot my password\naddress,I moved 2 days ago\n"),
        ("log.csv", "column,count\nemail,1520\npostcode,1433\n"),
        ("log.txt", "00:00:01\t00:00:04\tHello there\n10:01:03\tERROR\tDisk low\n"),
    ],
)
def test_what_only_looks_like_a_form_or_a_line_export_stays(tmp_path, engine, name, log):
    assert rewritten(tmp_path, name, log, engine) == log
