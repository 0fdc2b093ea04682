"""Truncated backpropagation through time, and the loss of each held-out word."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anonymizer.models.language import DOCUMENT_END, LINE_END, draw
from anonymizer.training.language.corpus import Document
from anonymizer.training.language.network import LanguageNetwork
from anonymizer.training.loop import Batch

_SCORING_COLUMNS = 16


class LanguageTask:
    def __init__(
        self,
        network: LanguageNetwork,
        words: Sequence[str],
        train: list[Document],
        valid: list[Document],
        batch_size: int,
        window: int,
    ) -> None:
        self.network, self.words = network, words
        self.numbers = {word: number for number, word in enumerate(words)}
        self._train, self._valid = [self._encode(document) for document in train], valid
        self._batch_size, self._window = batch_size, window
        self._state: Any = None

    def start_from_word_counts(self) -> None:
        """Spare the network its first hundreds of steps, which learn only how common each word is."""
        counts = np.bincount(np.concatenate(self._train), minlength=len(self.words)) + 1
        self.network.bias.data.copy_(torch.from_numpy(np.log(counts / counts.sum())))

    def batches(self, seed: int) -> Iterator[Batch]:
        """Windows down parallel columns of text; the third tensor says that the columns begin anew."""
        random = np.random.default_rng(seed)
        while True:
            text = np.concatenate([self._train[index] for index in random.permutation(len(self._train))])
            inputs, targets = self._columns(text, min(self._batch_size, len(text)))
            for start in range(0, len(inputs), self._window):
                rows = slice(start, start + self._window)
                yield inputs[rows], targets[rows], torch.tensor(start == 0)

    def loss(self, batch: Batch) -> Tensor:
        inputs, targets, fresh = batch
        logits, state = self.network.read(inputs, None if fresh else self._state)
        # The state carries on into the next window, but its gradient stops here.
        self._state = tuple(each.detach() for each in state) if isinstance(state, tuple) else state.detach()
        return functional.cross_entropy(logits.flatten(0, 1).float(), targets.flatten())

    def validate(self) -> dict[str, float]:
        loss = float(self.losses(self._valid).mean())
        return {"loss": loss, "perplexity": perplexity(loss)}

    @torch.no_grad()
    def losses(self, documents: list[Document]) -> np.ndarray:
        """Nats for every word of `documents`, in order. A word not in the vocabulary scores as <unk>."""
        text = np.concatenate([self._encode(document) for document in documents])
        inputs, targets = self._columns(text, max(1, min(_SCORING_COLUMNS, len(text) // 500)))
        where, state, pieces = self.network.bias.device, None, []
        for words, wanted in zip(inputs.split(64), targets.split(64), strict=True):
            logits, state = self.network.read(words.to(where), state)
            losses = functional.cross_entropy(
                logits.flatten(0, 1), wanted.flatten().to(where), reduction="none"
            )
            pieces.append(losses.view_as(wanted))
        return torch.cat(pieces).T.flatten()[: len(text)].cpu().numpy()

    def sample(self) -> str:
        random, state, written = np.random.default_rng(0), None, [DOCUMENT_END]
        while len(written) <= 12 and written[-1] != LINE_END:
            last = torch.tensor([[self.numbers[written[-1]]]], device=self.network.bias.device)
            logits, state = self.network.read(last, state)
            written.append(self.words[draw(logits[0, 0].cpu().numpy(), 0.8, random)])
        return " ".join(written[1:])

    def _encode(self, document: Document) -> np.ndarray:
        return np.array([self.numbers.get(word, 0) for word in document], np.int64)

    def _columns(self, text: np.ndarray, count: int) -> tuple[Tensor, Tensor]:
        """Inputs and targets, each (time, count). The text wraps round to fill the last column."""
        rows = math.ceil(len(text) / count)
        inputs, targets = (np.resize(each, (count, rows)).T.copy() for each in (np.roll(text, 1), text))
        return torch.from_numpy(inputs), torch.from_numpy(targets)


def perplexity(nats: float) -> float:
    return math.exp(min(nats, 700))
