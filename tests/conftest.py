import pytest

from anonymizer.text import Unmasked


@pytest.fixture
def fault(monkeypatch):
    """Deep in the engine, an exception that quotes the text."""
    unmask = Unmasked.__init__

    def failing(self, text):
        if "Okonjo" in text:
            raise RuntimeError(text)
        unmask(self, text)

    monkeypatch.setattr(Unmasked, "__init__", failing)
