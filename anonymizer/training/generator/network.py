"""The generator network: the next symbol of a name, given those before it and the conditions."""

import torch
from torch import Tensor, nn

from anonymizer.models.alphabets import SYMBOLS, Alphabets
from anonymizer.training.recurrent import Recurrent, RecurrentShape

_SYMBOL_WIDTH, _CONDITION_WIDTH = 48, 80


class GeneratorNetwork(nn.Module):
    def __init__(self, alphabets: Alphabets, recurrent: RecurrentShape) -> None:
        super().__init__()
        self.symbols = nn.Embedding(len(alphabets.scripts) * SYMBOLS, _SYMBOL_WIDTH)
        self.conditions = nn.Embedding(alphabets.condition_rows, _CONDITION_WIDTH)
        # Small, so that a condition that the data never shows changes little.
        nn.init.normal_(self.conditions.weight, std=0.03)
        self.recurrent = Recurrent(_SYMBOL_WIDTH + _CONDITION_WIDTH, recurrent)
        self.output = nn.Linear(self.recurrent.output_width, SYMBOLS)

    def read(self, previous: Tensor, conditions: Tensor, state: object = None) -> tuple[Tensor, Tensor]:
        """(time, names) and (names, conditions) -> (time, names, symbols) logits, and the cell's state."""
        wanted = self.conditions(conditions).sum(1).expand(len(previous), -1, -1)
        outputs, after = self.recurrent(torch.cat([self.symbols(previous), wanted], 2), state)
        return self.output(outputs), after

    def forward(self, previous: Tensor, conditions: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """One step, with as few operations as can be: each costs more than its arithmetic."""
        return self.step(self.inputs(previous, conditions), state)

    def inputs(self, previous: Tensor, conditions: Tensor) -> Tensor:
        return torch.cat([self.symbols(previous), self.conditions(conditions).sum(1)], 1)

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

    def forward(self, previous: Tensor, conditions: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        inputs = self.network.inputs(previous, conditions).clamp(-self.bound, self.bound)
        first = self.network.recurrent.first_state(1)
        inputs = torch.cat([inputs, self.bound * _both_signs(_SYMBOL_WIDTH + _CONDITION_WIDTH)[None]])
        state = torch.cat([state, first + _both_signs(self.network.recurrent.shape.width)], 1)
        logits, after = self.network.step(inputs, state)
        return logits[:-1], after[:, :-1]


def _both_signs(width: int) -> Tensor:
    return torch.tensor([(-1.0) ** place for place in range(width)])
