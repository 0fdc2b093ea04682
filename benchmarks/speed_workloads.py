"""The logs that speed.py times: real messages, none of them twice, in each file format."""

import csv
import json
import random
import sqlite3
from contextlib import closing

import regex

from anonymizer.evaluation.labelled import conversations, labelled_files, read_labelled

NON_LATIN = regex.compile(r"(?V1)[\p{L}--\p{Latin}]{2}")
SHORT_WORDS = 5
LONG_WORDS = 150


def read_rows(folder):
    """Each distinct message of the corpora in and under `folder`. Whole conversations are shuffled."""
    folders = sorted({folder, *(path for path in folder.rglob("*") if path.is_dir())})
    chats = [
        chat
        for each in folders
        for file in labelled_files(each)
        for chat in conversations(read_labelled(file))
    ]
    random.Random(0).shuffle(chats)
    distinct = {}
    for number, chat in enumerate(chats):
        for message in chat:
            distinct.setdefault(message.text, (f"chat-{number}", message))
    return list(distinct.values())


def workloads(messages, count):
    """Lists of rows by name. `chat` has `count` messages, `large` ten times that, if the corpora do."""

    def rows(wanted, limit):
        chosen = [(chat, message) for chat, message in messages if wanted(message)][:limit]
        return [{"conversation_id": c, "speaker": m.speaker or "user", "text": m.text} for c, m in chosen]

    def is_english_chat(message):
        return message.language == "en" and message.speaker and message.conversation

    return {
        "chat": rows(is_english_chat, count),
        "short": rows(lambda m: is_english_chat(m) and len(m.text.split()) <= SHORT_WORDS, count),
        "long": list(_joined(rows(is_english_chat, count))),
        "name-heavy": rows(lambda m: m.language == "en" and any(s.label == "PERSON" for s in m.spans), count),
        "non-Latin": rows(lambda m: m.language != "en" and NON_LATIN.search(m.text), count),
        "large": rows(lambda m: True, 10 * count),
    }


def _joined(rows):
    words = []
    for row in rows:
        words += row["text"].split()
        if len(words) >= LONG_WORDS:
            yield {**row, "text": " ".join(words)}
            words = []


def write_jsonl(rows, path):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")


def _write_json(rows, path):
    path.write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")


def _write_csv(rows, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def _write_table(rows, path):
    import pandas
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    frame = pandas.DataFrame(rows)
    if path.suffix == ".parquet":
        frame.to_parquet(path)
    else:
        frame.replace(ILLEGAL_CHARACTERS_RE, " ", regex=True).to_excel(path, index=False)


def _write_openai(rows, path):
    """Nested JSON: a conversation a line, each text inside a list of content parts."""
    chats = {}
    for row in rows:
        role = "assistant" if row["speaker"] == "bot" else "user"
        message = {"role": role, "content": [{"type": "text", "text": row["text"]}]}
        chats.setdefault(row["conversation_id"], []).append(message)
    write_jsonl([{"messages": messages} for messages in chats.values()], path)


def rasa_event(row, time):
    event = {"event": row["speaker"], "timestamp": 1.7e9 + time, "text": row["text"]}
    if row["speaker"] == "bot":
        return {**event, "data": {"buttons": None, "custom": None}}
    intent = {"name": "inform", "confidence": 0.9}
    return {**event, "parse_data": {"intent": intent, "entities": [], "text": row["text"]}}


def _write_rasa_events(rows, path):
    write_jsonl(
        [{"sender_id": row["conversation_id"], **rasa_event(row, n)} for n, row in enumerate(rows)], path
    )


def _write_tracker_store(rows, path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE events (id INTEGER PRIMARY KEY, sender_id VARCHAR(255), type_name VARCHAR(255), "
            "timestamp FLOAT, intent_name VARCHAR(255), action_name VARCHAR(255), data TEXT)"
        )
        database.executemany(
            "INSERT INTO events VALUES (NULL, ?, ?, ?, NULL, NULL, ?)",
            [
                (row["conversation_id"], row["speaker"], 1.7e9 + n, json.dumps(rasa_event(row, n)))
                for n, row in enumerate(rows)
            ],
        )


def _write_whatsapp(rows, path):
    authors = {"user": "Amara Okonjo", "bot": "Jonas Brückner"}
    lines = (f"3/4/25, 9:15 AM - {authors[row['speaker']]}: {row['text']}\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8")


def _write_text(rows, path):
    path.write_text("".join(row["text"] + "\n" for row in rows), encoding="utf-8")


#: name: (file suffix, writer)
FORMATS = {
    "JSON": (".json", _write_json),
    "CSV": (".csv", _write_csv),
    "Parquet": (".parquet", _write_table),
    "xlsx": (".xlsx", _write_table),
    "nested JSON (OpenAI)": (".jsonl", _write_openai),
    "Rasa events": (".jsonl", _write_rasa_events),
    "SQLite tracker store": (".db", _write_tracker_store),
    "WhatsApp": (".txt", _write_whatsapp),
    "plain text": (".txt", _write_text),
}
