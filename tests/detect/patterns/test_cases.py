import re
from pathlib import Path

import pytest

from anonymizer.detect.patterns import find_patterns
from anonymizer.text import merge_overlaps


def cases():
    label = None
    for line in Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").splitlines():
        if re.fullmatch(r"\[\w+\]", line):
            label = line[1:-1]
        elif line and not line.startswith("# "):
            yield pytest.param(label, line, id=line)


@pytest.mark.parametrize(("label", "line"), list(cases()))
def test_finds_the_marked_values_and_nothing_else(label, line):
    question, _, marked = line.rpartition(" >> ")
    text = re.sub("[«»‹›]", "", marked)
    for finding in reversed(merge_overlaps(find_patterns(text, question))):
        opening, closing = "«»" if finding.label == label else "‹›"
        value = text[finding.start : finding.end]
        text = text[: finding.start] + opening + value + closing + text[finding.end :]
    assert text == marked
