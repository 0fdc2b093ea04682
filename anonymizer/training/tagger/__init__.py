"""Trains the name tagger."""

import dataclasses
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import pandas as pd
import torch

from anonymizer.errors import AnonymizerError
from anonymizer.evaluation.labelled import labelled_files, read_labelled
from anonymizer.models.folder import ModelFolder, write_manifest
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.name_features import script_of
from anonymizer.models.readers import SCOUT, member_graph
from anonymizer.models.word_features import Featurizer
from anonymizer.models.word_hashes import HashTable
from anonymizer.training import name_data
from anonymizer.training.export import export, load_weights, stored_weights
from anonymizer.training.loop import Schedule, fit, write_record
from anonymizer.training.name_data import public
from anonymizer.training.name_data.parts import with_parts
from anonymizer.training.recurrent import RecurrentShape
from anonymizer.training.tagger import tables
from anonymizer.training.tagger.augment import Augmenter
from anonymizer.training.tagger.examples import Example, Templates, from_labelled, with_named_repeated
from anonymizer.training.tagger.name_pools import NamePools
from anonymizer.training.tagger.network import Reader, TaggerNetwork
from anonymizer.training.tagger.scout import ScoutTask
from anonymizer.training.tagger.task import Source, TaggerTask
from anonymizer.training.tagger.validation import held_out_rows, split

_PIECE_WIDTH = 96
_SHAPE = ("word_hidden", "word_width", "recurrent")


@dataclass(frozen=True)
class Corpus:
    #: Multiplies the file's share, which is otherwise the square root of its size.
    weight: float = 1.0
    #: The share of its names that are swapped for others.
    swap: float = 0.5
    #: Not every name is labelled, so words that might be names are not trained on.
    partial: bool = False


@dataclass(frozen=True)
class Recipe:
    recurrent: RecurrentShape = field(default_factory=lambda: RecurrentShape(layers=2, bidirectional=True))
    schedule: Schedule = field(default_factory=lambda: Schedule(rounds=5, steps=100, learning_rate=0.001))
    word_hidden: int = 256
    word_width: int = 96
    batch_tokens: int = 2048
    #: The share of training messages that come from the built-in templates.
    templates: float = 0.5
    #: Messages that hold a name are repeated until they make up about this share of their file.
    named: float = 0.45
    #: Settings by file name pattern; the first match applies.
    corpora: Mapping[str, Corpus] = field(default_factory=dict)
    #: A Hugging Face model whose subword vectors to use. If set, the lexicon is built anew from the
    #: names in the data; if not, both are the shipped model's.
    pretrained: str | None = None
    #: Train a new member from scratch, and add it to the base model's. Members err on different words.
    join: bool = False
    #: Leave the base model as it is, and train a reader of this width that spares it the plain cases.
    scout: int = 0
    threshold: float = 0.17
    #: Text whose words all score below this, each judged with its nearest neighbours, is not read further.
    gate: float = 0.01

    def __post_init__(self) -> None:
        if min(self.word_hidden, self.word_width) < 1 or self.batch_tokens < 128:
            raise AnonymizerError("'word_hidden' and 'word_width' must be at least 1, 'batch_tokens' 128.")
        if self.scout < 0 or (self.scout and self.join):
            raise AnonymizerError("'scout' must be 0 or more, and needs a run of its own, after 'join'.")
        if not (all(0 <= x < 1 for x in (self.templates, self.named, self.gate)) and 0 < self.threshold < 1):
            raise AnonymizerError("'templates', 'named', 'threshold' and 'gate' must lie between 0 and 1.")


def train(
    recipe: Recipe, data: Sequence[Path], output: Path, *, base: Path | None = None, resume: bool = False
) -> dict:
    """`data` holds labelled files or folders, and optionally the public collection of names."""
    parent = ModelFolder("tagger", base) if base else None
    if parent:
        shape = {name: parent.manifest[name] for name in _SHAPE}
        shape["recurrent"] = RecurrentShape(**shape["recurrent"])
        recipe = dataclasses.replace(recipe, **shape)
    elif recipe.join or recipe.scout:
        raise AnonymizerError("'join' and 'scout' add to a tagger. Name that one with --from.")
    collection = next((path for path in data if public.is_collection(path)), None)
    files = [file for path in data if path != collection for file in labelled_files(path)]
    if data and not files:
        raise AnonymizerError("The data holds no .jsonl, .yml or .spacy file. Name labelled messages.")
    corpora = {file: read_labelled(file) for file in files}
    names = _names(collection)
    torch.manual_seed(recipe.schedule.seed)
    output.mkdir(parents=True, exist_ok=True)
    piece_vectors = _write_tables(recipe, names, output, base)
    network = _network(recipe, piece_vectors, None if recipe.join else parent)

    lexicon, templates, rng = Lexicon(output), Templates(), random.Random(recipe.schedule.seed)

    def might_be_name(word: str) -> bool:
        stats = lexicon.stats(word)
        return word.isalpha() and (
            stats.english < 4.6 if stats.given or stats.family else stats.english < 2.5
        )

    sources, held_out = [], list[Example]()
    for file, messages in corpora.items():
        corpus = next((c for pattern, c in recipe.corpora.items() if fnmatch(file.name, pattern)), Corpus())
        if corpus.weight > 0:
            examples, spare = split(
                list(from_labelled(messages, might_be_name if corpus.partial else None)), rng
            )
            weight = corpus.weight * len(examples) ** 0.5
            sources.append(Source(with_named_repeated(examples, recipe.named), weight, corpus.swap))
            held_out += spare
    seen = [example for source in sources for example in source.examples or ()]
    total = sum(source.weight for source in sources)
    sources.append(Source(None, total * recipe.templates / (1 - recipe.templates) if total else 1, 1))

    unseen = name_data.held_out(names.assign(weight=name_data.weights(names, 0.45)), 0.05)
    augment, augment_unseen = (
        Augmenter(
            NamePools(names[rows].reset_index(), lexicon, own, recipe.schedule.seed), templates.things, seen
        )
        for rows, own in ((~unseen, seen), (unseen, []))
    )
    validation = held_out_rows(held_out, seen, templates, augment_unseen, rng)
    task = TaggerTask(
        network,
        Featurizer(output),
        augment,
        templates,
        sources,
        validation,
        recipe.batch_tokens,
        recipe.threshold,
    )
    if recipe.scout:
        scout = Reader(recipe.word_width, RecurrentShape(width=recipe.scout, bidirectional=True))
        history = fit(ScoutTask(scout, task), recipe.schedule, output, resume=resume)
        _export_reader(scout, recipe.word_width, output / f"{SCOUT}.onnx")
    else:
        history = fit(task, recipe.schedule, output, resume=resume)
    if recipe.join:
        network = _network(recipe, piece_vectors, parent)
        network.adopt(task.network)
    _export(network.cpu(), task.featurize, output)
    settings = dataclasses.asdict(recipe)
    stored = {name: settings[name] for name in ("threshold", "gate", "scout", *_SHAPE)}
    write_manifest(output, "tagger", members=len(network.context.members), **stored)
    return write_record(output, recipe, network, history)


def _names(collection: Path | None) -> pd.DataFrame:
    names = with_parts(name_data.read_names([collection] if collection else []))
    if collection and (collection / "wikidata_script_pairs.tsv.gz").is_file():
        # Foreign names as Arabic, Hebrew, Russian and Japanese write them; their part is not known.
        foreign = public.read_file(collection, "wikidata_script_pairs")
        foreign = foreign.assign(part="family", script=foreign.name.map(script_of))
        names = pd.concat([names, foreign[names.columns]], ignore_index=True)
    return names[names.name != ""].reset_index(drop=True)


def _write_tables(recipe: Recipe, names: pd.DataFrame, output: Path, base: Path | None) -> torch.Tensor:
    """Put the lexicon and the subwords in `output`, and return the subwords' vectors."""
    if recipe.pretrained and not base:
        given, family = (tables.commonness(names, part) for part in ("given", "family"))
        tables.build_lexicon(given, family).save(output, "lexicon")
        pieces, vectors = tables.build_pieces(recipe.pretrained, _PIECE_WIDTH)
        pieces.save(output, "pieces")
        return vectors
    source = ModelFolder("tagger", base).path
    for name in ("lexicon", "pieces"):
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
