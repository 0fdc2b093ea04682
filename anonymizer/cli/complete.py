"""`chat-anonymizer complete`."""

import click


@click.command()
@click.argument("model", type=click.Path(file_okay=False))
@click.argument("prompt", default="")
@click.option("--words", "-n", type=int, default=40, show_default=True, help="The most words to write.")
@click.option("--temperature", type=float, default=1.0, show_default=True, help="0 takes the likeliest word.")
@click.option("--seed", type=int, help="The same seed gives the same text.")
def command(model: str, prompt: str, words: int, temperature: float, seed: int | None) -> None:
    """Continue PROMPT with MODEL, a folder from `train language`."""
    from anonymizer.models.language import LanguageModel

    click.echo(f"{prompt} {LanguageModel(model).complete(prompt, words, temperature, seed)}".strip())
