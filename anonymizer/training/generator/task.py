"""The generator's batches, loss and validation."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn import functional

from anonymizer.models.alphabets import ANY_RARITY, END, KINDS, MOST_SYMBOLS, SYMBOLS, Alphabets
from anonymizer.training.generator.network import GeneratorNetwork
from anonymizer.training.loop import Batch
from anonymizer.training.name_data import Lottery

_PADDING = -100


class GeneratorTask:
    def __init__(
        self,
        network: GeneratorNetwork,
        alphabets: Alphabets,
        names: pd.DataFrame,
        batch_size: int,
        any_rarity: float,
    ) -> None:
        """`names` says in `validating` which rows are held out."""
        self._any_rarity = any_rarity
        self.network, self._alphabets, self._batch_size = network, alphabets, batch_size
        self._symbols = np.full((len(names), MOST_SYMBOLS), _PADDING, np.int16)
        conditions = []
        columns = (
            names[column].tolist() for column in ("name", "country", "part", "gender", "script", "rarity")
        )
        for row, (name, country, part, gender, script, rarity) in enumerate(zip(*columns, strict=True)):
            symbols = alphabets.encode(name, script)
            if symbols and len(symbols) < MOST_SYMBOLS:
                self._symbols[row, : len(symbols) + 1] = [*symbols, END]
            conditions.append(alphabets.conditions(country, part, gender, script, rarity))
        self._conditions = np.array(conditions)
        self._offsets = names.script.map(alphabets.scripts).to_numpy(np.int64) * SYMBOLS
        self._lengths = (self._symbols != _PADDING).sum(1)
        usable = names.reset_index(drop=True)[self._lengths > 0]
        self._training = Lottery(usable.weight[~usable.validating])
        held = usable.weight[usable.validating]
        self._validation = Lottery(held).draw(np.random.default_rng(0), min(5 * len(held), 6000))
        self._random = np.random.default_rng(0)

    def batches(self, seed: int) -> Iterator[Batch]:
        random = np.random.default_rng(seed)
        while True:
            rows = self._training.draw(random, self._batch_size)
            yield self._batch(rows, random.random(len(rows)) < self._any_rarity)

    def loss(self, batch: Batch) -> Tensor:
        """Nats a name."""
        total, count = batch[0].new_zeros((), dtype=torch.float32), 0
        for previous, conditions, targets in zip(batch[::3], batch[1::3], batch[2::3], strict=True):
            logits = self.network.read(previous, conditions)[0].float()
            total = total + functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="sum")
            count += len(conditions)
        return total / count

    def validate(self) -> dict[str, float]:
        batch = self._batch(self._validation, np.ones(len(self._validation), bool))
        return {"loss": self.loss(tuple(tensor.to(self._device) for tensor in batch)).item()}

    def sample(self) -> str:
        rows = self._training.draw(self._random, 4)
        conditions, offsets = (
            torch.tensor(x[rows], device=self._device) for x in (self._conditions, self._offsets)
        )
        drawn, state = [torch.zeros_like(offsets)], None
        for _ in range(MOST_SYMBOLS):
            logits, state = self.network.read((drawn[-1] + offsets)[None], conditions, state)
            drawn.append(logits[0].softmax(1).multinomial(1)[:, 0])
        scripts = list(self._alphabets.scripts)
        return ", ".join(
            self._alphabets.decode(symbols, scripts[offset // SYMBOLS])
            for symbols, offset in zip(torch.stack(drawn[1:], 1).tolist(), offsets.tolist(), strict=True)
        )

    @property
    def _device(self) -> torch.device:
        return self.network.output.weight.device

    def _batch(self, rows: np.ndarray, any_rarity: np.ndarray) -> Batch:
        """Names of like length go together, so that little work is spent on padding."""
        conditions = self._conditions[rows]
        conditions[any_rarity, 1] = len(KINDS) + ANY_RARITY
        arrays: list[np.ndarray] = []
        for places in np.array_split(self._lengths[rows].argsort(kind="stable"), min(3, len(rows))):
            group = rows[places]
            targets = self._symbols[group, : self._lengths[group].max()].T.astype(np.int64)
            previous = (
                np.vstack([np.full_like(targets[:1], END), targets[:-1].clip(0)]) + self._offsets[group]
            )
            arrays += previous, conditions[places], targets
        return tuple(map(torch.from_numpy, arrays))
