"""Reporting an unexpected exception, whose own message may quote chat text."""

import traceback
from pathlib import Path

from anonymizer.errors import AnonymizerError


def describe(error: BaseException) -> str:
    """What is safe to log: our own message, or else the exception's type and where it was raised."""
    if isinstance(error, AnonymizerError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} at {places} (its message is withheld, as it may quote chat text)."
