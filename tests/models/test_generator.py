import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.errors import AnonymizerError
from anonymizer.models.alphabets import CAPACITY, END, Alphabets
from anonymizer.models.generator import NameGenerator
from anonymizer.models.name_features import script_of
from anonymizer.models.offensive import is_offensive
from anonymizer.models.origin import OriginModel

HAN = "".join(map(chr, range(0x4E00, 0x4E00 + CAPACITY)))


@pytest.fixture(scope="module")
def generator():
    return NameGenerator()


def test_a_seed_repeats_the_names(generator):
    names = generator.generate("ng", gender="f", count=7, seed=1)
    assert len(names) == 7
    assert names == generator.generate("NG", gender="f", count=7, seed=1)
    assert names != generator.generate("NG", gender="f", count=7, seed=2)


@pytest.mark.parametrize(
    ("country", "script"),
    [
        ("RU", "Cyrillic"),
        ("EG", "Arabic"),
        ("CN", "Han"),
        ("KR", "Hangul"),
        ("IN", "Devanagari"),
        ("TH", "Thai"),
    ],
)
def test_every_letter_is_of_the_script(generator, country, script):
    names = generator.generate(country, "full", count=30, script=script, seed=0)
    assert {script_of(letter) for letter in "".join(names) if letter.isalpha()} == {script}


def test_names_follow_country_and_gender(generator):
    names = generator.generate("JP", "full", count=40, seed=0)
    assert sum("JP" in guess for guess in OriginModel().predict(names, top=1)) > 32
    women = generator.generate("CZ", "family", "f", count=40, seed=0)
    assert sum(name.endswith(("á", "a")) for name in women) > 32


def test_a_low_temperature_repeats_itself(generator):
    cold, hot = (set(generator.generate("DE", count=60, temperature=t, seed=0)) for t in (0.1, 1.2))
    assert len(cold) < len(hot) / 2


@pytest.mark.parametrize(
    "wrong",
    [
        {"country": "Nigeria"},
        {"part": "middle"},
        {"gender": "x"},
        {"script": "Han"},
        {"count": -1},
        {"temperature": 0},
    ],
)
def test_a_wrong_argument_is_named(generator, wrong):
    with pytest.raises(AnonymizerError, match=next(iter(wrong))):
        generator.generate(**{"country": "NG", **wrong})


@settings(derandomize=True, max_examples=50)
@given(st.text(HAN, min_size=1, max_size=5))
def test_symbols_spell_the_name_again(name):
    alphabets = Alphabets({"Han": HAN}, [])
    assert alphabets.decode([*alphabets.encode(name, "Han"), END], "Han") == name


def test_offensive_words_are_known_in_any_spelling():
    assert all(map(is_offensive, ["Hitler", "Shitov", "Сука", "Púta"]))
    assert not any(map(is_offensive, ["Amara", "Cassandra", "Sukanya"]))
