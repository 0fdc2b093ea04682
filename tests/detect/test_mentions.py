import pytest

from anonymizer import Anonymizer
from anonymizer.detect.mentions import with_capitalized_neighbours
from anonymizer.detect.not_names import is_common_noun, is_role_label
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.records import Finding


@pytest.mark.parametrize(
    ("text", "score", "is_noun"),
    [
        ("ask the bill", 0.3, True),
        ("ask the bill", 0.9, False),
        ("ask the Bill", 0.3, False),
        ("bathe bill", 0.3, False),
    ],
)
def test_only_a_doubtful_lower_case_word_after_the_is_a_noun(text, score, is_noun):
    assert (
        is_common_noun(text, Finding(len(text) - 4, len(text), "PERSON", score), shipped_lexicon()) == is_noun
    )


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("please ask He Binglin today", "He Binglin"),
        ("please ask Binglin Sun today", "Binglin Sun"),
        ("please ask Binglin Ògúnlẹ́sì today", "Binglin Ògúnlẹ́sì"),
        ("sonra Binglin Romalılara geldi", "Binglin"),
        ("please ask Binglin Tuesday morning", "Binglin"),
        ("He Binglin told me", "Binglin"),
        ("please ask Dr Binglin Why not", "Binglin"),
    ],
)
def test_a_surname_with_a_capital_in_mid_sentence_joins_the_name(text, whole):
    start = text.index("Binglin")
    found = with_capitalized_neighbours(text, Finding(start, start + 7, "PERSON"), shipped_lexicon())
    assert text[found.start : found.end] == whole


@pytest.mark.parametrize(
    ("text", "mention", "is_role"),
    [
        ("user: hi\nBot: hello", "Bot", True),
        ("**Bot**: hello", "Bot", True),
        ("<bot> hello", "bot", True),
        ("AI: hello", "AI", True),
        ("Ai: hello", "Ai", False),
        ("ask Mr Bot: he knows", "Bot", False),
        ("Bot called today", "Bot", False),
        ("Bot Jansen: hello", "Bot Jansen", False),
    ],
)
def test_a_role_that_labels_a_line_is_no_name(text, mention, is_role):
    start = text.index(mention)
    assert is_role_label(text, Finding(start, start + len(mention), "PERSON")) == is_role


@pytest.mark.parametrize(
    ("text", "rewritten"),
    [
        ("IBAN NL91ABNA0417164300", "IBAN [IBAN_1]"),
        ("aadhaar 2345 6789 0123", "aadhaar [ID_1]"),
        ("call Iban +34 612 345 678", "call [PERSON_1] [PHONE_1]"),
    ],
)
def test_a_word_that_labels_the_value_after_it_is_no_name(text, rewritten):
    assert Anonymizer("k", {"mode": "placeholder"}).anonymize(text).text == rewritten
