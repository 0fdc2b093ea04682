"""A recipe from its defaults, a file and single settings, and the package that trains it."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from anonymizer import schema
from anonymizer.errors import AnonymizerError, import_extra
from anonymizer.models.folder import SHIPPED, ModelFolder

Setting = tuple[str, Any]
#: What fine-tuning changes in a kind's defaults, with which it would forget more than it learns.
_TUNING = {"tagger": {"schedule": {"rounds": 4, "steps": 20, "learning_rate": 0.0002}}}


def trainer(kind: str) -> ModuleType:
    """The package with this kind's `Recipe` and `train`."""
    # Plots come last, and a run must not fail at its end for want of a library.
    import_extra("matplotlib", "train")
    return import_extra(f"anonymizer.training.{kind}", "train")


def load_recipe(
    kind: str, file: Path | None = None, settings: Sequence[Setting] = (), *, tuning: bool = False
) -> Any:
    """Each layer changes only what it names, so setting `schedule.rounds` keeps the kind's learning rate."""
    recipe_class = trainer(kind).Recipe
    values = _merged(dataclasses.asdict(recipe_class()), _TUNING.get(kind) if tuning else None)
    if file:
        values = _merged(values, schema.read_yaml(file))
        try:
            schema.build(recipe_class, values)
        except AnonymizerError as error:
            raise AnonymizerError(f"{file}: {error}") from None
    for name, value in settings:
        for step in reversed(name.split(".")):
            value = {step: value}
        values = _merged(values, value)
    return schema.build(recipe_class, values)


def parse_setting(text: str) -> Setting:
    """`schedule.rounds=3` gives ("schedule.rounds", 3)."""
    name, value = _halves(text)
    return name, _value(name, value)


def parse_axis(text: str) -> tuple[str, list[Any]]:
    """`recurrent.cell=gru,lstm` gives ("recurrent.cell", ["gru", "lstm"])."""
    name, values = _halves(text)
    choices = _value(name, values if values.startswith("[") else f"[{values}]")
    if not isinstance(choices, list) or not choices:
        raise AnonymizerError(f"'{name}' needs values to try, as in recurrent.cell=gru,lstm.")
    return name, choices


def base_folder(kind: str, name: str | None) -> Path | None:
    """The model to fine-tune: "shipped", or a folder."""
    if name == "shipped" and not (SHIPPED / kind).is_dir():
        raise AnonymizerError(f"No {kind} model is shipped. Give --from a folder written by `train {kind}`.")
    return ModelFolder(kind, None if name == "shipped" else name).path if name else None


def _halves(text: str) -> tuple[str, str]:
    name, _, value = map(str.strip, text.partition("="))
    if not name or not value:
        raise AnonymizerError(f"'{text}' is not NAME=VALUE. Write it like recurrent.cell=gru.")
    return name, value


def _value(name: str, text: str) -> Any:
    from ruamel.yaml import YAML, YAMLError

    try:
        return YAML(typ="safe", pure=True).load(text)
    except (YAMLError, ValueError):
        raise AnonymizerError(f"The value of '{name}' is not valid YAML. Put it in quotes.") from None


def _merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return old if new is None and isinstance(old, Mapping) else new
    return {**old, **{name: _merged(old.get(name), value) for name, value in new.items()}}
