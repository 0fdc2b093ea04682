"""`chat-anonymizer generate`."""

import click


@click.command()
@click.argument("country")
@click.option("--part", type=click.Choice(["given", "family", "full"]), default="given", show_default=True)
@click.option("--gender", type=click.Choice(["f", "m"]), help="Default: a mix.")
@click.option("--count", "-n", type=int, default=10, show_default=True)
@click.option("--script", help="Such as Cyrillic, Arabic or Han. Default: Latin.")
@click.option("--temperature", type=float, default=1.0, show_default=True, help="Lower is more typical.")
@click.option("--seed", type=int, help="The same seed gives the same names.")
@click.option("--model", metavar="DIR", help="A folder from `train generator`.")
def command(
    country: str,
    part: str,
    gender: str | None,
    count: int,
    script: str | None,
    temperature: float,
    seed: int | None,
    model: str | None,
) -> None:
    """Make up names for COUNTRY, a two-letter ISO code such as NG."""
    from anonymizer.models.generator import NameGenerator

    for name in NameGenerator(model).generate(country, part, gender, count, script, temperature, seed):
        click.echo(name)
