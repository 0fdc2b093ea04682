"""Trains a word-level language model."""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch

from anonymizer.errors import AnonymizerError
from anonymizer.formats.source import ReadOptions
from anonymizer.models.folder import ModelFolder, write_manifest
from anonymizer.models.language import SPECIAL, VOCABULARY, read_vocabulary
from anonymizer.training.export import export
from anonymizer.training.growth import inherit
from anonymizer.training.language.corpus import Corpus, read_corpus, vocabulary
from anonymizer.training.language.network import LanguageNetwork
from anonymizer.training.language.task import LanguageTask, perplexity
from anonymizer.training.loop import Schedule, fit, write_record
from anonymizer.training.recurrent import RecurrentShape


@dataclass(frozen=True)
class Recipe:
    #: The width is that of the word vectors too, since input and output share them.
    recurrent: RecurrentShape = field(default_factory=lambda: RecurrentShape(width=64, dropout=0.1))
    schedule: Schedule = field(default_factory=lambda: Schedule(rounds=5, steps=200, learning_rate=0.02))
    batch_size: int = 32
    #: How many words back the gradient flows.
    window: int = 20
    max_words: int = 10_000
    #: A word in fewer conversations or articles than this is read as <unk>.
    min_documents: int = 3
    #: The share of a log's conversations that validates; as many again are the test set.
    held_out: float = 0.1

    def __post_init__(self) -> None:
        if self.recurrent.bidirectional:
            raise AnonymizerError(
                "A language model cannot read ahead. Set 'recurrent.bidirectional' to false."
            )
        if min(self.batch_size, self.window, self.min_documents) < 1 or self.max_words < 10:
            raise AnonymizerError(
                "'batch_size', 'window' and 'min_documents' must be at least 1, 'max_words' 10."
            )
        if not 0 < self.held_out <= 0.4:
            raise AnonymizerError(f"'held_out' must be above 0 and at most 0.4, and is {self.held_out}.")


def train(
    recipe: Recipe,
    data: Sequence[Path],
    output: Path,
    *,
    base: Path | None = None,
    resume: bool = False,
    reading: ReadOptions | None = None,
) -> dict:
    """Write a model folder. A `base` folder decides the network's shape, and its vocabulary grows."""
    corpus = read_corpus(data, recipe.held_out, reading or ReadOptions())
    if base:
        parent = ModelFolder("language", base).manifest
        if parent["pretokenized"] != corpus.pretokenized:
            raise AnonymizerError(
                f"{base} was trained on the other layout (chat logs or WikiText). Leave out --from."
            )
        recipe = dataclasses.replace(recipe, recurrent=RecurrentShape(**parent["recurrent"]))
    task = new_task(recipe, corpus, base)
    history = fit(task, recipe.schedule, output, resume=resume)

    shape, state = recipe.recurrent, task.network.recurrent.first_state(1)
    inputs = {"words": torch.zeros(2, 1, dtype=torch.int64), "state": state}
    export(task.network, output / "language.onnx", inputs, ["logits", "next_state"], {"words": [0]})
    (output / VOCABULARY).write_text(json.dumps(task.words), encoding="utf-8")
    write_manifest(
        output, "language", recurrent=vars(shape), state=list(state.shape), pretokenized=corpus.pretokenized
    )
    tested = perplexity(float(task.losses(corpus.test).mean()))
    return write_record(output, recipe, task.network, history, test_perplexity=tested, words=len(task.words))


def new_task(
    recipe: Recipe, corpus: Corpus, base: Path | None = None, kind: type[LanguageTask] = LanguageTask
) -> LanguageTask:
    known = read_vocabulary(base) if base else SPECIAL
    words = vocabulary(corpus.train, recipe.max_words, recipe.min_documents, known)
    torch.manual_seed(recipe.schedule.seed)
    network = LanguageNetwork(len(words), recipe.recurrent)
    task = kind(network, words, corpus.train, corpus.valid, recipe.batch_size, recipe.window)
    task.start_from_word_counts()
    if base:
        inherit(network, LanguageNetwork(len(known), recipe.recurrent), base / "language.onnx")
    return task
