import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer import Anonymizer
from anonymizer.keys import Key
from anonymizer.notation.months import whole_names
from anonymizer.notation.plain import plain
from anonymizer.replace.values import ValueSurrogates, canonical

LABEL = "DATE_OF_BIRTH"
CALENDARS = sorted({month.names for months in whole_names().values() for month in months})


def surrogate(value, key="a", around=""):
    return ValueSurrogates(Key.resolve(key), str, str).surrogate(LABEL, value, around)


@pytest.mark.parametrize(
    ("value", "meaning"),
    [
        ("veintitrés de abril de mil novecientos ochenta y cinco", "1985-4-23"),
        ("trente et un août mil neuf cent soixante et onze", "1971-8-31"),
        ("premier mai deux mille trois", "2003-5-1"),
        ("einundzwanzigsten März neunzehnhundertachtzig", "1980-3-21"),
        ("dezasseis de junho de dois mil e um", "2001-6-16"),
        ("ventotto luglio millenovecentottantotto", "1988-7-28"),
        ("tweeëntwintig maart negentien drieëntachtig", "1983-3-22"),
        ("третьего мая тысяча девятьсот восьмидесятого", "1980-5-3"),
        ("yirmi üç nisan iki bin on bir", "2011-4-23"),
        ("may twenty two thousand and one", "2001-5-20"),
        ("june first twenty oh five", "2005-6-1"),
        ("二零零一年十月二十三日", "2001-10-23"),
        ("昭和六十年四月十二日", "1985-4-12"),
        ("平成元年11月3日", "1989-11-3"),
        ("S60.4.12", "1985-4-12"),
        ("民國101年3月12日", "2012-3-12"),
        ("23/03/2528", "1985-3-23"),
        ("23.XI.1985", "1985-11-23"),
        ("23 juil. 1985", "1985-7-23"),
        ("23 mrt 85", "1985-3-23"),
    ],
)
def test_a_date_gets_the_surrogate_of_the_same_date_in_figures(value, meaning):
    assert canonical(LABEL, value) == meaning
    for key in "abcdefgh":
        assert canonical(LABEL, surrogate(value, key)) == canonical(LABEL, surrogate(meaning, key)) != meaning
        assert bool(re.search(r"\d", surrogate(value, key))) == bool(re.search(r"\d", value))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(CALENDARS), st.integers(0, 11), st.integers(1, 31), st.integers(1920, 2025))
def test_any_month_of_any_language_becomes_another_month(names, month, day, year):
    new = re.fullmatch(r"(\d\d?) (.+) (\d{4})", surrogate(f"{day} {names[month]} {year}"))
    assert int(new[1]) != day
    assert 0 < abs(int(new[3]) - year) <= 2
    assert whole_names()[plain(new[2])][0].number != month + 1


@pytest.mark.parametrize(
    ("question", "answer", "months"),
    [
        ("Ihr Geburtsdatum?", "3 Mai 1979", "Januar Februar März April Juni Juli August September"),
        ("Date de naissance ?", "3 mai 1979", "janvier février mars avril juin juillet août septembre"),
        (
            "Data de nascimento?",
            "3 de agosto de 1979",
            "janeiro fevereiro março abril maio junho julho setembro",
        ),
        ("Data di nascita?", "3 novembre 1979", "ottobre dicembre"),
        ("Tanggal lahir?", "3 November 1979", "Oktober Desember"),
    ],
)
def test_a_month_that_languages_share_stays_in_the_language_around_it(question, answer, months):
    for key in "abcde":
        turns = [{"speaker": "bot", "text": question}, {"speaker": "user", "text": answer}]
        new = Anonymizer(key=key * 20).anonymize_conversation(turns)[1].text
        assert set(new.split()) & set(months.split())


def test_a_birth_date_in_words_is_found_again_without_a_cue():
    turns = [{"speaker": "user", "text": text} for text in ("dob 23/04/1985", "ok", "ok")]
    turns.append({"speaker": "user", "text": "sí, el veintitrés de abril de mil novecientos ochenta y cinco"})
    first, *_, last = Anonymizer(key="a" * 20).anonymize_conversation(turns)
    assert canonical(LABEL, last.replacements[0].surrogate) == canonical(
        LABEL, first.replacements[0].surrogate
    )
