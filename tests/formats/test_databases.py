import glob
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing

import psycopg
import pytest

from anonymizer.batch import anonymize_path
from anonymizer.errors import AnonymizerError
from tests.logs import SAMPLES, PlainEngine, parse_lines, rewritten
from tests.programs import needed
from tests.servers import free_port

DUMP = (SAMPLES / "rasa/tracker_store.sql").read_text()
EVENTS = "SELECT id, sender_id, type_name, timestamp, intent_name, action_name, data FROM events ORDER BY id"


def query(path, sql, script=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
        return connection.execute(sql).fetchall()


def assert_like_the_broker_file(rows, tmp_path):
    broker = rewritten(tmp_path, "broker.jsonl", (SAMPLES / "rasa/broker_events.jsonl").read_text())
    assert [{"sender_id": row[1], **json.loads(row[6])} for row in rows] == parse_lines(broker)
    assert [row[:1] + row[2:6] for row in rows] == [
        row[:1] + row[2:6] for row in query(":memory:", EVENTS, DUMP)
    ]


def test_a_sqlite_store_is_rebuilt_without_old_pages_or_search_indexes(tmp_path):
    extras = """CREATE VIRTUAL TABLE search USING fts5(body); INSERT INTO search VALUES ('Zebedee');
        CREATE TABLE notes (body); INSERT INTO notes VALUES ('Zebedee'), (x'ffd8');
        DELETE FROM notes WHERE rowid = 1;"""
    query(tmp_path / "t.db", EVENTS, DUMP + extras)
    summary = anonymize_path(f"sqlite:///{tmp_path}/t.db", tmp_path / "out.db", PlainEngine())
    assert_like_the_broker_file(query(tmp_path / "out.db", EVENTS), tmp_path)
    assert b"zebedee" not in (tmp_path / "out.db").read_bytes().lower()
    assert query(tmp_path / "out.db", "SELECT name FROM sqlite_master WHERE type = 'index'") == [
        ("ix_events_sender_id",)
    ]
    assert summary.notes.left_out.total() == 2


def test_a_dump_gives_a_dump(tmp_path):
    assert_like_the_broker_file(query(":memory:", EVENTS, rewritten(tmp_path, "t.sql", DUMP)), tmp_path)


def test_a_dump_cannot_write_other_files(tmp_path):
    with pytest.raises(AnonymizerError, match="not a dump"):
        rewritten(tmp_path, "t.sql", f"ATTACH '{tmp_path}/other.db' AS o; CREATE TABLE o.t (a);")
    assert not (tmp_path / "other.db").exists()


@pytest.fixture(scope="module")
def server():
    """The URL of a PostgreSQL server of our own, without the database's name."""
    control = needed("pg_ctl", *glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"))
    folder, port = tempfile.mkdtemp(), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
    if user:
        shutil.chown(folder, user)

    def run(*arguments):
        subprocess.run([control, "-D", f"{folder}/data", "-s", *arguments], user=user, cwd=folder, check=True)

    run("init", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")
    run("start", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
    yield f"postgresql://postgres:secret@127.0.0.1:{port}/"
    run("stop", "-m", "immediate")
    shutil.rmtree(folder)


def test_a_postgres_store_is_copied_to_a_new_database(server, tmp_path):
    with psycopg.connect(server + "postgres") as source:
        source.execute(
            """CREATE SEQUENCE events_id_seq;
            CREATE TABLE events (id integer PRIMARY KEY DEFAULT nextval('events_id_seq'),
                sender_id varchar(255) NOT NULL, type_name varchar(255), timestamp float, intent_name text,
                action_name text, data text);
            CREATE INDEX ix_events_sender_id ON events (sender_id);
            CREATE SCHEMA crm; CREATE TYPE crm.mood AS ENUM ('ok');
            CREATE TABLE crm.users (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text,
                mood crm.mood);
            CREATE TABLE crm.notes (user_id int REFERENCES crm.users, extra jsonb,
                at timestamptz, tags text[]);
            INSERT INTO crm.users (name, mood) VALUES ('Hope', 'ok');
            INSERT INTO crm.notes VALUES (1, '{"k": "Amara"}', '2025-03-04 09:15:00.5Z', '{Amara}');
            SELECT setval('events_id_seq', 188)"""
        )
        source.cursor().executemany(
            f"INSERT INTO events VALUES ({', '.join(['%s'] * 7)})", query(":memory:", EVENTS, DUMP)
        )

    anonymize_path(server + "postgres", server + "clean", PlainEngine())

    with psycopg.connect(server + "clean") as copy:
        assert_like_the_broker_file(copy.execute(EVENTS).fetchall(), tmp_path)
        joined = """SELECT name, extra, tags, at = '2025-03-04 09:15:00.5Z'
            FROM crm.users JOIN crm.notes ON id = user_id"""
        assert copy.execute(joined).fetchall() == [("epoH", {"k": "Chiamaka"}, ["Chiamaka"], True)]
        assert copy.execute("INSERT INTO events (sender_id) VALUES ('x') RETURNING id").fetchone() == (189,)
        assert copy.execute("SELECT count(*) FROM pg_indexes WHERE tablename = 'events'").fetchone() == (2,)
    with pytest.raises(AnonymizerError, match="already has these tables") as caught:
        anonymize_path(server + "postgres", server + "postgres", PlainEngine())
    assert "secret" not in str(caught.value)


def test_a_missing_database_is_named_without_its_password(server):
    with pytest.raises(AnonymizerError, match=r"127.0.0.1:\d+/absent") as caught:
        anonymize_path(server + "absent", server + "other", PlainEngine())
    assert "secret" not in str(caught.value)
