"""The training loop of every network."""

import copy
import dataclasses
import itertools
import json
import math
import pickle
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

import torch
from torch import Tensor, nn

from anonymizer.errors import AnonymizerError
from anonymizer.training.hardware import device, has_bfloat16
from anonymizer.training.optimizers import dense_parameters, optimizers_for

CHECKPOINT = "checkpoint.pt"
Batch = tuple[Tensor, ...]


class Diverged(AnonymizerError):
    """The loss is no longer a number."""


@dataclass(frozen=True)
class Schedule:
    """A round is `steps` batches, then validation and a checkpoint."""

    rounds: int = 5
    steps: int = 100
    optimizer: Literal["sgd", "rmsprop", "adamw", "muon"] = "adamw"
    learning_rate: float = 0.003
    weight_decay: float = 0.01
    clip: float = 1.0
    patience: int = 4
    #: Which round's weights stay. With a noisy validation loss, the last is often the best.
    keep: Literal["best", "last"] = "best"
    seed: int = 0
    #: Mixed precision, where the processor has the instructions for it.
    bfloat16: bool = False

    def __post_init__(self) -> None:
        for name in ("rounds", "steps", "learning_rate", "clip", "patience"):
            if not 0 < getattr(self, name) < math.inf:
                raise AnonymizerError(f"'schedule.{name}' must be above 0, and is {getattr(self, name)}.")
        if not (0 <= self.weight_decay < math.inf and 0 <= self.seed < 2**32):
            raise AnonymizerError(
                "'schedule.weight_decay' must be 0 or more, 'schedule.seed' 0 to 2**32 - 1."
            )


class Task(Protocol):
    @property
    def network(self) -> nn.Module: ...

    def batches(self, seed: int) -> Iterator[Batch]:
        """Training batches without end."""

    def loss(self, batch: Batch) -> Tensor: ...

    def validate(self) -> dict[str, float]:
        """Metrics on held-out data; the round with the lowest "loss" is kept."""

    def sample(self) -> str:
        """A line that shows what the network does now."""


def fit(task: Task, schedule: Schedule, folder: Path | None = None, *, resume: bool = False) -> list[dict]:
    """Leave the best weights in `task.network`, on the CPU, and return each round's metrics.

    Without a folder nothing is written.
    """
    network = task.network.to(device())
    optimizers = optimizers_for(network, schedule.optimizer, schedule.learning_rate, schedule.weight_decay)
    history: list[dict] = []
    best = copy.deepcopy(network.state_dict())
    if resume and folder:
        history, best = _resume(folder / CHECKPOINT, network, optimizers)
    while len(history) < schedule.rounds and _rounds_since_best(history) < schedule.patience:
        started = time.process_time()
        train_loss = _train_round(task, optimizers, schedule, len(history))
        network.eval()
        with torch.no_grad():
            metrics = {"train_loss": train_loss, **task.validate()}
            _finite(metrics["loss"])
            sample = task.sample()
        history.append({**metrics, "cpu_seconds": time.process_time() - started})
        figures = "  ".join(f"{name} {value:.4g}" for name, value in history[-1].items())
        print(f"round {len(history)}/{schedule.rounds}  {figures}  {sample}", file=sys.stderr, flush=True)
        if _rounds_since_best(history) == 0 or schedule.keep == "last":
            best = copy.deepcopy(network.state_dict())
        if folder:
            _checkpoint(folder / CHECKPOINT, network, optimizers, history, best)
    network.load_state_dict(best)
    network.cpu().eval()
    return history


def write_record(folder: Path, recipe: Any, network: nn.Module, history: list[dict], **metrics: Any) -> dict:
    """Write `training.json` and `loss.png`, and drop the checkpoint of the finished run."""
    from matplotlib.figure import Figure

    kept = history[-1 if recipe.schedule.keep == "last" else -1 - _rounds_since_best(history)]
    record = {
        "recipe": dataclasses.asdict(recipe),
        "parameters": sum(parameter.numel() for parameter in network.parameters()),
        "metrics": {**kept, **metrics},
        "history": history,
    }
    (folder / "training.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "round", "ylabel": "loss"})
    for name, label in (("train_loss", "training"), ("loss", "validation")):
        axes.plot(range(1, len(history) + 1), [row[name] for row in history], marker=".", label=label)
    axes.legend()
    figure.savefig(folder / "loss.png")
    (folder / CHECKPOINT).unlink(missing_ok=True)
    return record


def _finite(loss: float) -> float:
    if not math.isfinite(loss):
        raise Diverged("Training diverged. Lower 'schedule.learning_rate'.")
    return loss


def _rounds_since_best(history: list[dict]) -> int:
    losses = [row["loss"] for row in history]
    return len(losses) - 1 - losses.index(min(losses)) if losses else 0


def _train_round(
    task: Task, optimizers: list[torch.optim.Optimizer], schedule: Schedule, index: int
) -> float:
    seed = schedule.seed * 100_003 + index
    torch.manual_seed(seed)
    task.network.train()
    where, total = device(), 0.0
    dense, mixed = dense_parameters(task.network), schedule.bfloat16 and has_bfloat16(where)
    for step, batch in enumerate(itertools.islice(task.batches(seed), schedule.steps)):
        done = (index * schedule.steps + step + 0.5) / (schedule.rounds * schedule.steps)
        with torch.autocast(where.type, torch.bfloat16, enabled=mixed):
            loss = task.loss(tuple(tensor.to(where) for tensor in batch))
        total += _finite(loss.item())
        loss.backward()
        nn.utils.clip_grad_norm_(dense, schedule.clip)
        for optimizer in optimizers:
            # A short warm-up, a plateau, then a straight fall to zero.
            optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * min(done / 0.02, 1, (1 - done) / 0.7)
            optimizer.step()
            optimizer.zero_grad()
    return total / schedule.steps


def _checkpoint(
    path: Path, network: nn.Module, optimizers: list[torch.optim.Optimizer], history: list[dict], best: dict
) -> None:
    state = {
        "network": network.state_dict(),
        "optimizers": [optimizer.state_dict() for optimizer in optimizers],
        "history": history,
        "best": best,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def _resume(path: Path, network: nn.Module, optimizers: list[torch.optim.Optimizer]) -> tuple[list, dict]:
    if not path.is_file():
        raise AnonymizerError(f"{path} does not exist, so there is nothing to resume. Leave out --resume.")
    try:
        state = torch.load(path, map_location=device(), weights_only=True)
    except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
        raise AnonymizerError(f"{path} is damaged. Begin again without --resume.") from None
    mismatch = AnonymizerError(f"{path} was written with another recipe or data. Resume with those.")
    try:
        network.load_state_dict(state["network"])
        for optimizer, saved in zip(optimizers, state["optimizers"], strict=True):
            if not optimizer.param_groups[0].keys() <= saved["param_groups"][0].keys():
                raise mismatch
            optimizer.load_state_dict(saved)
    except (RuntimeError, ValueError, KeyError):
        raise mismatch from None
    return state["history"], state["best"]
