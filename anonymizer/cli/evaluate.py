"""`chat-anonymizer evaluate`."""

import json
from pathlib import Path
from typing import Any

import click

from anonymizer.cli.options import settings_options
from anonymizer.errors import AnonymizerError
from anonymizer.records import LABELS
from anonymizer.settings import Settings

_ROW = "  {:24}{:>8}{:>12}{:>14}"


@click.command("evaluate")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a file instead of tables.")
@settings_options
def command(paths: tuple[Path, ...], as_json: bool, settings: Settings) -> None:
    """Measure leaks and false alarms on labelled messages.

    FILE is Rasa NLU YAML, a spaCy DocBin, a folder of such files, or JSON Lines (also gzipped):

    \b
      {"text": "i am priya", "spans": [[5, 10, "PERSON"]],
       "lang": "en", "conversation": "c1", "speaker": "user"}

    The leak rate is the share of labelled words left in. False alarms are other words replaced,
    per 1,000.
    """
    from anonymizer.engine import Anonymizer
    from anonymizer.evaluation.labelled import labelled_files, read_labelled
    from anonymizer.evaluation.scores import findings_of, score

    files = [file for path in paths for file in labelled_files(path)]
    if not files:
        raise AnonymizerError("No .jsonl, .yml or .spacy file was found. Name a labelled file.")
    find = findings_of(Anonymizer(settings=settings))
    for file in files:
        figures = score(read_labelled(file), find, (*LABELS, *settings.patterns))
        click.echo(json.dumps({"file": str(file), **figures}) if as_json else _table(file, figures))


def _table(file: Path, figures: dict[str, Any]) -> str:
    rows = {**figures["labels"], **{f"PERSON in {code}": row for code, row in figures["languages"].items()}}
    lines = [
        f"{file}: {figures['messages']:,} messages",
        _ROW.format("", "words", "leak rate", "false alarms"),
    ]
    for name, row in rows.items():
        lines.append(
            _ROW.format(name, row["words"], _cell(row["leak_rate"], ".1%"), _cell(row["false_alarms"], ".1f"))
        )
    return "\n".join(
        [*lines, f"  Conversations with nothing missed: {_cell(figures['clean_conversations'], '.1%')}"]
    )


def _cell(value: float | None, spec: str) -> str:
    return "-" if value is None else format(value, spec)
