"""What one turn means for another. The examples are model-written, with invented values."""

import re

import pytest

from anonymizer import Anonymizer, Message

ANONYMIZER = Anonymizer("k")


def said(*turns):
    """The bot speaks first."""
    messages = [Message(text, "user" if number % 2 else "bot") for number, text in enumerate(turns)]
    return ANONYMIZER.anonymize_conversation(messages, "c")


def found(*turns):
    return [(turns[-1][each.start : each.end], each.label) for each in said(*turns)[-1].replacements]


@pytest.mark.parametrize(
    ("turns", "value", "label"),
    [
        (("Account number?", "5590127", "I can't find that.", "try 8812045"), "8812045", "ID"),
        (
            ("Your PIN?", "4417", "Incorrect.", "1290", "Still wrong. Try again?", "oh 6652"),
            "6652",
            "PASSWORD",
        ),
        (("Date of birth?", "2 May 2014", "Thanks. And his?", "9 June 2016"), "9 June 2016", "DATE_OF_BIRTH"),
        (("Ihre PIN?", "4417", "Bitte noch einmal.", "ach, 6652"), "6652", "PASSWORD"),
        (("请输入验证码", "441702", "不正确", "是665213"), "665213", "PASSWORD"),
    ],
)
def test_a_request_stands_until_its_answer_is_accepted(turns, value, label):
    assert found(*turns) == [(value, label)]


@pytest.mark.parametrize("turn", ["Thanks. When shall we come?", "That was wrong of us. When shall we come?"])
def test_a_new_question_ends_the_request(turn):
    assert found("Date of birth?", "2 May 2014", turn, "9 June") == []


def test_a_birth_date_gives_away_other_old_dates_and_its_own_day():
    assert found("my son was born 3 March 1999, me 8/2/71") == [
        ("3 March 1999", "DATE_OF_BIRTH"),
        ("8/2/71", "DATE_OF_BIRTH"),
    ]
    assert found("Birthday?", "july 6", "So 6 July 2019, booked 7 July 2024") == [
        ("6 July 2019", "DATE_OF_BIRTH")
    ]


@pytest.mark.parametrize(
    "number", ["account number is 77310942", "phone is 415 867 3094", "ssn is 412-88-3094"]
)
def test_last_digits_agree_with_the_whole_number(number):
    digits = re.sub(r"\D", "", number)
    _, whole, ending = said("Hello", f"my {number}", f"The one ending in {digits[-4:]}?")
    new = ending.replacements[0].surrogate
    assert new != digits[-4:]
    assert re.sub(r"\D", "", whole.text).endswith(new)


@pytest.mark.parametrize(
    ("address", "echo"), [("calle Velarde 31", "Velarde 31"), ("9 Church Road", "Church Road")]
)
def test_an_address_is_known_without_its_street_word_or_number(address, echo):
    assert found("Address?", address, f"OK, {echo}") == [(echo, "ADDRESS")]


def test_a_name_before_an_address_is_a_person():
    assert found("Name and address?", "Helen Carter, 8 Quarry Lane") == [
        ("Helen Carter", "PERSON"),
        ("8 Quarry Lane", "ADDRESS"),
    ]
    assert {label for _, label in found("Endereço?", "Rua Maria Paula, 120, ap 4")} == {"ADDRESS"}


def test_a_value_keeps_its_first_type():
    first, second = said("Your password is Amber-Heron-31. Change it at login.", "Amber-Heron-31 fails")
    assert first.replacements[0].surrogate == second.replacements[0].surrogate


def test_a_name_in_the_radio_alphabet_spells_its_surrogate():
    _, name, _, spelt = said("Your surname?", "Novak", "Spell that?", "november oscar victor alpha kilo")
    assert "".join(word[0] for word in spelt.text.split()) == name.text.lower() != "novak"


def test_a_login_of_initial_and_surname_keeps_that_form():
    [result] = said("ask Priya Raman (praman)")
    given, family, login = re.findall(r"\w+", result.text.lower())[1:]
    assert login == given[0] + family


@pytest.mark.parametrize(
    "prompt", ["お名前と住所をお願いします", "성함과 주소를 알려주세요", "Qual a sua data de nascimento?"]
)
def test_the_words_of_a_request_are_no_names(prompt):
    assert found(prompt) == []
