"""Swap the names and personal data in chat logs for believable stand-ins."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from anonymizer.conversation import Conversation
    from anonymizer.engine import Anonymizer
    from anonymizer.errors import AnonymizerError
    from anonymizer.records import Message, Replacement, Result, Transcript
    from anonymizer.settings import Settings

__all__ = [
    "Anonymizer",
    "AnonymizerError",
    "Conversation",
    "Message",
    "Replacement",
    "Result",
    "Settings",
    "Transcript",
]

_HOMES = {
    "Anonymizer": "engine",
    "AnonymizerError": "errors",
    "Conversation": "conversation",
    "Settings": "settings",
}


def __getattr__(name: str) -> Any:
    # Lazy, so that `--help` and the adapters' entry points do not load the models' libraries.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"anonymizer.{_HOMES.get(name, 'records')}"), name)
