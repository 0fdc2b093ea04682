"""A ready action package: in a clone, `python -m rasa_sdk --actions actions` serves our actions.

It is not in the wheel, where it would clash with a bot's own `actions` package.
"""

import anonymizer.rasa.actions  # noqa: F401
