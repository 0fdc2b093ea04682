"""Draws examples, varies them, and packs them into batches."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from anonymizer.models.readers import padded_length
from anonymizer.models.tagger import ANSWER_TOKENS, GATE_REACH, PADDING, TURN, context_of
from anonymizer.models.word_features import LOOKUPS, STATS, Featurizer
from anonymizer.models.words import tokens
from anonymizer.training.loop import Batch
from anonymizer.training.tagger.augment import IGNORED, Augmenter
from anonymizer.training.tagger.examples import Example, Run, Templates
from anonymizer.training.tagger.rewording import read_vocabularies

_LONGEST = 63
_RUN_ON = 0.08
Row = tuple[list[str], list[int]]


@dataclass(frozen=True)
class Source:
    #: None stands for the templates.
    examples: list[Example] | None
    weight: float
    #: The share of its names that are swapped for others.
    swap: float


@dataclass
class Feed:
    featurize: Featurizer
    augment: Augmenter
    templates: Templates
    sources: list[Source]
    held_out: list[Row]
    batch_tokens: int
    workers: int = 0

    def batches(self, seed: int) -> Iterator[Batch]:
        if not self.workers:
            return self.drawn(seed)
        # Or each worker would read the word lists again in every round.
        read_vocabularies()
        shares = _Shares(self, seed)
        return iter(DataLoader(shares, None, num_workers=self.workers, multiprocessing_context="fork"))

    def drawn(self, seed: int) -> Iterator[Batch]:
        rng, noise = random.Random(seed), np.random.default_rng(seed)
        weights = [source.weight for source in self.sources]
        waiting: dict[int, list[Row]] = defaultdict(list)
        while True:
            for source in rng.choices(self.sources, weights, k=256):
                row = as_row(*self.augment(self._example(source, rng), source.swap, rng))
                length = padded_length(len(row[0]))
                waiting[length].append(row)
                if len(waiting[length]) * length >= self.batch_tokens:
                    yield self.batch(waiting.pop(length), noise)

    def held_out_batches(self) -> Iterator[Batch]:
        by_length: dict[int, list[Row]] = defaultdict(list)
        for row in self.held_out:
            by_length[padded_length(len(row[0]))].append(row)
        return map(self.batch, by_length.values())

    def batch(self, rows: list[Row], noise: np.random.Generator | None = None) -> Batch:
        """The distinct words' features; then, time first, the words, those for the gate, and the labels."""
        length = padded_length(len(rows[0][0]))
        flat = list(chain.from_iterable(words + [PADDING] * (length - len(words)) for words, _ in rows))
        numbering = {word: number for number, word in enumerate(dict.fromkeys(flat))}
        pieces, grams, numbers = self.featurize(list(numbering))
        if noise:
            _hide(pieces, grams, numbers, noise)
        indices = np.array([numbering[word] for word in flat]).reshape(-1, length)
        labels = np.array([marks + [IGNORED] * (length - len(marks)) for _, marks in rows])
        # The gate reads a message without the turn before it.
        in_question = (indices == numbering.get(TURN))[:, ::-1].cumsum(axis=1)[:, ::-1] > 0
        alone = np.where(in_question, numbering[PADDING], indices)
        alone = np.pad(alone, ((0, 0), (GATE_REACH, GATE_REACH)), constant_values=numbering[PADDING])
        by_time = (array.T.copy() for array in (indices, alone, labels))
        return tuple(map(torch.from_numpy, (pieces, grams, numbers, *by_time)))

    def _example(self, source: Source, rng: random.Random) -> Example:
        def draw(language: str | None = None) -> Example:
            return rng.choice(source.examples) if source.examples else self.templates.draw(rng, language)

        example = draw()
        # Most corpora hold one sentence a message, and people type several.
        if rng.random() < _RUN_ON and (sequel := draw(example.language)).language == example.language:
            gap = Run(rng.choice((" ", " ", ". ", ", ", "\n")), "")
            return example._replace(runs=[*example.runs, gap, *sequel.runs])
        return example


@dataclass
class _Shares(IterableDataset):
    feed: Feed
    seed: int

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        return self.feed.drawn(self.seed * self.feed.workers + (worker.id if worker else 0))


def as_row(question: str, text: str, labels: list[int]) -> Row:
    words = tokens(text)[:_LONGEST]
    context = context_of(question) if len(words) <= ANSWER_TOKENS else []
    return context + words, [IGNORED] * len(context) + labels[:_LONGEST]


def _hide(pieces: np.ndarray, grams: np.ndarray, numbers: np.ndarray, noise: np.random.Generator) -> None:
    """Swapped-in names are all on the lists, and real ones are not: make some look unlisted and unseen."""
    commonness = numbers[:, :2].max(axis=1)
    chance = noise.random(len(numbers))
    unlisted = chance < np.where(commonness < 0.35, 0.45, 0.06)
    numbers[unlisted, :2] = 0
    numbers[unlisted & (numbers[:, 2:STATS].max(axis=1) < 0.6) & (chance < 0.2), 2:STATS] = 0
    numbers[noise.random(len(numbers)) < 0.1, STATS : LOOKUPS * STATS] = 0
    grams *= (noise.random(grams.shape) > 0.1) & (noise.random((len(grams), 1)) > 0.15)
    pieces *= noise.random(pieces.shape) > 0.08
