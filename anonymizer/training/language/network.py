"""The language network: an RNN between a word table and that same table, transposed."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from anonymizer.training.recurrent import Recurrent, RecurrentShape


class LanguageNetwork(nn.Module):
    def __init__(self, words: int, shape: RecurrentShape) -> None:
        super().__init__()
        self.words = nn.Embedding(words, shape.width)
        nn.init.uniform_(self.words.weight, -0.1, 0.1)
        self.bias = nn.Parameter(torch.zeros(words))
        self.dropout = nn.Dropout(shape.dropout)
        self.recurrent = Recurrent(shape.width, shape)

    def read(self, words: Tensor, state: Any = None) -> tuple[Tensor, Any]:
        """(time, batch) -> (time, batch, words) logits, and the cell's state."""
        outputs, state = self.recurrent(self.dropout(self.words(words)), state)
        return self._logits(outputs), state

    def forward(self, words: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """For export: logits after the last word only, and the state as one tensor."""
        outputs, state = self.recurrent.onward(self.words(words), state)
        return self._logits(outputs[-1]), state

    def _logits(self, outputs: Tensor) -> Tensor:
        return functional.linear(outputs, self.words.weight, self.bias)
