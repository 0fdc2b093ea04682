from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.detect import patterns
from anonymizer.detect.patterns import find_patterns
from anonymizer.notation.number_words import _values
from anonymizer.records import LABELS, PASSWORD
from anonymizer.text import merge_overlaps

PIECES = [
    *[
        "my password is",
        "born on",
        "I live at",
        "account number",
        "username",
        "https://",
        "example.org",
        "?name=",
        " at ",
        " dot ",
    ],
    *[
        "48",
        "0113 496",
        "+44",
        "1990",
        "May",
        "Mill Lane",
        "rue",
        "straße",
        "five five",
        "double",
        "一二三",
        "٤٥",
        "İ",
        "ß",
        "²",
        "生日",
        "路8号",
        "GB82",
    ],
    *" \n\0@./:-(),%#'\"=",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join)
QUESTIONS = st.sampled_from(
    ["", "Your password?", "Your address and date of birth?", "Email or phone?", "ID?"]
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS, QUESTIONS)
def test_findings_lie_inside_the_text(text, question):
    for finding in find_patterns(text, question):
        assert 0 <= finding.start < finding.end <= len(text)
        assert finding.label in LABELS


@pytest.mark.parametrize("zero", "٠۰०০๐")
def test_digits_of_any_script_count(zero):
    text = "call 0113 496 0738".translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})
    assert [finding[:3] for finding in find_patterns(text)] == [(5, 18, "PHONE")]


@pytest.mark.parametrize("language", ["de", "nl", "it", "es", "ru"])
def test_a_number_dictated_in_its_longest_words_is_found(language):
    text = " ".join(sorted(_values(language), key=len)[-4:])
    assert [finding[:3] for finding in find_patterns(text, "Phone number?")] == [(0, len(text), "PHONE")]


def test_a_private_key_goes_and_its_frame_stays():
    body = "MIIEvQIBADANBg\nkqhkiG9w0BAQEF=="
    text = f"-----BEGIN PRIVATE KEY-----\n{body}\n-----END PRIVATE KEY-----"
    assert [(text[start:end], label) for start, end, label, _ in find_patterns(text)] == [(body, PASSWORD)]


def test_a_value_is_found_after_a_very_long_run():
    text = "a.a@" * 5_000 + " " + "7" * 20_000 + " or ana@example.com"
    assert (len(text) - 15, len(text)) in [finding[:2] for finding in find_patterns(text)]


def test_an_ordinary_message_is_not_scanned(monkeypatch):
    monkeypatch.setattr(patterns, "Scan", None)
    assert find_patterns("Can I book a table for 2 at 8pm?", "How can I help?") == []


def test_a_quoted_address_is_found_whole():
    text = "> 48 Quillfeather Lane\n>Suite 680\n>Port Ansel 15896"
    found = [text[start:end] for start, end, _, _ in merge_overlaps(find_patterns(text))]
    assert found == ["48 Quillfeather Lane\n>Suite 680", "15896"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from([*PIECES[:18], "7", "kd", "flat", "Lindenweg", "the"]), max_size=6), QUESTIONS
)
def test_the_gate_hides_no_finding(words, question):
    text = " ".join(words)
    with patch.object(patterns, "may_hold_value", return_value=True):
        ungated = find_patterns(text, question)
    assert find_patterns(text, question) == ungated
