"""`chat-anonymizer run`."""

import os
import signal
import sys
import time
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from anonymizer.cli import INTERRUPTED
from anonymizer.cli.options import settings_options
from anonymizer.cli.reading import reading_options
from anonymizer.keys import KEY_VARIABLE
from anonymizer.settings import Settings

if TYPE_CHECKING:
    from anonymizer.batch import Summary


@click.command()
@click.argument("source", metavar="INPUT")
@click.option("-o", "--output", required=True, metavar="OUTPUT", help="A file, folder or URL, like INPUT.")
@click.option("--workers", type=click.IntRange(1), metavar="N", help="Processes to use (default: all cores).")
@click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://127.0.0.1:8786."
)
@click.option("--report", metavar="FILE", help="Write an HTML page of counts and turns to review.")
@reading_options
@click.option("-q", "--quiet", is_flag=True, help="Show no progress and no counts.")
@settings_options
def command(source: str, output: str, quiet: bool, settings: Settings, **options: Any) -> None:
    """Write a chat log back with nobody in it.

    INPUT is a file, a folder, a postgresql:// URL, or - for standard input; OUTPUT - is standard output.
    The output has the input's format, and appears whole or not at all.

    Set CHAT_ANONYMIZER_KEY to repeat a run exactly, to have ids join across runs, and to resume a folder.

    Exit status: 0 done, 1 failed, 2 wrong usage, 130 interrupted.
    """
    # Cores are shared out by process. numpy's own threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from anonymizer.batch import anonymize_path
    from anonymizer.engine import Anonymizer

    started = time.monotonic()
    bar: Any = nullcontext()
    if sys.stderr.isatty() and not quiet:
        from anonymizer.cli.progress import ProgressBar

        bar = ProgressBar()
    # A polite kill cleans up as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar as progress:
            summary = anonymize_path(
                source, output, Anonymizer(settings=settings), progress=progress, **options
            )
    except KeyboardInterrupt:
        click.echo("Interrupted. No partial file was left.", err=True)
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGTERM, previous)
    lines = [] if quiet else _counts(summary, time.monotonic() - started)
    for line in (*lines, *summary.remarks(), *(f"  not copied: {name}" for name in summary.unread)):
        click.echo(line, err=True)


def _counts(summary: "Summary", seconds: float) -> list[str]:
    from anonymizer.batch.tally import counted

    files = f"{counted(summary.files, 'file')}, " * (summary.files != 1)
    replaced = ", ".join(f"{count:,} {label}" for label, count in summary.by_type().most_common())
    lines = [
        f"Anonymized {files}{counted(summary.records, 'record')} in "
        f"{counted(summary.conversations, 'conversation')} ({seconds:.1f} s).",
        f"Replaced {replaced or 'nothing'}.",
    ]
    if not os.environ.get(KEY_VARIABLE):
        lines.append(f"The key was random. Set {KEY_VARIABLE} to get the same surrogates in another run.")
    return lines
