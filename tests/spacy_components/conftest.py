import pytest
import spacy


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("CHAT_ANONYMIZER_KEY", "secret-for-the-spacy-tests")
    return "secret-for-the-spacy-tests"


@pytest.fixture
def pipeline():
    def make(language="en", **config):
        nlp = spacy.blank(language)
        nlp.add_pipe("anonymizer", config=config)
        return nlp

    return make


@pytest.fixture
def nlp(pipeline):
    return pipeline()
