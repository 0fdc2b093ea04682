"""How a component gets its engine, and what of that may be saved. Imported only by the factory's body."""

import dataclasses
import os
from functools import cached_property
from typing import Any

from anonymizer.engine import Anonymizer
from anonymizer.errors import AnonymizerError
from anonymizer.keys import KEY_VARIABLE, Key
from anonymizer.settings import Settings


class EngineSource:
    """`options` override the settings file, which is read on first use: a loaded pipeline may not need it."""

    def __init__(self, options: dict[str, Any], settings_file: str | None, key_variable: str | None) -> None:
        Settings.from_dict(options)
        self.options = options
        self.settings_file = settings_file
        self.key_variable = key_variable
        # Made now, so that the workers of `n_process` share it when no key is set.
        self._random_key = Key(os.urandom(32))

    @cached_property
    def engine(self) -> Anonymizer:
        key = os.environ.get(self.key_variable or KEY_VARIABLE)
        if self.key_variable and not key:
            # The option's value is not quoted, in case it is the key itself.
            raise AnonymizerError(
                "'key_variable' must name an environment variable that holds the key, and it is not set."
            )
        return Anonymizer(key or self._random_key, self._settings())

    def saved(self) -> dict[str, Any]:
        """The arguments that rebuild this. The deny list names people, so it stays in the settings file."""
        options = dataclasses.asdict(self._settings())
        settings_file = self.settings_file if options.pop("deny") else None
        return {"options": options, "settings_file": settings_file, "key_variable": self.key_variable}

    def _settings(self) -> Settings:
        base = Settings.load(self.settings_file) if self.settings_file else Settings()
        return Settings.from_dict(vars(base) | self.options)

    def __getstate__(self) -> dict[str, Any]:
        # The engine holds the key and the conversations' names.
        return {name: value for name, value in vars(self).items() if name != "engine"}
