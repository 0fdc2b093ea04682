"""Trains the model that makes up names."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import torch

from anonymizer.errors import AnonymizerError
from anonymizer.models.alphabets import Alphabets
from anonymizer.models.folder import ModelFolder, write_manifest
from anonymizer.training.export import export, make_integer
from anonymizer.training.generator.examples import grow_alphabets, name_parts
from anonymizer.training.generator.network import GeneratorNetwork, Sampler
from anonymizer.training.generator.task import GeneratorTask
from anonymizer.training.growth import inherit
from anonymizer.training.loop import Schedule, fit, write_record
from anonymizer.training.name_data import held_out, read_names
from anonymizer.training.recurrent import RecurrentShape

_RECURRENT = RecurrentShape(width=160)
_SCHEDULE = Schedule(rounds=6, steps=250, learning_rate=0.008)


@dataclass(frozen=True)
class Recipe:
    recurrent: RecurrentShape = _RECURRENT
    schedule: Schedule = _SCHEDULE
    batch_size: int = 192
    validation_share: float = 0.1
    #: The share of names shown without their rarity, as `generate` asks for them. Surrogates ask with it.
    any_rarity: float = 0.2

    def __post_init__(self) -> None:
        if self.recurrent.bidirectional:
            raise AnonymizerError("A generator cannot read ahead. Set 'recurrent.bidirectional' to false.")
        if self.batch_size < 1 or not 0 < self.validation_share < 1:
            raise AnonymizerError("'batch_size' must be at least 1, and 'validation_share' between 0 and 1.")
        if not 0 <= self.any_rarity <= 1:
            raise AnonymizerError("'any_rarity' must lie between 0 and 1.")


def train(
    recipe: Recipe, data: Sequence[Path], output: Path, *, base: Path | None = None, resume: bool = False
) -> dict:
    """Write a model folder. A `base` folder decides the network's shape."""
    parent = ModelFolder("generator", base) if base else None
    known = parent.manifest if parent else {"letters": {}, "countries": {}}
    if parent:
        recipe = dataclasses.replace(recipe, recurrent=RecurrentShape(**known["recurrent"]))
    names = name_parts(read_names(data, rehearse=list(known["countries"])))
    letters = grow_alphabets(names, known["letters"])
    names = names[names.script.isin(list(letters))]
    countries = _describe_countries(names, known["countries"])
    alphabets = Alphabets(letters, list(countries))

    torch.manual_seed(recipe.schedule.seed)
    network = GeneratorNetwork(alphabets, recipe.recurrent)
    if parent:
        smaller = GeneratorNetwork(Alphabets(known["letters"], list(known["countries"])), recipe.recurrent)
        inherit(network, smaller, parent.path / "generator.onnx")
    names = names.assign(validating=held_out(names, recipe.validation_share))
    task = GeneratorTask(network, alphabets, names, recipe.batch_size, recipe.any_rarity)
    history = fit(task, recipe.schedule, output, resume=resume)

    write_graphs(network, output)
    recurrent = dataclasses.asdict(recipe.recurrent)
    layers, _, width = network.recurrent.first_state(1).shape
    write_manifest(
        output, "generator", recurrent=recurrent, state=[layers, width], letters=letters, countries=countries
    )
    return write_record(output, recipe, network, history)


def write_graphs(network: GeneratorNetwork, output: Path) -> None:
    """`generator.onnx` is exact and keeps the weights; `sampler.onnx` is the one that makes names."""
    inputs = {
        "previous": torch.zeros(2, dtype=torch.int64),
        "conditions": torch.zeros(2, 5, dtype=torch.int64),
        "state": network.recurrent.first_state(2),
    }
    axes = {"previous": [0], "conditions": [0], "state": [1], "logits": [0], "next_state": [1]}
    for name, module in (("generator", network), ("sampler", Sampler(network))):
        export(module, output / f"{name}.onnx", inputs, ["logits", "next_state"], axes)
    # The sampler cannot fix the scale of a second layer's input.
    if network.recurrent.shape.layers == 1:
        make_integer(output / "sampler.onnx")


def _describe_countries(names: pd.DataFrame, known: dict[str, dict]) -> dict[str, dict]:
    """Each country's scripts, Latin first, and whether its family names have a feminine form."""
    countries = dict(known)
    for country, rows in names.groupby("country"):
        old = known.get(country, {"scripts": [], "feminine_families": False})
        sizes = rows.script.value_counts()
        scripts = sizes.index[(sizes >= 30) | (sizes == sizes.max())].tolist()
        countries[country] = {
            "scripts": sorted(dict.fromkeys(old["scripts"] + scripts), key=lambda script: script != "Latin"),
            "feminine_families": old["feminine_families"] or "f" in set(rows.gender[rows.part == "family"]),
        }
    return countries
