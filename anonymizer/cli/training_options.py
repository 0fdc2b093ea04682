"""The flags that `train`, `sweep` and `utility` share, and their tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from anonymizer.errors import AnonymizerError
from anonymizer.training.recipes import parse_setting

if TYPE_CHECKING:
    from anonymizer.formats.source import ReadOptions

kind = click.argument("kind", type=click.Choice(["tagger", "origin", "generator", "language"]))
data = click.option(
    "--data",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder to train on. Repeatable. Default: Faker's names.",
)
recipe = click.option(
    "--recipe",
    "recipe_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Training settings in YAML.",
)
changes = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda _, __, values: [parse_setting(value) for value in values],
    help="Change one recipe setting, such as recurrent.cell=gru. Repeatable.",
)
base = click.option("--from", "base", metavar="shipped|DIR", help="Fine-tune this model.")


def read_options(flags: dict[str, Any]) -> "ReadOptions":
    """From the flags of `reading_options`."""
    from anonymizer.formats.shapes import check_overrides
    from anonymizer.formats.source import ReadOptions

    return ReadOptions(
        flags["format"], flags["encoding"], flags["skip_bad"], check_overrides(flags["fields"])
    )


@contextmanager
def file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AnonymizerError(
            f"{error.filename or 'A file'}: {error.strerror}. Check the path and the disk."
        ) from None


def echo_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, which is never cut to the terminal's width."""
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        click.echo("| " + " | ".join(map(str.ljust, row, widths)) + " |")


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
