import pytest

from anonymizer.rasa import environment


@pytest.fixture(autouse=True)
def server_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("CHAT_ANONYMIZER_KEY", "secret-for-the-rasa-tests")
    monkeypatch.setenv("CHAT_ANONYMIZER_EXPORT", str(tmp_path / "export.jsonl"))
    monkeypatch.delenv("CHAT_ANONYMIZER_SETTINGS", raising=False)
    environment._shared.cache_clear()
