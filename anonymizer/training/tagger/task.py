"""Batches, loss and validation for the tagger."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anonymizer.models.readers import padded_length
from anonymizer.models.tagger import ANSWER_TOKENS, GATE_REACH, PADDING, TURN, context_of
from anonymizer.models.word_features import LOOKUPS, STATS, Featurizer
from anonymizer.models.words import tokens
from anonymizer.training.loop import Batch, device
from anonymizer.training.tagger.augment import FIRST, IGNORED, INSIDE, OUTSIDE, Augmenter
from anonymizer.training.tagger.examples import Example, Templates
from anonymizer.training.tagger.network import TaggerNetwork

_LONGEST = 63
_SAMPLE = "hi this is wanjiku , will you bill my mum rose"
Row = tuple[list[str], list[int]]


@dataclass(frozen=True)
class Source:
    #: None stands for the templates.
    examples: list[Example] | None
    weight: float
    #: The share of its names that are swapped for others.
    swap: float


@dataclass
class TaggerTask:
    network: TaggerNetwork
    featurize: Featurizer
    augment: Augmenter
    templates: Templates
    sources: list[Source]
    held_out: list[Row]
    batch_tokens: int
    threshold: float

    def batches(self, seed: int) -> Iterator[Batch]:
        rng, noise = random.Random(seed), np.random.default_rng(seed)
        weights = [source.weight for source in self.sources]
        waiting: dict[int, list[Row]] = defaultdict(list)
        while True:
            for source in rng.choices(self.sources, weights, k=256):
                example = rng.choice(source.examples) if source.examples else self.templates.draw(rng)
                row = as_row(*self.augment(example, source.swap, rng))
                length = padded_length(len(row[0]))
                waiting[length].append(row)
                if len(waiting[length]) * length >= self.batch_tokens:
                    yield self._batch(waiting.pop(length), noise)

    def loss(self, batch: Batch) -> Tensor:
        logits, gate, labels = self._logits(batch)
        inside, known = (labels == INSIDE) | (labels == FIRST), labels != IGNORED

        def total(scores: Tensor, targets: Tensor, mask: Tensor) -> Tensor:
            return functional.binary_cross_entropy_with_logits(
                scores, targets.float(), mask.float(), reduction="sum"
            )

        own = [
            total(member[..., 0], inside, known) + 0.3 * total(member[..., 1], labels == FIRST, inside)
            for member in logits
        ]
        # The gate must also let through whatever the recurrent network would take for a name.
        suspect = torch.maximum(inside.float(), logits.mean(0)[..., 0].detach().sigmoid())
        # Divided by a constant, so that a batch of short messages, mostly padding, does not count double.
        return (torch.stack(own).mean() + 0.15 * total(gate, suspect, known)) / (self.batch_tokens / 4)

    def held_out_batches(self) -> Iterator[Batch]:
        by_length: dict[int, list[Row]] = defaultdict(list)
        for row in self.held_out:
            by_length[padded_length(len(row[0]))].append(row)
        for rows in by_length.values():
            yield tuple(tensor.to(device()) for tensor in self._batch(rows))

    def validate(self) -> dict[str, float]:
        scores, targets = [], []
        for batch in self.held_out_batches():
            logits, _, labels = self._logits(batch)
            scores.append(logits.mean(0)[..., 0][labels != IGNORED])
            targets.append(labels[labels != IGNORED] != OUTSIDE)
        score, name = torch.cat(scores), torch.cat(targets)
        found = score.sigmoid() >= self.threshold
        return {
            "loss": functional.binary_cross_entropy_with_logits(score, name.float()).item(),
            "missed": float((name & ~found).sum() / name.sum().clamp(min=1)),
            "false_alarms": float(1000 * (found & ~name).sum() / (~name).sum().clamp(min=1)),
        }

    def sample(self) -> str:
        words = _SAMPLE.split()
        batch = tuple(tensor.to(device()) for tensor in self._batch([(words, [OUTSIDE] * len(words))]))
        chances = self._logits(batch)[0].mean(0)[: len(words), 0, 0].sigmoid()
        return " ".join(f"[{w}]" if p >= self.threshold else w for w, p in zip(words, chances, strict=True))

    def _logits(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        pieces, grams, numbers, rows, rows_alone, labels = batch
        vectors, sketches = self.network.words(pieces, grams, numbers)
        gate = self.network.gate.logits(functional.embedding(rows_alone, sketches.float())).float()
        return self.network.context.logits(functional.embedding(rows, vectors.float())).float(), gate, labels

    def _batch(self, rows: list[Row], noise: np.random.Generator | None = None) -> Batch:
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
