"""The progress bar of `run`."""

import time

from rich import progress
from rich.console import Console

from anonymizer.batch.pipeline import Progress


class ProgressBar(Progress):
    def __init__(self) -> None:
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[figures]}"),
            progress.TimeRemainingColumn(),
            progress.TextColumn("left"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("Reading", total=None, figures="")
        self._weight = self._read = self._done = 0
        self._started = time.monotonic()

    def __enter__(self) -> "ProgressBar":
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def start(self, weight: int) -> None:
        self._weight = weight

    def read(self, records: int) -> None:
        self._read += records
        if not self._done:
            self._started = time.monotonic()
            self._bar.update(self._task, figures=f"{self._read:,} records")

    def advance(self, records: int, weight: float) -> None:
        self._done += records
        rate = self._done / max(time.monotonic() - self._started, 1e-3)
        figures = f"{self._done:,} records, {rate:,.0f}/s"
        self._bar.update(
            self._task, description="Anonymizing", total=self._weight, advance=weight, figures=figures
        )
