"""`chat-anonymizer utility`."""

import json
from pathlib import Path
from typing import Any

import click

from anonymizer.cli import training_options as options
from anonymizer.cli.options import settings_options
from anonymizer.cli.reading import reading_options
from anonymizer.errors import AnonymizerError
from anonymizer.settings import Settings
from anonymizer.training.recipes import Setting, load_recipe


@click.command()
@click.argument("log", type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="Runs for each version.")
@options.recipe
@options.changes
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@reading_options
@settings_options
def command(
    log: Path,
    seeds: int,
    recipe_file: Path | None,
    changes: list[Setting],
    as_json: bool,
    settings: Settings,
    **flags: Any,
) -> None:
    """Show how well LOG trains a language model once it is anonymized.

    The same small model is trained on the original, the surrogate and the placeholder version, and scored on
    held-out original conversations. Nothing is saved.
    """
    if settings.mode != "surrogate":
        raise AnonymizerError("`utility` compares the modes itself. Leave out the 'mode' setting.")
    recipe = load_recipe("language", recipe_file, changes)

    from anonymizer.engine import Anonymizer
    from anonymizer.training.language.corpus import read_logs
    from anonymizer.training.utility import measure

    report = measure(
        read_logs([log], options.read_options(flags)), Anonymizer(settings=settings), recipe, seeds
    )
    if as_json:
        click.echo(json.dumps(report, indent=1))
        return
    figures, counts = report["perplexity"], report["test_words"]
    click.echo(
        f"Perplexity on {report['conversations']['test']:,} held-out original conversations "
        f"({counts['overall']:,} words, {counts['names']:,} in names, {counts['new_names']:,} in new ones).\n"
        f"Mean ± standard deviation over {seeds} seeds; lower is better."
    )
    options.echo_table(
        ["trained on", "overall", "against original", "at names", "at new names", "other words"],
        (
            [
                version,
                _spread(places["overall"]),
                f"{places['overall']['mean'] / figures['original']['overall']['mean'] - 1:+.1%}",
                *(_spread(places[place]) for place in ("names", "new_names", "other_words")),
            ]
            for version, places in figures.items()
        ),
    )


def _spread(figure: dict[str, Any] | None) -> str | None:
    if not figure:
        return None
    decimals = 2 if figure["mean"] < 100 else 0
    return " ± ".join(
        f"{value:,.{decimals}f}" for value in (figure["mean"], figure["sd"]) if value is not None
    )
