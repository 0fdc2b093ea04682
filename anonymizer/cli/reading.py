"""The flags that say how to read a log, for every command that reads one."""

from collections.abc import Callable
from typing import Any

import click


def _pairs(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in value for value in values):
        raise click.BadParameter("write it as NAME=ROLE, such as remark=text.")
    return {name: role for name, _, role in (value.rpartition("=") for value in values)}


_OPTIONS = (
    click.option(
        "--format",
        metavar="NAME",
        help="jsonl, json, csv, tsv, text, yaml, parquet, xlsx, sqlite or sql (default: detected).",
    ),
    click.option("--encoding", default="utf-8", metavar="NAME", help="Of text files (default: utf-8)."),
    click.option(
        "--field",
        "fields",
        multiple=True,
        metavar="NAME=ROLE",
        callback=_pairs,
        help="What a key or column holds: text, speaker, conversation, id, keep, or a type such as PERSON. "
        "Repeatable.",
    ),
    click.option("--skip-bad", is_flag=True, help="Drop and count broken records, rather than stop."),
)


def reading_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags to a command, which receives `format`, `encoding`, `fields` and `skip_bad`."""
    for option in reversed(_OPTIONS):
        function = option(function)
    return function
