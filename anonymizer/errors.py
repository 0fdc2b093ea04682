"""Errors that are safe to show: they never quote chat text or a key."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class AnonymizerError(ValueError):
    """Something the user can mend. The message says what failed, where, and what to do."""


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """The remedy for a misspelt option: the nearest choice, or else all of them."""
    by_lower = {choice.lower(): choice for choice in choices}
    near = get_close_matches(wrong.lower(), by_lower, n=1)
    return f"Did you mean '{by_lower[near[0]]}'?" if near else f"Choose from: {', '.join(by_lower.values())}."


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise AnonymizerError(
            f"This needs {error.name or module}, which is not installed. "
            f'In a clone of chat-anonymizer, run: pip install ".[{extra}]"'
        ) from None
