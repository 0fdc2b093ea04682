import os
import random
import subprocess
import sys
import tempfile

import pytest

from anonymizer import Anonymizer
from anonymizer.batch import anonymize_path, chunks, spill
from anonymizer.batch.pipeline import Progress
from anonymizer.errors import AnonymizerError
from tests.logs import PlainEngine, chatter, json_lines, parse_lines, rewritten
from tests.servers import free_port

LOG = json_lines(chatter(120))


@pytest.fixture
def small(monkeypatch):
    """Limits at which a small log takes the paths of a huge one."""
    monkeypatch.setattr(spill, "MEMORY_BUDGET", 10_000)
    monkeypatch.setattr(spill, "_BLOCK", 2_000)
    monkeypatch.setattr(chunks, "CHUNK_WEIGHT", 2_000)
    monkeypatch.setattr(chunks, "LONG_WEIGHT", 10_000)


def test_spilled_rows_are_sorted_and_unreadable(small, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: (tmp_path / "spill").open("w+b"))
    rows = [(number, "Amara Okonjo", 12) for number in range(1000)]
    sorter = spill.SortedRows()
    sorter.extend(random.Random(0).sample(rows, len(rows)))
    assert list(sorter) == list(sorter) == rows
    assert (tmp_path / "spill").stat().st_size > 10_000
    assert b"Amara" not in (tmp_path / "spill").read_bytes()


def test_a_late_turn_protects_its_own_conversation_across_the_file(small, tmp_path):
    new = parse_lines(rewritten(tmp_path, "log.jsonl", LOG, Anonymizer("test")))
    assert [record["text"] for record in new[:120]] == [
        f"parcel {number} is for {record['first_name']}" for number, record in enumerate(new[240:])
    ]
    assert len({record["first_name"] for record in new[240:]} - {"Hope"}) > 1


def test_the_end_of_a_very_long_conversation_protects_its_start(small, tmp_path):
    new = parse_lines(rewritten(tmp_path, "log.jsonl", json_lines(chatter(1, 300)), Anonymizer("test")))
    assert len(new) == 300
    assert new[0]["text"] == f"parcel 0 is for {new[-1]['first_name']}" != "parcel 0 is for Hope"


def test_records_without_an_id_are_read_in_order_and_share_surrogates(monkeypatch, tmp_path):
    monkeypatch.setattr(chunks, "STRETCH", 2)
    log, engine = json_lines({"author": "Amara Okonjo", "text": text} for text in "abcde"), PlainEngine()
    rewritten(tmp_path, "log.jsonl", log, engine)
    assert engine.turns() == [["a", "b"], ["c", "d"], ["e"]]
    assert (
        len({each["author"] for each in parse_lines(rewritten(tmp_path, "log.jsonl", log, Anonymizer()))})
        == 1
    )


def test_workers_give_the_same_bytes(small, tmp_path):
    alone, together = (rewritten(tmp_path, "log.jsonl", LOG, Anonymizer("test"), workers=n) for n in (1, 2))
    assert alone == together


def test_a_fault_in_the_engine_writes_and_quotes_nothing(tmp_path):
    class Faulty(PlainEngine):
        def anonymize_many(self, transcripts):
            raise KeyError(transcripts[0].messages[0].text)

    with pytest.raises(AnonymizerError, match="KeyError") as caught:
        rewritten(tmp_path, "log.txt", "Amara", Faulty())
    assert "Amara" not in str(caught.value)
    assert os.listdir(tmp_path) == ["log.txt"]


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(small, tmp_path):
    from distributed import Client

    address = f"tcp://127.0.0.1:{free_port()}"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path / "dask")]
    commands = [["scheduler", "--port", address.rpartition(":")[2]], worker, worker]
    with (tmp_path / "cluster.log").open("wb") as log:
        processes = [
            subprocess.Popen([sys.executable, "-m", "dask", *each, *common], stderr=log) for each in commands
        ]

    class Killer(Progress):
        chunks = 0

        def advance(self, records, weight):
            self.chunks += 1
            if self.chunks == 3:
                processes[1].kill()

    try:
        with Client(address, timeout=300, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=300)
        (tmp_path / "log.jsonl").write_text(LOG)
        target = tmp_path / "cluster.jsonl"
        anonymize_path(
            tmp_path / "log.jsonl", target, Anonymizer("test"), scheduler=address, progress=Killer()
        )
        assert [process.poll() is None for process in processes] == [True, False, True]
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert target.read_text() == rewritten(tmp_path, "log.jsonl", LOG, Anonymizer("test"))
    assert "Hope" not in (tmp_path / "cluster.log").read_text()
