import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.detect.patterns import find_patterns
from anonymizer.detect.patterns.tables import without_tags
from anonymizer.text import merge_overlaps

ROWS = [
    ["Plan", "DOB", "Zip", "Total"],
    ["Gold", "1984-03-12", "78701", "4999"],
    ["Basic", "2015-01-09", "78702", "1234"],
]


def found(text):
    return [(each.label, text[each.start : each.end]) for each in merge_overlaps(find_patterns(text))]


@pytest.mark.parametrize(
    "text",
    [
        *("\n".join(separator.join(row) for row in ROWS) for separator in ",;\t|"),
        "\r\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 4, *ROWS[1:]]),
        "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in ROWS),
    ],
)
def test_a_heading_announces_every_cell_of_its_column(text):
    assert found(f"see below\n{text}\nthanks") == [
        ("DATE_OF_BIRTH", "1984-03-12"),
        ("POSTCODE", "78701"),
        ("DATE_OF_BIRTH", "2015-01-09"),
        ("POSTCODE", "78702"),
    ]


def test_sentences_with_commas_are_no_table():
    assert found("Hi, about my password\nthanks, Bernard\nok, sunflower") == []


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.sampled_from(["<td>", "</TD>", "</tr>", "<br/>", "<a href='x'>", "é", " "])))
def test_taking_out_tags_keeps_offsets(pieces):
    text = "".join(pieces)
    bare = without_tags(text)
    assert [at for at, each in enumerate(bare) if each == "é"] == [
        at for at, each in enumerate(text) if each == "é"
    ]
    assert "<td>" not in bare


def test_a_column_of_names_holds_names_even_if_they_are_words():
    assert found("| First name | Age |\n|---|---|\n| Will | 40 |\n| N/A | 41 |") == [("PERSON", "Will")]


@pytest.mark.parametrize(
    "text",
    [
        "| Test | Result |\n|---|---|\n| login | passed |\n| signup | failed |",
        "| Column | Type |\n|---|---|\n| password | text |\n| email | text |",
        "| username | password | email |",
        "| Name | Stock |\n|---|---|\n| Gold Plan | 5 |",
    ],
)
def test_a_cue_in_a_cell_is_no_heading(text):
    assert found(text) == []


def test_a_form_has_its_headings_at_the_side():
    assert found("| First name | - |\n| City | Bath |\n| Password | sunflower |") == [
        ("PASSWORD", "sunflower")
    ]
