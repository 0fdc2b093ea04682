"""The generator network: the next symbol of a name, given those before it and the conditions."""

from itertools import accumulate

import torch
from torch import Tensor, nn

from anonymizer.models.alphabets import SYMBOLS, Alphabets, next_prefix
from anonymizer.training.recurrent import Recurrent, RecurrentShape

_SYMBOL_WIDTH, _CONDITION_WIDTH, _RECALL_WIDTH = 48, 80, 24


class GeneratorNetwork(nn.Module):
    """With `buckets`, a table recalls what followed each beginning of a name, so the RNN can be small."""

    def __init__(self, alphabets: Alphabets, recurrent: RecurrentShape, buckets: int = 0) -> None:
        super().__init__()
        self.symbols = nn.Embedding(len(alphabets.scripts) * SYMBOLS, _SYMBOL_WIDTH)
        self.conditions = nn.Embedding(alphabets.condition_rows, _CONDITION_WIDTH)
        # Small, so that a condition that the data never shows changes little.
        nn.init.normal_(self.conditions.weight, std=0.03)
        self.prefixes = None
        if buckets:
            self.prefixes = nn.Embedding.from_pretrained(
                torch.zeros(buckets, _RECALL_WIDTH), False, sparse=True
            )
        self.input_width = _SYMBOL_WIDTH + _CONDITION_WIDTH + _RECALL_WIDTH * bool(buckets)
        self.recurrent = Recurrent(self.input_width, recurrent)
        self.output = nn.Linear(self.recurrent.output_width, SYMBOLS)

    def read(self, previous: Tensor, conditions: Tensor, memorable: Tensor | None = None) -> Tensor:
        """(time, names) and (names, conditions) -> (time, names, symbols) logits.

        Only `memorable` names change the table. The others teach the RNN to go on where it is of no help.
        """
        prefixes = torch.stack(
            list(accumulate(previous, next_prefix, initial=torch.zeros_like(previous[0])))[1:]
        )
        inputs = self.inputs(previous, conditions, prefixes)
        if self.prefixes and memorable is not None:
            rest, recalled = inputs[..., :-_RECALL_WIDTH], inputs[..., -_RECALL_WIDTH:]
            inputs = torch.cat([rest, recalled.where(memorable[:, None], recalled.detach())], 2)
        return self.output(self.recurrent(inputs)[0])

    def forward(
        self, previous: Tensor, conditions: Tensor, state: Tensor, prefix: Tensor
    ) -> tuple[Tensor, Tensor]:
        """One step, with as few operations as can be: each costs more than its arithmetic."""
        return self.step(self.inputs(previous, conditions, prefix), state)

    def inputs(self, previous: Tensor, conditions: Tensor, prefix: Tensor) -> Tensor:
        wanted = self.conditions(conditions).sum(1)
        inputs = [
            self.symbols(previous),
            wanted if previous.ndim == 1 else wanted.expand(*previous.shape, -1),
        ]
        if self.prefixes:
            inputs.append(self.prefixes(prefix % self.prefixes.num_embeddings))
        return torch.cat(inputs, -1)

    def step(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        outputs, after = self.recurrent.onward(inputs[None], state)
        return self.output(outputs[0]), after


class Sampler(nn.Module):
    """The generator's step with one more row, which holds the largest input and state that there can be.

    onnxruntime scales int8 values by the largest in the batch, so names would otherwise affect each other.
    """

    def __init__(self, network: GeneratorNetwork) -> None:
        super().__init__()
        self.network = network
        self.bound = float(network.symbols.weight.detach().abs().max())

    def forward(
        self, previous: Tensor, conditions: Tensor, state: Tensor, prefix: Tensor
    ) -> tuple[Tensor, Tensor]:
        inputs = self.network.inputs(previous, conditions, prefix).clamp(-self.bound, self.bound)
        first = self.network.recurrent.first_state(1)
        inputs = torch.cat([inputs, self.bound * _both_signs(self.network.input_width)[None]])
        state = torch.cat([state, first + _both_signs(self.network.recurrent.shape.width)], 1)
        logits, after = self.network.step(inputs, state)
        return logits[:-1], after[:, :-1]


def _both_signs(width: int) -> Tensor:
    return torch.tensor([(-1.0) ** place for place in range(width)])
