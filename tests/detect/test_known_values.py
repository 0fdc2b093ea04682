import pytest

from anonymizer.detect.known_values import KnownValues
from anonymizer.text import merge_overlaps


def found(label, value, text, others=0):
    known = KnownValues()
    known.add(label, value)
    for number in range(others):
        known.add("ID", f"X{number:06}")
    return [text[finding.start : finding.end] for finding in merge_overlaps(known.find(text))]


@pytest.mark.parametrize("others", [0, 100])
@pytest.mark.parametrize(
    ("label", "value", "text", "expected"),
    [
        ("ID", "HB-20417", "is hb 20417 open?", "hb 20417"),
        ("ID", "40417", "رقم ٤٠٤١٧", "٤٠٤١٧"),
        ("ID", "two zero four one seven seven", "I have 204177 here", "204177"),
        ("ID", "40417", "订单40417在哪", "40417"),
        ("PHONE", "+44 7700 900123", "try 07700-900-123", "07700-900-123"),
        ("EMAIL", "tvarga81@example.com", "I am TVarga81 there", "TVarga81"),
        ("USERNAME", "kbrandt", "Thanks, KBrandt!", "KBrandt"),
        ("PASSWORD", "#Tulip47!", "so #Tulip47! fails", "#Tulip47!"),
        ("ADDRESS", "48 Quillfeather Lane, Apt 3B", "is quillfeather lane far?", "quillfeather lane"),
        ("DATE_OF_BIRTH", "04/03/1990", "so that is 4 March 1990, on 5 March 2020", "4 March 1990"),
        ("DATE_OF_BIRTH", "04/03/1990", "so that is April 3rd, 1990", "April 3rd, 1990"),
    ],
)
def test_a_value_is_found_in_another_spelling(label, value, text, expected, others):
    assert found(label, value, text, others) == [expected]


@pytest.mark.parametrize(
    ("label", "value", "text"),
    [
        ("PASSWORD", "1030", "at 10:30 it costs $1030, or 1030 euros, or 1030.50"),
        ("PASSWORD", "123", "123 apples"),
        ("ID", "40417", "140417 and 404170"),
        ("USERNAME", "user", "the user left"),
        ("ID", "not known", "it is not known"),
        ("EMAIL", "none", "none of them"),
        ("EMAIL", "info@example.com", "more info"),
        ("ID", "", "anything"),
    ],
)
def test_lookalikes_stay(label, value, text):
    assert found(label, value, text) == []


def test_is_false_until_it_knows_a_value():
    known = KnownValues()
    assert not known
    known.add("ID", "40417")
    assert known


def test_the_name_that_a_handle_is_made_of_is_a_person():
    known = KnownValues()
    known.add("USERNAME", "zoe_adeyemi")
    assert [finding.label for finding in known.find("Zoë Adeyemi is zoe_adeyemi")] == ["PERSON", "USERNAME"]
