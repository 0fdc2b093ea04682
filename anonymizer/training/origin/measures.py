"""Scores and plots of a classifier. `probabilities` is (names, classes), `truth` class numbers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np


def single_label(probabilities: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    right = probabilities.argmax(1) == truth
    sizes = np.bincount(truth)
    confidence = probabilities.max(1)
    gaps = np.bincount(np.minimum(confidence * 10, 9).astype(int), right - confidence)
    return {
        "top1": float(right.mean()),
        "top3": float((np.argsort(-probabilities)[:, :3] == truth[:, None]).any(1).mean()),
        "macro": float((np.bincount(truth, right)[sizes > 0] / sizes[sizes > 0]).mean()),
        "calibration_error": float(np.abs(gaps).sum() / len(truth)),
    }


def multi_label(probabilities: np.ndarray, members: np.ndarray) -> dict[str, float]:
    """`members` marks every class of each name."""
    chosen, members = probabilities > 0.5, members > 0
    hits, totals = (chosen & members).sum(0), chosen.sum(0) + members.sum(0)
    ranked = np.take_along_axis(members, np.argsort(-probabilities), 1)
    precision = ranked.cumsum(1) / np.arange(1, ranked.shape[1] + 1)
    return {
        "micro_f1": float(2 * hits.sum() / totals.sum()),
        "macro_f1": float((2 * hits[totals > 0] / totals[totals > 0]).mean()),
        "ranking_precision": float(((precision * ranked).sum(1) / ranked.sum(1)).mean()),
        "hamming_loss": float((chosen != members).mean()),
    }


def plot_confusion(probabilities: np.ndarray, truth: np.ndarray, classes: Sequence[str], path: Path) -> None:
    """The 40 commonest classes; each row is shaded by its share of that class."""
    from matplotlib.figure import Figure

    counts = np.zeros((len(classes), len(classes)))
    np.add.at(counts, (truth, probabilities.argmax(1)), 1)
    shown = np.argsort(-counts.sum(1), kind="stable")[:40]
    shares = (counts / counts.sum(1, keepdims=True).clip(1))[np.ix_(shown, shown)]
    figure = Figure(figsize=(8, 7), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "predicted", "ylabel": "true"})
    figure.colorbar(axes.imshow(shares, cmap="Blues", vmin=0, vmax=1))
    labels = [classes[number] for number in shown.tolist()]
    axes.set_xticks(range(len(shown)), labels, rotation=90, fontsize=7, parse_math=False)
    axes.set_yticks(range(len(shown)), labels, fontsize=7, parse_math=False)
    figure.savefig(path)
