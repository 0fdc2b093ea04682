import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer import Anonymizer, AnonymizerError, Message, Transcript
from anonymizer.text import splice

ANONYMIZER = Anonymizer(key="a secret")
INTRODUCTION = "hi, my name is Amara Okonjo"
PIECES = [
    "my name is ",
    "Amara",
    " Okonjo",
    "ольга ",
    "王伟",
    "a@b.org",
    "+44 7700 900123",
    "\u200b",
    "\ud83d",
    "-",
    "\0",
    "\n",
]


def test_one_mention_is_one_replacement():
    result = ANONYMIZER.anonymize(INTRODUCTION)
    (replacement,) = result.replacements
    assert (replacement.start, replacement.end, replacement.label) == (15, 27, "PERSON")
    assert result.text == f"hi, my name is {replacement.surrogate}"
    assert not re.search("(?i)amara|okonjo", result.text)


def test_parts_follow_the_full_name():
    turns = ["Is Okonjo on the list?", INTRODUCTION, "Thanks, Amara.", "AMARA OKONJO"]
    results = ANONYMIZER.anonymize_conversation([{"speaker": None, "text": text} for text in turns])
    given, family = results[1].replacements[0].surrogate.split()
    assert [result.text for result in results] == [
        text.replace("Amara", given)
        .replace("Okonjo", family)
        .replace("AMARA OKONJO", f"{given} {family}".upper())
        for text in turns
    ]


def test_surrogates_follow_from_key_and_conversation(monkeypatch):
    monkeypatch.setenv("CHAT_ANONYMIZER_KEY", "a secret")
    first = ANONYMIZER.anonymize(INTRODUCTION, "c0").text
    assert Anonymizer().anonymize(INTRODUCTION, "c0").text == first
    assert pickle.loads(pickle.dumps(ANONYMIZER)).anonymize(INTRODUCTION, "c0").text == first
    assert Anonymizer("another").anonymize(INTRODUCTION, "c0").text != first
    assert len({ANONYMIZER.anonymize(INTRODUCTION, f"c{number}").text for number in range(8)}) > 4


def test_a_batch_agrees_with_single_calls():
    texts = [INTRODUCTION, "no names here", "ask Dr. Wanjiru Kamau", ""]
    batch = ANONYMIZER.anonymize_many([Transcript([Message(text)]) for text in texts])
    assert [results[0].text for results in batch] == [Anonymizer("a secret").anonymize(t).text for t in texts]


def test_a_name_at_the_end_of_a_long_message_is_found():
    result = ANONYMIZER.anonymize("the parcel is late and nobody answers. " * 3000 + INTRODUCTION)
    assert len(result.replacements) == 1
    assert "Okonjo" not in result.text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=8).map("".join))
def test_only_the_replacements_change_any_text(text):
    result = ANONYMIZER.anonymize(text)
    edges = [edge for each in result.replacements for edge in (each.start, each.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert result.text == splice(text, result.replacements)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ANONYMIZER.anonymize(b"Amara"), "Pass a str"),
        (lambda: ANONYMIZER.anonymize_conversation([{"content": "Amara"}]), "Message 1 has no text"),
        (lambda: ANONYMIZER.anonymize("Amara " * 1_000_000), "the limit is 5,000,000"),
        (lambda: ANONYMIZER.anonymize("x", known={"PERSONS": ["Amara"]}), "Did you mean 'PERSON'"),
        (lambda: Anonymizer(""), "non-empty"),
    ],
)
def test_bad_input_is_refused_without_quoting_it(call, message):
    with pytest.raises(AnonymizerError, match=message) as caught:
        call()
    assert "Amara" not in str(caught.value)


def test_no_repr_shows_text_or_key():
    anonymizer = Anonymizer("a secret", {"deny": ["Amara"]})
    shown = repr([anonymizer, anonymizer.key, anonymizer.conversation("Amara"), Message(INTRODUCTION)])
    assert not re.search("Amara|secret|my name", shown + repr(anonymizer.anonymize(INTRODUCTION)))
