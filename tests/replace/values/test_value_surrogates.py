import ipaddress
import re
from datetime import datetime
from importlib import import_module
from random import Random

import phonenumbers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.keys import Key
from anonymizer.records import LABELS
from anonymizer.replace.values import ValueSurrogates, canonical

KEYS = ["a", "b", "c", "d", "e"]


def rename(word):
    return word.replace("okonjo", "adeleke") if "okonjo" in word else None


def invent(word):
    return "".join(Random(word).choices("bdgkuvz", k=6))


def surrogates(key="a"):
    return ValueSurrogates(Key.resolve(key), rename, invent)


def each_surrogate(label, value):
    return [surrogates(key).surrogate(label, value) for key in KEYS]


def shape(value):
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub("[0-9]", "9", value)))


@pytest.mark.parametrize(
    ("label", "first", "second"),
    [
        ("PHONE", "+44 7700 900123", "07700 900123"),
        ("PHONE", "+44 (0)20 7946 0958", "020-7946-0958"),
        ("PHONE", "(202) 555-0143", "12025550143"),
        ("PHONE", "202.555.0143", "two oh two five five five oh one four three"),
        ("PHONE", "+86 138 1234 5678", "13812345678"),
        ("PHONE", "06 39 98 12 34", "0033639981234"),
        ("PHONE", "0501234567", "٠٥٠١٢٣٤٥٦٧"),
        ("EMAIL", "Ines.Valcourt@example.com", "ines.valcourt%40example.com"),
        ("EMAIL", "jo.smith81@example.com", "jo dot smith eight one at example dot com"),
        ("EMAIL", "jo@example.com", "JO [AT] EXAMPLE [DOT] COM"),
        ("IBAN", "GB82WEST12345698765432", "gb82 west 1234 5698 7654 32"),
        ("ID", "987-65-4326", "987654326"),
        ("ID", "529.982.247-25", "52998224725"),
        ("IP_ADDRESS", "2001:db8::1", "2001:0DB8:0:0:0:0:0:1"),
        ("DATE_OF_BIRTH", "23.09.1974", "September 23rd, 1974"),
        ("DATE_OF_BIRTH", "1974-09-23", "twenty third of september nineteen seventy four"),
        ("DATE_OF_BIRTH", "03/05/1990", "oh three oh five nineteen ninety"),
        ("ADDRESS", "48 Quillfeather Lane", "48 quillfeather ln"),
        ("USERNAME", "Pip_Larkin92", "pip_larkin92"),
    ],
)
def test_two_spellings_get_one_surrogate_whichever_comes_first(label, first, second):
    assert canonical(label, first) == canonical(label, second)
    made = set()
    for order in ((first, second), (second, first)):
        chat = surrogates()
        new = [chat.surrogate(label, value) for value in order]
        assert new[0] != new[1]
        made |= {canonical(label, each) for each in new}
    assert len(made) == 1
    assert canonical(label, first) not in made


@pytest.mark.parametrize(
    ("value", "pattern"),
    [
        ("(415) 867-5309", r"\(\d{3}\) 555-01\d\d"),
        ("+1 604 867 5309 ext. 12", r"\+1 \d{3} 555 01\d\d ext\. \d\d"),
        ("07911 123456", r"07700 900\d{3}"),
        ("whatsapp:+447911123456", r"whatsapp:\+447700900\d{3}"),
        ("+33 6 12 34 56 78", r"\+33 6 39 98 \d\d \d\d"),
        ("+49 30 12345678", r"\+49 30 23125\d{3}"),
    ],
)
def test_a_phone_moves_to_its_country_s_fictional_range(value, pattern):
    assert all(re.fullmatch(pattern, new) for new in each_surrogate("PHONE", value))


@pytest.mark.parametrize(
    "region",
    ["ES", "IT", "NL", "PL", "RU", "TR", "IN", "CN", "JP", "ID", "KE", "NG", "ZA", "BR", "MX", "SA", "EG"],
)
@pytest.mark.parametrize("style", ["NATIONAL", "INTERNATIONAL"])
def test_elsewhere_a_phone_moves_to_an_unassigned_number(region, style):
    old = phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE)
    value = phonenumbers.format_number(old, getattr(phonenumbers.PhoneNumberFormat, style))
    for new in each_surrogate("PHONE", value):
        number = phonenumbers.parse(new, region)
        assert (shape(new), number.country_code) == (shape(value), old.country_code)
        assert not phonenumbers.is_valid_number(number)


@pytest.mark.parametrize(
    ("label", "value", "module"),
    [
        ("CREDIT_CARD", "4111111111111111", "luhn"),
        ("CREDIT_CARD", "378282246310005", "luhn"),
        ("IBAN", "GB82 WEST 1234 5698 7654 32", "iban"),
        ("IBAN", "ES9121000418450200051332", "iban"),
        ("IBAN", "BE71096123456769", "iban"),
        ("ID", "12345678Z", "es.dni"),
        ("ID", "529.982.247-25", "br.cpf"),
        ("ID", "RSSMRA85T10A562S", "it.codicefiscale"),
        ("ID", "HEGG560427MVZRRL04", "mx.curp"),
        ("ID", "11010519491231002X", "cn.ric"),
        ("ID", "1 85 05 78 006 084 91", "fr.nir"),
        ("ID", "44051401359", "pl.pesel"),
        ("ID", "111222333", "nl.bsn"),
        ("ID", "943 476 5919", "gb.nhs"),
    ],
)
def test_a_number_keeps_its_shape_and_checksum(label, value, module):
    for new in each_surrogate(label, value):
        assert new != value
        assert shape(new) == shape(value)
        assert import_module(f"stdnum.{module}").is_valid(new)


def test_russia_s_trunk_prefix_stays():
    chat = surrogates()
    assert chat.surrogate("PHONE", "89161234567") == "8" + chat.surrogate("PHONE", "+79161234567")[2:]


def test_a_card_s_last_four_digits_agree_with_its_number():
    chat = surrogates()
    assert chat.surrogate("CREDIT_CARD", "4012 8888 8888 1881")[-4:] == chat.surrogate("CREDIT_CARD", "1881")


def test_reserved_ranges_are_used():
    assert all(re.fullmatch(r"9\d\d-1\d-\d{4}", new) for new in each_surrogate("ID", "078-05-1120"))
    assert all(re.search(r"@example\.(com|org|net)$", new) for new in each_surrogate("EMAIL", "a@gmail.com"))
    for value in ("81.2.69.142", "2a02:c7c:1::5"):
        assert not any(ipaddress.ip_address(new).is_global for new in each_surrogate("IP_ADDRESS", value))


def test_a_known_name_carries_into_handles_and_an_unknown_word_goes():
    chat = surrogates()
    assert chat.surrogate("EMAIL", "Okonjo@example.com").startswith("Adeleke@")
    assert re.fullmatch(r"[bdgkuvz]{6}\.adeleke_\d\d", chat.surrogate("USERNAME", "smith.okonjo_92"))
    assert re.fullmatch(r"(?!ljg)[a-z]{3}_\d\d", chat.surrogate("USERNAME", "ljg_88"))


@pytest.mark.parametrize(
    ("value", "pattern"),
    [
        ("48 Quillfeather Lane, Apt 3B", r"(?!48)\d\d (?!Quill)[A-Z]\w+ Lane, Apt \d[A-Z]"),
        ("Rose Cottage, Mill Lane", r"(?!Rose )\w+ Cottage, (?!Mill )\w+ Lane"),
        ("רחוב הרצל 12", r"רחוב (?!הרצל)[א-ת]+ \d\d"),
        ("88/14 ซอยลาดพร้าว 35", r"\d\d/\d\d ซอย(?!ลาดพร้าว)[ก-๎]+ \d\d"),
        ("4 Park Lane", r"\d (?!Park )\w+ Lane"),
        ("16 N Lake Shore Dr #12F", r"\d\d N (?!Lake )\w+ Shore Dr #\d\d[A-Z]"),
        ("테헤란로 152 101동 1203호", r"\w+로 \d{3} \d{3}동 \d{4}호"),
        ("350 5th Avenue", r"\d{3} (1st|2nd|3rd|[46-9]th) Avenue"),
        ("Lindenstraße 14", r"(?!Lindens)\w+straße \d\d"),
        ("ул. Ленина, д. 5", r"ул\. (?!Ленина)[А-ЯЁ][а-яё]+, д\. \d"),
        ("建国路88号", r"(?!建国)\w+路\d\d号"),
    ],
)
def test_an_address_keeps_only_its_street_words(value, pattern):
    assert all(re.fullmatch(pattern, new) for new in each_surrogate("ADDRESS", value))


@pytest.mark.parametrize(
    ("value", "layout"),
    [
        ("29.02.1976", "%d.%m.%Y"),
        ("12/31/1999", "%m/%d/%Y"),
        ("3 May 1990", "%d %B %Y"),
        ("20240131", "%Y%m%d"),
    ],
)
def test_a_birth_date_moves_a_little_and_stays_a_date(value, layout):
    old = datetime.strptime(value, layout)
    for new in each_surrogate("DATE_OF_BIRTH", value):
        assert 0 < abs(datetime.strptime(new, layout).year - old.year) <= 2


def test_a_misspelt_month_gives_the_same_date_as_the_right_one():
    chat = surrogates()
    assert chat.surrogate("DATE_OF_BIRTH", "3 febuary 1990") == chat.surrogate(
        "DATE_OF_BIRTH", "3 february 1990"
    )


@pytest.mark.parametrize(
    ("label", "values"),
    [
        ("PHONE", [f"+447911{number:06}" for number in range(1100)]),
        ("IP_ADDRESS", [f"81.2.{number // 250}.{number % 250}" for number in range(800)]),
        ("EMAIL", [f"ana@host{number}.org" for number in range(50)]),
        ("ID", [str(number) for number in range(120)]),
    ],
)
def test_values_never_merge_even_when_a_range_runs_out(label, values):
    chat = surrogates()
    assert len({chat.surrogate(label, value) for value in values}) == len(values)


ANY_LABEL = st.sampled_from([*LABELS, "TICKET"])
ODD = [
    *[
        "0",
        "7",
        "00",
        "+",
        "44",
        "1990",
        "31",
        "may",
        "five",
        "first",
        "a",
        "Z",
        "ß",
        "İ",
        "²",
        "٤",
        "路",
        "@",
        "%40",
        "://",
        "gmail",
        "com",
        "dot",
        "at",
        "x",
    ],
    *" .-/:()",
]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(ANY_LABEL, st.lists(st.sampled_from(ODD) | st.text(max_size=2), max_size=10).map("".join))
def test_any_value_gets_a_stable_surrogate(label, value):
    new = surrogates().surrogate(label, value)
    assert new == surrogates().surrogate(label, value)
    assert new != value or not any(map(str.isalnum, value))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(ANY_LABEL, st.integers(1, 19).flatmap(lambda size: st.integers(10 ** (size - 1), 10**size - 1)))
def test_a_whole_number_stays_one(label, number):
    assert re.fullmatch(r"[1-9][0-9]*", surrogates().surrogate(label, str(number)))


@pytest.mark.parametrize(
    ("value", "form"),
    [
        ("48°51'24\"", r"48°(?!51)[0-5]\d'(?!24)[0-5]\d\""),
        ("52.5200, -13.4049", r"52\.(?!5200)\d{4}, -13\.(?!4049)\d{4}"),
    ],
)
def test_coordinates_keep_only_their_whole_degrees(value, form):
    assert all(re.fullmatch(form, new) for new in each_surrogate("ADDRESS", value))
