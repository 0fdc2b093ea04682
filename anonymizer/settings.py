"""What users can set, validated in one place."""

import typing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import regex

from anonymizer import schema
from anonymizer.errors import AnonymizerError, suggest
from anonymizer.records import LABELS

FORMAT_VERSION = 1
Mode = Literal["surrogate", "placeholder", "mask", "off"]


@dataclass(frozen=True)
class Models:
    """Folders written by `chat-anonymizer train`; None is the shipped model."""

    tagger: str | None = None
    origin: str | None = None
    generator: str | None = None


@dataclass(frozen=True)
class Settings:
    """See docs/settings.md. The key is not a setting, so that settings can be saved and shared."""

    version: int = FORMAT_VERSION
    mode: Literal["surrogate", "placeholder", "mask"] = "surrogate"
    types: Mapping[str, Mode] = field(default_factory=dict)
    origin: Literal["matched", "random"] = "matched"
    scope: Literal["conversation", "dataset"] = "conversation"
    threshold: float | None = None
    allow: Sequence[str] = field(default=(), repr=False)
    deny: Sequence[str] = field(default=(), repr=False)
    patterns: Mapping[str, str] = field(default_factory=dict, repr=False)
    spacy_model: str | None = None
    models: Models = Models()

    def __post_init__(self) -> None:
        for name, hint in typing.get_type_hints(Settings).items():
            object.__setattr__(self, name, schema.check(hint, getattr(self, name), name))
        if self.version != FORMAT_VERSION:
            raise AnonymizerError(
                f"These settings have version {self.version}, and this release reads version "
                f"{FORMAT_VERSION}. Upgrade chat-anonymizer."
            )
        if self.threshold is not None and not 0 < self.threshold < 1:
            raise AnonymizerError(f"'threshold' must lie between 0 and 1, and is {self.threshold}.")
        labels = (*LABELS, *self.patterns)
        for label in self.types:
            if label not in labels:
                raise AnonymizerError(f"Unknown type '{label}'. {suggest(label, labels)}")
        for label, pattern in self.patterns.items():
            try:
                regex.compile(pattern)
            except regex.error as error:
                raise AnonymizerError(
                    f"'patterns.{label}' is not a regular expression: mend it at position {error.pos}."
                ) from None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Settings":
        return schema.build(cls, data)

    @classmethod
    def load(cls, path: str | Path) -> "Settings":
        """Read a YAML file. Model folders are relative to it."""
        data = schema.read_yaml(path)
        try:
            settings = cls.from_dict(data)
        except AnonymizerError as error:
            raise AnonymizerError(f"{path}: {error}") from None
        folders = {kind: Path(path).parent / name for kind, name in vars(settings.models).items() if name}
        return cls.from_dict({**data, "models": folders})

    def mode_of(self, label: str) -> Mode:
        return self.types.get(label, self.mode)
