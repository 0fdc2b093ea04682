"""The engine of a server process, set up from environment variables."""

import os
from functools import lru_cache

from anonymizer.engine import Anonymizer
from anonymizer.errors import AnonymizerError
from anonymizer.keys import HOW_TO_MAKE_ONE, KEY_VARIABLE

SETTINGS_VARIABLE = "CHAT_ANONYMIZER_SETTINGS"
EXPORT_VARIABLE = "CHAT_ANONYMIZER_EXPORT"
DEFAULT_EXPORT = "anonymized_conversations.jsonl"


def server_anonymizer() -> Anonymizer:
    """One engine for all of the process's adapters. A random key would differ between workers."""
    key = os.environ.get(KEY_VARIABLE)
    if not key:
        raise AnonymizerError(
            f"{KEY_VARIABLE} is not set. Workers and restarts agree on surrogates only if they share "
            f"a key. Make one, and keep it with your other secrets: {HOW_TO_MAKE_ONE}"
        )
    return _shared(key, os.environ.get(SETTINGS_VARIABLE) or None)


@lru_cache(maxsize=1)
def _shared(key: str, settings_file: str | None) -> Anonymizer:
    return Anonymizer(key, settings_file)
