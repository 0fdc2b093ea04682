from pathlib import Path

import pytest

from anonymizer.detect import vocabulary
from anonymizer.detect.fields import label_of_field
from anonymizer.detect.patterns.cues import asked_in
from anonymizer.records import LABELS

FILES = sorted(Path(vocabulary.__file__).parent.glob("*.txt"))
WORD_LISTS = {"follows", "copula", "tie", "filler", "gap", "function", "unit", "state", "request", "again"}


def test_no_line_has_a_misspelt_name():
    fields = {f"{prefix}field {label.lower()}" for prefix in ("", "bare ") for label in LABELS}
    assert set(vocabulary.LISTS) - fields == WORD_LISTS | {kind.lower() for kind in vocabulary.CUES}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_each_language_can_announce_a_password_a_birth_date_and_an_address(file):
    names = {line.partition(":")[0] for line in file.read_text(encoding="utf-8").splitlines()}
    assert names >= {"password", "date_of_birth", "address"}


@pytest.mark.parametrize("kind", vocabulary.CUES)
def test_no_cue_is_dead_or_hidden_by_another(kind):
    phrases = [" ".join(phrase.split()).rstrip("*") for phrase in vocabulary.CUES[kind].split(",")]
    assert [phrase for phrase in phrases if asked_in(f"{phrase}?") != (kind,)] == []


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Data urodzenia", "DATE_OF_BIRTH"),
        ("Hasło", "PASSWORD"),
        ("ΕΠΩΝΥΜΟ", "PERSON"),
        ("Ім'я", "PERSON"),
        ("วันเกิด", "DATE_OF_BIRTH"),
        ("Họ và tên", "PERSON"),
        ("familiya", "PERSON"),
        ("نام", "PERSON"),
        ("nm", None),
        ("Peru", None),
    ],
)
def test_field_names(name, label):
    assert label_of_field(name) == label
