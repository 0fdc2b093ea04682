"""Short conversations of invented people, each with what must go and what must stay."""

import json
import re
from pathlib import Path

import pytest

from anonymizer import Anonymizer

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "samples/cases.jsonl").read_text("utf-8").splitlines()
]
ANONYMIZER = Anonymizer(key="cases")


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    output = "\n".join(result.text for result in ANONYMIZER.anonymize_conversation(case["messages"]))
    assert [gone for gone in case["gone"] if re.search(rf"(?i)(?<!\w){re.escape(gone)}(?!\w)", output)] == []
    assert [kept for kept in case["kept"] if kept not in output] == []
