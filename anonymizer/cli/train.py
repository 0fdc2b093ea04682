"""`chat-anonymizer train`."""

import dataclasses
import json
from pathlib import Path
from typing import Any

import click

from anonymizer.cli import training_options as options
from anonymizer.cli.reading import reading_options
from anonymizer.errors import AnonymizerError
from anonymizer.models.folder import MANIFEST
from anonymizer.training.recipes import Setting, base_folder, load_recipe, trainer


@click.command()
@options.kind
@options.data
@options.recipe
@options.changes
@options.base
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    help="The model folder to write. Default: KIND-model.",
)
@click.option("--resume", is_flag=True, help="Go on from the checkpoint in the output folder.")
@click.option("--overwrite", is_flag=True, help="Write into an output folder that is not empty.")
@click.option("--show-recipe", is_flag=True, help="Print every setting with its value, and stop.")
@reading_options
def command(
    kind: str,
    data: tuple[Path, ...],
    recipe_file: Path | None,
    changes: list[Setting],
    base: str | None,
    output: Path | None,
    resume: bool,
    overwrite: bool,
    show_recipe: bool,
    **flags: Any,
) -> None:
    """Train a model from scratch, or fine-tune one.

    \b
    tagger             labelled JSON Lines, Rasa NLU YAML or a spaCy DocBin
    origin, generator  a CSV of names, or one text file per class
    language           chat logs, or a folder with train, valid and test text
    """
    recipe = load_recipe(kind, recipe_file, changes, tuning=bool(base))
    if show_recipe:
        click.echo(json.dumps(dataclasses.asdict(recipe), indent=2))
        return
    reading = options.read_options(flags)
    if kind != "language" and reading != type(reading)():
        raise AnonymizerError(
            "--format, --encoding, --field and --skip-bad are for `train language`. Leave them out."
        )
    extra = {"reading": reading} if kind == "language" else {}
    output, parent = output or Path(f"{kind}-model"), base_folder(kind, base)
    with options.file_errors():
        _check_output(output, parent, resume, overwrite)
        record = trainer(kind).train(recipe, data, output, base=parent, resume=resume, **extra)
    metrics = {name: value for name, value in record["metrics"].items() if name != "cpu_seconds"}
    options.echo_table(["parameters", *metrics], [[f"{record['parameters']:,}", *metrics.values()]])
    use = f"chat-anonymizer complete {output}" if kind == "language" else f"--model {output}"
    click.echo(f"Wrote {output}. Use it with: {use}")


def _check_output(output: Path, base: Path | None, resume: bool, overwrite: bool) -> None:
    from anonymizer.training.loop import CHECKPOINT

    if base and output.resolve() == base.resolve():
        raise AnonymizerError("--output is the model being fine-tuned. Name another folder.")
    unfinished = (output / CHECKPOINT).is_file()
    if resume and not unfinished:
        cause = "is finished" if (output / MANIFEST).is_file() else "has no checkpoint"
        raise AnonymizerError(f"{output} {cause}, so there is nothing to resume. Leave out --resume.")
    if not (resume or overwrite) and output.is_dir() and any(output.iterdir()):
        if unfinished:
            raise AnonymizerError(
                f"{output} holds an unfinished run. Pass --resume, or --overwrite to begin again."
            )
        raise AnonymizerError(f"{output} is not empty. Name another --output, or pass --overwrite.")
    # A folder that cannot be made should fail now, not after the first round.
    output.parent.mkdir(parents=True, exist_ok=True)
