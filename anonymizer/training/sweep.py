"""Trains every combination of some settings, and keeps each result as a line of JSON."""

import dataclasses
import hashlib
import itertools
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from anonymizer.errors import AnonymizerError, suggest
from anonymizer.training.recipes import Setting, load_recipe, trainer

RESULTS_VERSION = 1
MOST_RUNS = 1000
_HIGHER_IS_BETTER = {"top1", "top3", "macro", "micro_f1", "macro_f1", "ranking_precision"}


@dataclass(frozen=True)
class Sweep:
    kind: str
    axes: Sequence[tuple[str, list[Any]]]
    results: Path
    data: Sequence[Path] = ()
    recipe_file: Path | None = None
    settings: Sequence[Setting] = ()
    base: Path | None = None
    #: Where to keep each run's model folder; without it they are deleted.
    keep: Path | None = None

    def run(self) -> list[dict]:
        """One row for each point of the grid. Points that are in the results file are not trained again."""
        points = self._points()
        # All are built first, so that a mistyped last value does not wait for an hour of training.
        recipes = [
            load_recipe(self.kind, self.recipe_file, [*self.settings, *p.items()], tuning=bool(self.base))
            for p in points
        ]
        done, inputs = (
            _read_results(self.results),
            [_digest(self.data), _digest([self.base] if self.base else [])],
        )
        self._append("")
        rows = {}
        for number, (point, recipe) in enumerate(zip(points, recipes, strict=True), 1):
            described = json.dumps([self.kind, dataclasses.asdict(recipe), inputs], sort_keys=True)
            run = hashlib.sha256(described.encode()).hexdigest()[:12]
            shown = " ".join(f"{name}={value}" for name, value in point.items())
            print(
                f"run {number}/{len(points)}  {shown}{'  (done before)' * (run in done)}",
                file=sys.stderr,
                flush=True,
            )
            if run not in done:
                head = {"version": RESULTS_VERSION, "run": run, "kind": self.kind, "point": point}
                done[run] = head | self._train(recipe, run)
                self._append(json.dumps(done[run]) + "\n")
            rows[run] = done[run] | {"point": point}
        return list(rows.values())

    def _points(self) -> list[dict[str, Any]]:
        names = [name for name, _ in self.axes]
        if len(set(names)) < len(names):
            raise AnonymizerError("Two --grid options name one setting. Join their values with commas.")
        grid = list(itertools.islice(itertools.product(*(values for _, values in self.axes)), MOST_RUNS + 1))
        if len(grid) > MOST_RUNS:
            raise AnonymizerError(f"The grid has more than {MOST_RUNS} runs. Try fewer values.")
        return [dict(zip(names, values, strict=True)) for values in grid]

    def _train(self, recipe: Any, run: str) -> dict[str, Any]:
        from anonymizer.training.loop import CHECKPOINT, Diverged

        with tempfile.TemporaryDirectory() as scratch:
            folder = (self.keep or Path(scratch)) / run
            resume = (folder / CHECKPOINT).is_file()
            try:
                record = trainer(self.kind).train(recipe, self.data, folder, base=self.base, resume=resume)
            except Diverged:
                return {"recipe": dataclasses.asdict(recipe), "parameters": None, "metrics": {}}
        seconds = sum(each["cpu_seconds"] for each in record.pop("history"))
        return record | {"metrics": record["metrics"] | {"cpu_seconds": seconds}}

    def _append(self, text: str) -> None:
        self.results.parent.mkdir(parents=True, exist_ok=True)
        with self.results.open("a+b") as file:
            # An editor may have saved the file without its last line break.
            file.seek(max(file.tell() - 1, 0))
            file.write((b"" if file.read() in (b"", b"\n") else b"\n") + text.encode())


def ranked(rows: list[dict], metric: str) -> list[dict]:
    """Best first; runs without the metric, such as diverged ones, come last."""
    known = dict.fromkeys(name for row in rows for name in row["metrics"])
    if known and metric not in known:
        raise AnonymizerError(
            f"No run has the metric '{metric}'; the results are saved. {suggest(metric, known)}"
        )
    sign = -1 if metric in _HIGHER_IS_BETTER else 1
    return sorted(rows, key=lambda row: (metric not in row["metrics"], sign * row["metrics"].get(metric, 0)))


def _read_results(path: Path) -> dict[str, dict]:
    rows = {}
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else (), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            version, _, _ = row["version"], row["parameters"], row["metrics"].items()
            rows[row["run"]] = row
        except (ValueError, KeyError, TypeError, AttributeError):
            raise AnonymizerError(
                f"{path}, line {number}: not a sweep's result. Delete the line, or name other --results."
            ) from None
        if version != RESULTS_VERSION:
            raise AnonymizerError(
                f"{path}, line {number}: results format {version}. Upgrade chat-anonymizer."
            )
    return rows


def _digest(paths: Sequence[Path]) -> str:
    """Of names and contents, so that changed data is trained on again and moved data is not."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                digest.update(file.name.encode(errors="replace") + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
