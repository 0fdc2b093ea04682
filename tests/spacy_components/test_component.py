import itertools

import pytest
import spacy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import ignore_error

from anonymizer import Anonymizer, AnonymizerError
from spacy_components import make_doc

INTRODUCTION = "Hello, my name is Amara Okonjo and my email is a.okonjo@example.com"
TEXTS = [INTRODUCTION, "", "where is my order?", "   ", "my name is Jonas Brückner 😀"]


def test_findings_are_spans_and_the_text_is_the_engines(nlp):
    doc = nlp(INTRODUCTION)
    person, email = doc.spans["pii"]
    assert (person.text, person.label_, email.label_) == ("Amara Okonjo", "PERSON", "EMAIL")
    assert (
        doc._.anonymized_text == f"Hello, my name is {person._.surrogate} and my email is {email._.surrogate}"
    )
    assert doc._.anonymized_text == Anonymizer().anonymize(INTRODUCTION).text
    assert "okonjo" not in doc._.anonymized_text.lower()
    assert len(person._.origin) == 2
    assert email._.origin is None
    assert doc[:1]._.surrogate is None
    assert doc.ents == ()


@pytest.mark.parametrize("text", ["", "where is my order?"])
def test_the_span_group_is_set_when_nothing_is_found(nlp, text):
    doc = nlp(text)
    assert (list(doc.spans["pii"]), doc._.anonymized_text, doc._.pii_replacements) == ([], text, [])


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("de", "Guten Tag, ich heiße Jonas Brückner", "Brückner"),
        ("ru", "Здравствуйте, меня зовут Ольга Верещагина", "Верещагина"),
        ("zh", "你好，我叫王秀英", "秀英"),
        ("xx", "Hola, me llamo Lucía Peñalver", "Peñalver"),
    ],
)
def test_blank_pipelines_of_other_languages(pipeline, language, text, name):
    doc = pipeline(language)(text)
    assert name not in doc._.anonymized_text
    assert any(name in span.text for span in doc.spans["pii"])


def test_two_findings_in_one_token_keep_their_own_surrogates(pipeline, tmp_path):
    file = tmp_path / "settings.yml"
    file.write_text("patterns: {TICKET: 'T\\d{4}'}\nmode: placeholder\n")
    doc = pipeline(settings_file=str(file))("see T1234_T5678")
    assert [span.text for span in doc.spans["pii"]] == ["T1234_T5678"] * 2
    assert [span._.surrogate for span in doc.spans["pii"]] == ["[TICKET_1]", "[TICKET_2]"]
    assert doc._.anonymized_text == "see [TICKET_1]_[TICKET_2]"


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(TEXTS) | st.text(max_size=12), max_size=4).map(" ".join))
def test_the_replacements_rebuild_the_anonymized_text(nlp, text):
    doc = nlp(text)
    for each in reversed(doc._.pii_replacements):
        text = text[: each["start"]] + each["surrogate"] + text[each["end"] :]
    assert text == doc._.anonymized_text


def test_pipe_keeps_order_and_agrees_with_call(nlp):
    piped = [doc._.anonymized_text for doc in nlp.pipe(TEXTS, batch_size=2)]
    assert piped == [nlp(text)._.anonymized_text for text in TEXTS]


def test_pipe_is_lazy(nlp):
    assert next(iter(nlp.pipe(itertools.repeat("hello"), batch_size=4)))._.anonymized_text == "hello"


def test_docs_of_one_conversation_share_surrogates_and_can_be_restored(nlp):
    turns = [
        ("my name is Amara Okonjo", "a"),
        ("my name is Amara Okonjo", "b"),
        ("hi", None),
        ("Thanks, Amara", "a"),
    ]
    first, other, _, again = nlp.pipe(make_doc(nlp, text, chat) for text, chat in turns)
    surrogate = first.spans["pii"][0]._.surrogate
    assert again._.anonymized_text == f"Thanks, {surrogate.split()[0]}"
    assert other._.anonymized_text != first._.anonymized_text
    conversation = nlp.get_pipe("anonymizer").anonymizer.conversation("a")
    assert conversation.restore(f"Bye, {surrogate}") == "Bye, Amara Okonjo"


@pytest.mark.parametrize("label", ["PERSON", "PER"])
def test_people_found_by_an_earlier_component_are_replaced_too(nlp, label):
    text = "the window is open in Paris"
    assert nlp(text)._.anonymized_text == text
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": label, "pattern": "window"}, {"label": "GPE", "pattern": "Paris"}])
    doc = nlp(text)
    assert [span.text for span in doc.spans["pii"]] == ["window"]
    assert [ent.text for ent in doc.ents] == ["window", "Paris"]


def test_entities_are_written_on_request(pipeline):
    doc = pipeline(set_ents=True, spans_key="private")(INTRODUCTION)
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "EMAIL"]
    assert doc.ents[0]._.surrogate == doc.spans["private"][0]._.surrogate


def test_make_doc_takes_half_an_emoji_and_refuses_an_overlong_text(nlp):
    assert nlp(make_doc(nlp, "oops \ud83d"))._.anonymized_text == "oops \ufffd"
    nlp.max_length = 10
    with pytest.raises(AnonymizerError, match=r"nlp\.max_length is 10"):
        make_doc(nlp, INTRODUCTION)


def test_a_fault_costs_one_doc_and_quotes_no_text(nlp, fault):
    with pytest.raises(AnonymizerError, match="RuntimeError") as raised:
        list(nlp.pipe(["hi", INTRODUCTION]))
    assert "Okonjo" not in str(raised.value)
    nlp.set_error_handler(ignore_error)
    assert [doc.text for doc in nlp.pipe(["hi", INTRODUCTION, "bye"])] == ["hi", "bye"]
    assert nlp(INTRODUCTION)._.anonymized_text is None


def test_bad_options_are_refused(pipeline):
    with pytest.raises(AnonymizerError, match="Did you mean 'EMAIL'"):
        pipeline(types={"EMIAL": "off"})
    with pytest.raises(AnonymizerError, match="key_variable") as raised:
        pipeline(key_variable="the-key-itself")("hi")
    assert "the-key-itself" not in str(raised.value)


def test_evaluate_scores_spans_and_leaks(pipeline):
    nlp = pipeline(allow=["Priya"])
    examples = []
    for text in ("my name is Amara Okonjo", "my name is Priya"):
        reference = nlp.make_doc(text)
        reference.spans["pii"] = [Span(reference, 3, len(reference), "PERSON")]
        examples.append(Example(nlp.make_doc(text), reference))
    scores = nlp.evaluate(examples)
    assert (scores["spans_pii_p"], scores["spans_pii_r"]) == (1, 0.5)
    assert scores["pii_leak_rate"] == pytest.approx(1 / 3)
    assert (scores["pii_false_alarms_per_1000"], scores["pii_docs_without_leak"]) == (0, 0.5)


def test_displacy_shows_the_spans_in_our_colours(nlp):
    page = displacy.render(nlp(INTRODUCTION), style="span", options={"spans_key": "pii"}, jupyter=False)
    assert "EMAIL" in page
    assert spacy.registry.displacy_colors.get("chat_anonymizer")["EMAIL"] in page
