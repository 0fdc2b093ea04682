import numpy as np
import pytest

from anonymizer.errors import AnonymizerError
from anonymizer.models.origin import OriginModel


@pytest.fixture(scope="module")
def model():
    return OriginModel()


@pytest.mark.parametrize(
    ("name", "country"),
    [
        ("Agnieszka Wiśniewska", "PL"),
        ("Göran Lindqvist", "SE"),
        ("Iñaki Etxeberria", "ES"),
        ("chukwuemeka okafor", "NG"),
        ("田中太郎", "JP"),
        ("김민준", "KR"),
    ],
)
def test_plain_cases(model, name, country):
    assert list(model.predict([name], top=1)[0]) == [country]


@pytest.mark.parametrize(
    ("name", "countries"),
    [
        ("Mehmet Yılmaz", {"TR", "DE"}),
        ("Sibusiso Dlamini", {"ZA", "SZ"}),
        ("Γιώργος Παπαδόπουλος", {"GR", "CY"}),
    ],
)
def test_a_name_of_two_countries_gives_both(model, name, countries):
    assert set(model.predict([name], top=2)[0]) == countries


def test_probabilities_cover_every_country_highest_first(model):
    [guess] = model.predict(["Khalid"])
    assert len(guess) >= 150
    assert sum(guess.values()) == pytest.approx(1, abs=1e-4)
    assert list(guess.values()) == sorted(guess.values(), reverse=True)


def test_accents_and_curly_apostrophes_do_not_break_it(model):
    assert model.predict(["O’Néàl"]) == model.predict(["o'ne\u0301a\u0300l"])
    assert set(model.predict(["O’Néàl"], top=1)[0]) < {"IE", "GB", "US"}


def test_a_result_does_not_depend_on_its_batch(model):
    names = ["Li", "Anna", "Omar", "Ilse Kamara", "Oluwadamilola Akintunde"] * 30
    for together, alone in zip(model.read(names), model.read(["Omar"]), strict=True):
        np.testing.assert_array_equal(together[2], alone[0])


def test_explain_ends_in_the_prediction(model):
    steps = model.explain("Al Eze")
    assert [prefix for prefix, _ in steps] == ["a", "al", "al e", "al ez", "al eze"]
    assert steps[-1][1] == model.predict(["Al Eze"], top=3)[0]


def test_hidden_states_have_a_row_for_each_letter(model):
    states = model.hidden_states("Ngozi")
    assert list(states.index) == list("ngozi")
    assert not states.duplicated().any()


@pytest.mark.parametrize("names", [[""], ["123"], [None], "Khalid"])
def test_what_is_no_list_of_names_is_refused(model, names):
    with pytest.raises(AnonymizerError):
        model.predict(names)
