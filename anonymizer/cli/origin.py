"""`chat-anonymizer origin`."""

import json
import sys

import click


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--top", "-k", type=click.IntRange(min=1), default=5, show_default=True, help="Countries to show."
)
@click.option("--explain", is_flag=True, help="Show the prediction after each letter.")
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object a line.")
@click.option("--model", metavar="DIR", help="A folder from `train origin`.")
def command(names: tuple[str, ...], top: int, explain: bool, as_json: bool, model: str | None) -> None:
    """Guess which countries a name's spelling is common in.

    Put a full name in quotes; - reads one name a line from standard input. The guess is made to choose a
    stand-in. It says nothing reliable about a person: do not use it to profile anyone.
    """
    from anonymizer.models.origin import OriginModel

    if names == ("-",):
        try:
            lines = sys.stdin.buffer.read().decode("utf-8-sig").splitlines()
        except UnicodeDecodeError:
            raise click.ClickException("Standard input is not UTF-8. Save the names as UTF-8.") from None
        names = tuple(filter(None, map(str.strip, lines)))
    origin = OriginModel(model)
    rows = list(zip(names, origin.predict(names, top), strict=True))
    if explain:
        rows = [row for name in names for row in origin.explain(name, top)]
    width = max((len(name) for name, _ in rows), default=0)
    for name, guess in rows:
        if as_json:
            rounded = {country: round(probability, 4) for country, probability in guess.items()}
            click.echo(json.dumps({"name": name, "origin": rounded}, ensure_ascii=False))
        else:
            click.echo("  ".join([name.ljust(width), *(f"{c} {p:5.1%}" for c, p in guess.items())]))
