"""The `chat-anonymizer` command. Each subcommand is the `command` of the module of its name."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from anonymizer.cycles import rare_collections
from anonymizer.errors import AnonymizerError

INTERRUPTED = 130
COMMANDS = ("run", "evaluate", "origin", "generate", "train", "sweep", "utility", "complete")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"anonymizer.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AnonymizerError as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            sys.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="chat-anonymizer")
def main() -> None:
    """Swap the names and personal data in chat logs for believable stand-ins."""


@rare_collections()
def start() -> None:
    """The process's entry point. Searching for cycles at start and exit would take a tenth of a short run."""
    atexit.register(_skip_last_search)
    main(prog_name="chat-anonymizer")


def _skip_last_search() -> None:
    # Parts of torch would report their frozen objects as leaks.
    if "torch" not in sys.modules:
        gc.freeze()
