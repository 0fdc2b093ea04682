"""Trains the name tagger."""

import dataclasses
import filecmp
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import torch

from anonymizer.errors import AnonymizerError
from anonymizer.evaluation.labelled import labelled_files, read_labelled
from anonymizer.models.folder import ModelFolder, write_manifest
from anonymizer.models.readers import SCOUT, member_graph
from anonymizer.models.word_features import Featurizer
from anonymizer.models.word_hashes import HashTable
from anonymizer.training.export import export, load_weights, stored_weights
from anonymizer.training.hardware import device
from anonymizer.training.loop import fit, write_record
from anonymizer.training.name_data import public
from anonymizer.training.recurrent import RecurrentShape
from anonymizer.training.tagger import tables
from anonymizer.training.tagger.data import feed_of, read_names
from anonymizer.training.tagger.network import Reader, TaggerNetwork
from anonymizer.training.tagger.recipe import Recipe
from anonymizer.training.tagger.scout import ScoutTask
from anonymizer.training.tagger.task import TaggerTask

_PIECE_WIDTH = 96
_TABLES = ("lexicon", "pieces")
_SHAPE = ("word_hidden", "word_width", "recurrent")


def train(
    recipe: Recipe, data: Sequence[Path], output: Path, *, base: Path | None = None, resume: bool = False
) -> dict:
    """`data` holds labelled files or folders, and optionally the public collection of names."""
    parent = ModelFolder("tagger", base) if base else None
    if parent:
        recipe = _shaped_like(parent, recipe)
    elif recipe.join or recipe.scout:
        raise AnonymizerError("'join' and 'scout' add to a tagger. Name that one with --from.")
    tutor = _tutor(Path(recipe.teacher), parent, output) if recipe.teacher else None
    collection = next((path for path in data if public.is_collection(path)), None)
    files = [file for path in data if path != collection for file in labelled_files(path)]
    if data and not files:
        raise AnonymizerError("The data holds no .jsonl, .yml or .spacy file. Name labelled messages.")
    corpora = {file: read_labelled(file) for file in files}
    names = read_names(collection)
    output.mkdir(parents=True, exist_ok=True)
    piece_vectors = _write_tables(recipe, names, output, parent or tutor)
    teacher = _network(_shaped_like(tutor, recipe), piece_vectors, tutor).to(device()) if tutor else None
    torch.manual_seed(recipe.schedule.seed)
    network = _network(recipe, piece_vectors, None if recipe.join else parent)

    feed = feed_of(recipe, corpora, names, output)
    task = TaggerTask(network, feed, recipe.threshold, teacher)
    if recipe.scout:
        scout = Reader(recipe.word_width, RecurrentShape(width=recipe.scout, bidirectional=True))
        network.to(device())
        history = fit(ScoutTask(scout, task), recipe.schedule, output, resume=resume)
        _export_reader(scout, recipe.word_width, output / f"{SCOUT}.onnx")
    else:
        history = fit(task, recipe.schedule, output, resume=resume)
    if recipe.join:
        network = _network(recipe, piece_vectors, parent)
        network.adopt(task.network)
    _export(network.cpu(), feed.featurize, output)
    settings = dataclasses.asdict(recipe)
    stored = {name: settings[name] for name in ("threshold", "gate", "scout", *_SHAPE)}
    write_manifest(output, "tagger", members=len(network.context.members), **stored)
    return write_record(output, recipe, network, history)


def _tutor(path: Path, parent: ModelFolder | None, output: Path) -> ModelFolder:
    tutor = ModelFolder("tagger", path)
    if path.resolve() == output.resolve():
        raise AnonymizerError("--output is the teacher. Name another folder.")
    files = [f"{name}.{part}.npy" for name in _TABLES for part in ("keys", "values")]
    if parent and filecmp.cmpfiles(path, parent.path, files)[0] != files:
        raise AnonymizerError(
            f"{path} has another lexicon than {parent.path}, so it cannot teach that model. Leave out --from."
        )
    return tutor


def _shaped_like(model: ModelFolder, recipe: Recipe) -> Recipe:
    shape = {name: model.manifest[name] for name in _SHAPE}
    shape["recurrent"] = RecurrentShape(**shape["recurrent"])
    return dataclasses.replace(recipe, **shape)


def _write_tables(
    recipe: Recipe, names: pd.DataFrame, output: Path, base: ModelFolder | None
) -> torch.Tensor:
    """Put the lexicon and the subwords in `output`, and return the subwords' vectors."""
    if recipe.pretrained and not base:
        given, family = (tables.commonness(names, part) for part in ("given", "family"))
        tables.build_lexicon(given, family).save(output, "lexicon")
        pieces, vectors = tables.build_pieces(recipe.pretrained, _PIECE_WIDTH)
        pieces.save(output, "pieces")
        return vectors
    source = (base or ModelFolder("tagger", None)).path
    for name in _TABLES:
        HashTable.load(source, name).save(output, name)
    return stored_weights(source / "words.onnx")["pieces.weight"]


def _network(recipe: Recipe, piece_vectors: torch.Tensor, base: ModelFolder | None) -> TaggerNetwork:
    members = base.manifest["members"] if base else 1
    network = TaggerNetwork(piece_vectors, recipe.word_hidden, recipe.word_width, recipe.recurrent, members)
    if base:
        readers = {member_graph(n): reader for n, reader in enumerate(network.context.members)}
        for name, part in {"words": network.words, "gate": network.gate, **readers}.items():
            load_weights(part, base.path / f"{name}.onnx")
    return network


def _export(network: TaggerNetwork, featurize: Featurizer, output: Path) -> None:
    inputs = {name: torch.from_numpy(array) for name, array in featurize(["two", "words"])._asdict().items()}
    # Coarse tables compress to half the size and score the same.
    export(
        network.words,
        output / "words.onnx",
        inputs,
        ["vectors", "sketches"],
        {n: [0] for n in inputs},
        levels=12,
    )
    sketches = torch.zeros(8, network.words.sketch.out_features)
    export(network.gate, output / "gate.onnx", {"sketches": sketches}, ["chances"], {"sketches": [0]})
    for member, reader in enumerate(network.context.members):
        _export_reader(reader, network.context.width, output / f"{member_graph(member)}.onnx")


def _export_reader(reader: torch.nn.Module, width: int, path: Path) -> None:
    export(reader, path, {"vectors": torch.zeros(4, 1, width)}, ["log_odds"], {"vectors": [0, 1]})
