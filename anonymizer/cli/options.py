"""The settings flags that several commands share."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import click

from anonymizer.settings import Settings

_OPTIONS = (
    click.option(
        "--settings", "settings_file", metavar="FILE", help="A YAML settings file; flags override it."
    ),
    click.option(
        "--mode",
        type=click.Choice(["surrogate", "placeholder", "mask"]),
        help="Write believable stand-ins (the default), [PERSON_1] or ****.",
    ),
    click.option(
        "--origin",
        type=click.Choice(["matched", "random"]),
        help="Keep a name's origin and gender (the default), or draw them at random.",
    ),
    click.option(
        "--scope",
        type=click.Choice(["conversation", "dataset"]),
        help="How far one person keeps one surrogate (default: conversation).",
    ),
    click.option("--threshold", type=float, help="Name score from 0 to 1; lower replaces more."),
    click.option(
        "--keep", multiple=True, metavar="TYPE", help="Leave this type alone, such as URL. Repeatable."
    ),
    click.option("--allow", multiple=True, metavar="TEXT", help="Never replace this text. Repeatable."),
    click.option("--deny", multiple=True, metavar="NAME", help="Always replace this name. Repeatable."),
    click.option("--spacy-model", metavar="NAME", help="A spaCy pipeline whose people are replaced too."),
    click.option(
        "--model", "folders", multiple=True, metavar="DIR", help="A folder from `train`. Repeatable."
    ),
)


def settings_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags to a command, which receives them as `settings`."""

    @functools.wraps(function)
    def with_settings(
        *,
        settings_file: str | None,
        keep: tuple[str, ...],
        allow: tuple[str, ...],
        deny: tuple[str, ...],
        folders: tuple[str, ...],
        **arguments: Any,
    ) -> Any:
        from anonymizer.models.folder import read_manifest

        base = Settings.load(settings_file) if settings_file else Settings()
        flags = {
            name: arguments.pop(name) for name in ("mode", "origin", "scope", "threshold", "spacy_model")
        }
        settings = Settings.from_dict(
            vars(base)
            | {name: value for name, value in flags.items() if value is not None}
            | {
                "types": {**base.types, **dict.fromkeys(keep, "off")},
                "allow": (*base.allow, *allow),
                "deny": (*base.deny, *deny),
                "models": dataclasses.asdict(base.models) | {read_manifest(f)["kind"]: f for f in folders},
            }
        )
        return function(settings=settings, **arguments)

    return functools.reduce(lambda command, option: option(command), reversed(_OPTIONS), with_settings)
