"""`chat-anonymizer sweep`."""

from pathlib import Path

import click

from anonymizer.cli import training_options as options
from anonymizer.training.recipes import Setting, base_folder, parse_axis

_NOT_SHOWN = ("train_loss", "temperature")


@click.command()
@options.kind
@click.option(
    "--grid",
    multiple=True,
    required=True,
    metavar="NAME=A,B",
    help="A setting and the values to try, such as recurrent.cell=gru,lstm. Repeatable.",
)
@options.data
@options.recipe
@options.changes
@options.base
@click.option(
    "--results",
    type=click.Path(dir_okay=False, path_type=Path),
    default="sweep.jsonl",
    show_default=True,
    help="Results are appended here, and runs already here are skipped.",
)
@click.option("--rank", metavar="METRIC", help="Default: top1 for origin, loss for the rest.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep each run's model under this folder.",
)
def command(
    kind: str,
    grid: tuple[str, ...],
    data: tuple[Path, ...],
    recipe_file: Path | None,
    changes: list[Setting],
    base: str | None,
    results: Path,
    rank: str | None,
    keep: Path | None,
) -> None:
    """Train every combination of some settings, and rank the results."""
    from anonymizer.training.sweep import Sweep, ranked

    axes = [parse_axis(text) for text in grid]
    with options.file_errors():
        rows = Sweep(kind, axes, results, data, recipe_file, changes, base_folder(kind, base), keep).run()
    # The origin model's two heads have different losses, so loss cannot rank them.
    metric = rank or ("top1" if kind == "origin" else "loss")
    rows = ranked(rows, metric)
    metrics = list(
        dict.fromkeys([metric, *(m for row in rows for m in row["metrics"] if m not in _NOT_SHOWN)])
    )
    options.echo_table(
        ["rank", *(name for name, _ in axes), *metrics, "parameters", "run"],
        (
            [
                place if row["metrics"] else "diverged",
                *row["point"].values(),
                *map(row["metrics"].get, metrics),
                row["parameters"],
                row["run"],
            ]
            for place, row in enumerate(rows, 1)
        ),
    )
