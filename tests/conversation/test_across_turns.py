"""What one turn means for another. The examples are model-written, with invented values."""

import re

import pytest

from anonymizer import Anonymizer, Message
from anonymizer.text import fold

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


@pytest.mark.parametrize("turn", ["Thanks. When shall we come?", "When would you like to try again?"])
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


def test_a_second_request_keeps_its_own_question():
    assert found("Order number?", "12345678", "Spell your surname once again?", "B-R-O-N-N with 2 Ns")


@pytest.mark.parametrize("text", ["on version 1.2.45", "it shows 1970-01-01", "booked for 14 March 2027"])
def test_a_birth_date_leaves_its_lookalikes(text):
    assert found("Date of birth?", "14 March 1985", "Thanks", text) == []


def test_names_that_are_radio_words_too_stay_names():
    first, second = said("Hi, I am Oscar Victor Lima", "Thanks Oscar")
    assert first.text.split()[3:-2] == second.text.split()[1:]


@pytest.mark.parametrize(
    "text",
    ["Bonjour M. Lefèvre", "Name (e.g. John Smith)", "z.B. Anna Weber", "mein Mann Thomas Becker"],
)
def test_what_stands_before_a_name_stays(text):
    [(name, _)] = found(text)
    assert text.rstrip(")").endswith(name)
    assert not {"M.", "e.g.", "z.B.", "Mann"} & set(name.split())


@pytest.mark.parametrize(
    ("name", "ticket"),
    [
        ("Toby Whitfield", "{1}/{0}MSTR"),
        ("Li Na", "{0}/{1}"),
        ("Juan Carlos Garcia Lopez", "{2}{3}/{0}{1} MR"),
    ],
)
def test_a_ticket_shows_the_same_person(name, ticket):
    _, own, echo = said("Hello", f"I'm {name}", ticket.format(*name.upper().split()))
    assert echo.text == ticket.format(*own.text.upper().split()[1:])


def test_a_passport_s_spelling_shows_the_same_person():
    _, own, echo = said("Имя?", "Анастасия Кузнецова", "KUZNETSOVA ANASTASIIA")
    assert echo.text.lower().split() == [fold(word) for word in reversed(own.text.split())]


@pytest.mark.parametrize(("name", "form"), [("Piotr Kowalski", "Piotrze"), ("Robert Nowak", "Robercie")])
def test_a_vocative_is_the_same_person(name, form):
    _, own, echo = said("Imię?", name, f"Panie {form}")
    assert echo.text.split()[1][:3] == own.text[:3]


def test_a_surname_before_name_and_patronymic_stays_one():
    assert said("Назовите ФИО", "Петров Сергей Иванович")[1].text.split()[0].endswith(("ов", "ев"))


def test_a_title_tells_placeholders_apart():
    turns = [Message("I'm Anna Weber, my husband is Tom Weber"), Message("Thanks Mr Weber and Mrs Weber")]
    results = Anonymizer("k", {"mode": "placeholder"}).anonymize_conversation(turns)
    assert results[1].text == "Thanks Mr [PERSON_2] and Mrs [PERSON_1]"


def test_a_surname_in_capitals_is_no_cue():
    assert found("Dear Mrs PRICE, your order 55120934 is ready")[0] == ("PRICE", "PERSON")


def test_a_rare_surname_that_is_a_cue_too_is_found():
    assert found("Is Dr. Janmaat in today?") == [("Janmaat", "PERSON")]
