import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer import Anonymizer, Message
from anonymizer.notation.inflection import inflection_of
from anonymizer.replace.names.endings import case_ending, inflect

ANON = Anonymizer("test")
# A name, a form of it, another name, and the same form of that.
FORMS = [
    ("Mikko", "Mikolle", "Pekka", "Pekalle"),
    ("Virtanen", "Virtaselle", "Korhonen", "Korhoselle"),
    ("Virtanen", "Virtasta", "Korhonen", "Korhosta"),
    ("Marek", "Markowi", "Jacek", "Jackowi"),
    ("Paweł", "Pawła", "Adam", "Adama"),
    ("Kowalski", "Kowalskiego", "Grabowski", "Grabowskiego"),
    ("Dvořák", "Dvořákovi", "Štěpánek", "Štěpánkovi"),
    ("Павел", "Павлу", "Лев", "Льву"),
    ("Оля", "Олей", "Диана", "Дианой"),
    ("Наташа", "Наташей", "Снежана", "Снежаной"),
    ("Παπαδόπουλος", "Παπαδόπουλε", "Κούπουλος", "Κούπουλε"),
    ("Gábor", "Gáborhoz", "Sándor", "Sándorhoz"),
    ("Jonas", "Jonui", "Tomas", "Tomui"),
    ("Ayşe", "Ayşeye", "Eylül", "Eylüle"),
    ("נועה", "וכשנועה", "דינה", "וכשדינה"),
    ("نورة", "ولنورة", "هالة", "ولهالة"),
    ("الشمري", "للشمري", "الحسيني", "للحسيني"),
    ("रमेश", "रमेशने", "अर्जुन", "अर्जुनने"),
    ("রহিম", "রহিমের", "করিম", "করিমের"),
    ("ரமேஷ்", "ரமேஷின்", "குமார்", "குமாரின்"),
    ("გიორგი", "გიორგის", "ლუკა", "ლუკას"),
    ("Արամ", "Արամին", "Սահակ", "Սահակին"),
]


@pytest.mark.parametrize(("name", "form", "other", "expected"), FORMS)
def test_an_ending_moves_to_another_name(name, form, other, expected):
    assert inflect(other, case_ending(form, name)) == expected


@pytest.mark.parametrize(("name", "form"), [each[:2] for each in FORMS])
@pytest.mark.parametrize("label", [None, "PERSON"], ids=["missed by the tagger", "tagged"])
def test_a_form_follows_the_surrogate_of_its_name(name, form, label):
    messages = [Message(name, label="PERSON"), Message(form, label=label, prose=False)]
    plain, inflected = (result.text for result in ANON.anonymize_conversation(messages, "c"))
    assert inflected == inflect(plain, case_ending(form, name)) != form


@pytest.mark.parametrize(
    ("name", "word"), [("mina", "mint"), ("anna", "anna"), ("иванова", "иванов"), ("रमेश", "रमेशकुमार")]
)
def test_what_is_no_inflection(name, word):
    assert inflection_of(word, name) is None


WORDS = st.text("aeknstаеквלובشلا்ς", min_size=1, max_size=8) | st.text(min_size=1, max_size=5)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(WORDS, st.sampled_from(["", "a", "lle", "ом", "ின்", "s", "이"]) | WORDS, WORDS)
def test_any_ending_leaves_a_name(name, ending, other):
    assert inflect(f"Ab{other}", case_ending(name + ending, name))
