import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.models import tagger, word_vectors
from anonymizer.models.folder import SHIPPED
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.word_hashes import HashTable, Spellings, word_hash
from anonymizer.models.words import token_spans, tokens


@settings(derandomize=True, max_examples=200)
@given(st.text())
def test_each_token_starts_with_the_text_of_its_span(text):
    for token, (start, end) in zip(tokens(text), token_spans(text), strict=True):
        assert token[0] == text[start] and end > start


def test_unspaced_scripts_give_a_token_for_each_character():
    assert tokens("找王小明ok トム") == ["找王小", "王小明", "小明", "明", "ok", "トム"]


def test_a_part_of_a_word_hashes_like_the_same_letters_alone():
    assert Spellings(["xxanna"]).hashes(2, np.array([[6]]))[0, 0] == Spellings(["anna"]).whole()[0]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(categories=["L"]), max_size=30) | st.sampled_from(["Anna", "ольга", "the"]))
def test_one_word_is_looked_up_like_many(word):
    table = HashTable.load(SHIPPED / "tagger", "lexicon")
    assert table.row(word_hash(word)) == table[Spellings([word]).whole()][0].tolist()


def test_the_lexicon_tells_names_from_words():
    words, names = ["will", "para", "Stone", "june"], ["Priya", "Okonjo", "john", "Pavel", "Иван"]
    assert list(filter(shipped_lexicon().is_everyday, words + names)) == words


def test_a_score_depends_on_neither_the_batch_nor_the_cache(monkeypatch):
    monkeypatch.setattr(word_vectors, "_CACHED_WORDS", 8)
    messages = [
        ("Name?", tokens("its wanjiru")),
        ("", tokens("please tell Tomasz that the table is ready")),
    ] * 2
    model = tagger.Tagger()
    for message, together in zip(messages, model.score(messages), strict=True):
        np.testing.assert_allclose(model.score([message])[0], together, atol=1e-5)


def test_words_left_without_vectors_by_an_interrupt_are_read_again(monkeypatch):
    model, message = tagger.Tagger(), ("", tokens("please tell Tomasz"))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(word_vectors.Featurizer, "__call__", lambda *_: 1 / 0)
        model.score([message])
    np.testing.assert_allclose(model.score([message])[0], tagger.Tagger().score([message])[0], atol=1e-5)
