"""Checks plain data against a dataclass: settings, training recipes."""

import dataclasses
import types
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from anonymizer.errors import AnonymizerError, suggest

T = TypeVar("T")
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text (put it in quotes)"}


def read_yaml(path: str | Path) -> Any:
    """A YAML or JSON file's content; an empty file is an empty mapping."""
    from ruamel.yaml import YAML, YAMLError

    try:
        content = YAML(typ="safe", pure=True).load(Path(path).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise AnonymizerError(f"{path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise AnonymizerError(f"{path}: not UTF-8. Save it as UTF-8.") from None
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise AnonymizerError(
            f"{where}: not valid YAML. Look for a tab, a repeated key, or a pattern that needs single quotes."
        ) from None
    return {} if content is None else content


def build(kind: type[T], data: object, where: str = "") -> T:
    """An instance of the dataclass `kind`, or an error that names the setting at fault."""
    if isinstance(data, kind):
        return data
    if not isinstance(data, Mapping):
        raise AnonymizerError(f"'{where or 'the top level'}' must hold 'name: value' lines.")
    hints = typing.get_type_hints(kind)
    prefix = f"{where}." if where else ""
    for name in data:
        if name not in hints:
            raise AnonymizerError(f"Unknown setting '{prefix}{name}'. {suggest(str(name), hints)}")
    return kind(**{name: check(hints[name], value, prefix + name) for name, value in data.items()})


def check(hint: Any, value: object, where: str) -> Any:
    """`value` as the type `hint`."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else check(arguments[0], value, where)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return build(hint, {} if value is None else value, where)
    if origin is Literal:
        if value not in arguments:
            raise AnonymizerError(
                f"'{where}' has an unknown value. {suggest(str(value), map(str, arguments))}"
            )
        return value
    if origin in (tuple, list, Sequence):
        if not isinstance(value, list | tuple | None):
            raise AnonymizerError(f"'{where}' must be a list, such as [a, b].")
        return tuple(check(arguments[0], item, f"{where}[{index}]") for index, item in enumerate(value or ()))
    if origin in (dict, Mapping):
        if not isinstance(value, Mapping | None):
            raise AnonymizerError(f"'{where}' must hold 'name: value' lines.")
        return {str(key): check(arguments[1], item, f"{where}.{key}") for key, item in (value or {}).items()}
    if hint is float and type(value) is int:
        return float(value)
    if hint is str and isinstance(value, Path):
        return str(value)
    if type(value) is not hint:
        raise AnonymizerError(f"'{where}' must be {_KINDS[hint]}.")
    return value
