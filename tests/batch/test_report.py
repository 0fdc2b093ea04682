import re
import subprocess

from anonymizer import Anonymizer
from anonymizer.batch.report import render_report
from anonymizer.batch.review import review_of
from anonymizer.batch.tally import Summary
from anonymizer.formats.rules import TURN
from anonymizer.formats.sheet import Sheet
from anonymizer.keys import Key
from anonymizer.records import Finding, Replacement, Result
from tests.logs import RASA_PEOPLE, SAMPLES, json_lines, leaks, parse_lines, rewritten
from tests.programs import needed

SCRIPTS = "</mark></td><script>document.title='ran'</script><img src=x onerror=document.title='ran'> $reviews"


def test_the_report_is_inert_and_holds_nobody(tmp_path):
    record = {"chat_id": "Amara Okonjo", "author": "Amara Okonjo", "text": f"I am Amara Okonjo {SCRIPTS}"}
    log = json_lines([{**record, SCRIPTS: "amara@example.com", "Amara Okonjo": "amara@example.com"}])
    log += (SAMPLES / "rasa/broker_events.jsonl").read_text()
    report = tmp_path / "report.html"
    new = parse_lines(rewritten(tmp_path, "log.jsonl", log, Anonymizer("test"), report=report))
    assert leaks(report.read_text("utf-8"), RASA_PEOPLE) == []

    flags = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ]
    command = [needed("chromium", "chromium-browser"), *flags, f"--user-data-dir={tmp_path}/profile"]
    page = subprocess.run(
        [*command, "--dump-dom", report.as_uri()], capture_output=True, check=True, timeout=300
    ).stdout.decode()

    assert "<title>Anonymization report</title>" in page
    assert not re.search("<(script|img)", page)
    assert "&lt;script&gt;" in page
    assert f'title="PERSON">{new[0]["author"]}</mark>' in page
    assert page.count('<rect class="before"') == page.count('<rect class="after"') > 2
    assert re.search(r"EMAIL</th>.*<code>text</code>", page)


def test_near_misses_are_marked_where_they_stand_in_the_output():
    sheet = Sheet(Key.resolve("test"))
    sheet.add("Jo met Hope", TURN, "Jo")
    result = Result(
        "Miriam met Hope", [Replacement(0, 2, "PERSON", "Miriam", 1)], [Finding(7, 11, "PERSON", 0.2)]
    )
    sheet.receive([result])
    page = render_report(Summary(reviews=[review_of(sheet, "", 0)]))
    assert '>Miriam</mark> met <mark class="near" title="score 0.20">Hope</mark>' in page
    assert "speaker 1" in page
    assert "Jo" not in page
