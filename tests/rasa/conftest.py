import pytest

from anonymizer.rasa import environment
from anonymizer.text import Unmasked


@pytest.fixture(autouse=True)
def server_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("CHAT_ANONYMIZER_KEY", "secret-for-the-rasa-tests")
    monkeypatch.setenv("CHAT_ANONYMIZER_EXPORT", str(tmp_path / "export.jsonl"))
    monkeypatch.delenv("CHAT_ANONYMIZER_SETTINGS", raising=False)
    environment._shared.cache_clear()


@pytest.fixture
def fault(monkeypatch):
    """Deep in the engine, an exception that quotes the text."""
    unmask = Unmasked.__init__

    def failing(self, text):
        if "Okonjo" in text:
            raise RuntimeError(text)
        unmask(self, text)

    monkeypatch.setattr(Unmasked, "__init__", failing)
