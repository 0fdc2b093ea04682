"""Trains the model that guesses a name's country."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import torch

from anonymizer.errors import AnonymizerError
from anonymizer.models.folder import ModelFolder, write_manifest
from anonymizer.models.name_features import features
from anonymizer.training.export import export
from anonymizer.training.growth import inherit
from anonymizer.training.loop import Schedule, fit, write_record
from anonymizer.training.name_data import held_out, read_names
from anonymizer.training.name_data.parts import given_genders, with_parts
from anonymizer.training.origin.counting import MOST_NAMES_TIMES_CLASSES, count_spellings
from anonymizer.training.origin.examples import Examples, weigh
from anonymizer.training.origin.measures import plot_confusion
from anonymizer.training.origin.network import OUTPUTS, OriginNetwork
from anonymizer.training.origin.task import OriginTask
from anonymizer.training.recurrent import RecurrentShape

_RECURRENT = RecurrentShape(bidirectional=True, dropout=0.1)
_SCHEDULE = Schedule(rounds=6, steps=200, learning_rate=0.005)


@dataclass(frozen=True)
class Recipe:
    recurrent: RecurrentShape = _RECURRENT
    schedule: Schedule = _SCHEDULE
    #: Softmax shares one probability among the classes; sigmoid judges each class alone.
    head: Literal["softmax", "sigmoid"] = "softmax"
    #: The n-gram table's rows and columns, and the width of the layer that joins it with the RNN.
    buckets: int = 32768
    rank: int = 32
    hidden: int = 128
    #: Whether the table holds whole words too, which pays on many full names.
    words: bool = False
    #: Average a new softmax network with counts of each class's spellings, if the data is small.
    counts: bool = True
    gram_dropout: float = 0.3
    #: The share of names for which the table is silent, so that the RNN learns to do without it.
    table_dropout: float = 0.1
    #: A class is drawn in proportion to its size to this power: 0 evens the classes out, 1 leaves them.
    balance: float = 0.7
    batch_size: int = 256
    validation_share: float = 0.1

    def __post_init__(self) -> None:
        if min(self.buckets, self.rank, self.hidden, self.batch_size) < 1:
            raise AnonymizerError("'buckets', 'rank', 'hidden' and 'batch_size' must be at least 1.")
        shares = self.table_dropout, self.balance
        if not (
            all(0 <= x <= 1 for x in shares) and 0 <= self.gram_dropout < 1 and 0 < self.validation_share < 1
        ):
            raise AnonymizerError("The dropouts, 'balance' and 'validation_share' must lie between 0 and 1.")


def train(
    recipe: Recipe, data: Sequence[Path], output: Path, *, base: Path | None = None, resume: bool = False
) -> dict:
    """Write a model folder. A `base` folder decides the network's shape and head."""
    parent = ModelFolder("origin", base) if base else None
    known: list[str] = parent.manifest["classes"] if parent else []
    if parent:
        shape = parent.manifest["shape"]
        recipe = dataclasses.replace(recipe, **shape | {"recurrent": RecurrentShape(**shape["recurrent"])})
    names = read_names(data, rehearse=known)
    if (names.part == "given").any():
        names = with_parts(names)
        names["gender"] = given_genders(names)
    names = weigh(names, recipe.balance)
    classes = known + sorted(set(names.country) - set(known))
    if len(classes) < 2:
        raise AnonymizerError("The names all have one country. A classifier needs two or more.")
    validating = held_out(names, recipe.validation_share)
    featurize = partial(features, buckets=recipe.buckets, words=recipe.words)
    training, validation = (
        Examples(names[rows], classes, featurize, recipe.head == "sigmoid")
        for rows in (~validating, validating)
    )

    shares = names.groupby("country").weight.sum().reindex(classes, fill_value=0) / names.weight.sum()
    counts, is_small = None, len(names) * len(classes) <= MOST_NAMES_TIMES_CLASSES
    # A base model's names are gone, and counts without them would forget its classes.
    if recipe.counts and is_small and recipe.head == "softmax" and not parent:
        counts = count_spellings(*training.labelled(), shares.to_numpy())

    torch.manual_seed(recipe.schedule.seed)
    network = _network(recipe, classes)
    if parent:
        inherit(network, _network(recipe, known), parent.path / "origin.onnx")
    dropouts = recipe.gram_dropout, recipe.table_dropout
    task = OriginTask(network, classes, training, validation, recipe.batch_size, dropouts, counts)
    history = fit(task, recipe.schedule, output, resume=resume)

    logits, temperature = task.calibrated()
    plot_confusion(*task.predictions(logits), classes, output / "confusion.png")
    if counts:
        counts.save(output, "counts")
    entries = {"classes": classes, "temperature": temperature, "shares": shares.round(6).tolist()}
    _save(network, recipe, output, **entries, counts=bool(counts))
    return write_record(output, recipe, network, history, temperature=temperature)


def _network(recipe: Recipe, classes: Sequence[str]) -> OriginNetwork:
    return OriginNetwork(len(classes), recipe.recurrent, recipe.buckets, recipe.rank, recipe.hidden)


def _save(network: OriginNetwork, recipe: Recipe, output: Path, **entries: object) -> None:
    example = features(["example"], recipe.buckets, recipe.words)
    inputs = {name: torch.from_numpy(array) for name, array in example.items()}
    axes = {"letters": [0, 1], "grams": [0, 1], "states": [0, 1]} | {name: [0] for name in OUTPUTS[:3]}
    # A name sums about a hundred rows of the table, so coarse steps cost little and halve the download.
    export(network, output / "origin.onnx", inputs, OUTPUTS, axes, levels=15)
    settings = dataclasses.asdict(recipe)
    shape = {name: settings[name] for name in ("recurrent", "head", "buckets", "rank", "hidden", "words")}
    write_manifest(output, "origin", shape=shape, **entries)
