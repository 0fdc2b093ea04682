"""The recurrent block of every network."""

from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import Tensor, nn

from anonymizer.errors import AnonymizerError


@dataclass(frozen=True)
class RecurrentShape:
    # torch has a fused CPU kernel for the LSTM alone, so it trains fastest.
    cell: Literal["tanh", "relu", "gru", "lstm"] = "lstm"
    layers: int = 1
    width: int = 64
    bidirectional: bool = False
    dropout: float = 0.0

    def __post_init__(self) -> None:
        if self.layers < 1 or self.width < 1 or not 0 <= self.dropout < 1:
            raise AnonymizerError("'layers' and 'width' must be at least 1, and 'dropout' from 0 to below 1.")


class Recurrent(nn.Module):
    def __init__(self, input_width: int, shape: RecurrentShape) -> None:
        super().__init__()
        options: dict[str, Any] = {
            "num_layers": shape.layers,
            "bidirectional": shape.bidirectional,
            "dropout": shape.dropout if shape.layers > 1 else 0.0,
        }
        if shape.cell in ("tanh", "relu"):
            options["nonlinearity"] = shape.cell
        cell = {"gru": nn.GRU, "lstm": nn.LSTM}.get(shape.cell, nn.RNN)
        self.cell = cell(input_width, shape.width, **options)
        self.shape = shape
        self.dropout = nn.Dropout(shape.dropout)
        self.output_width = shape.width * (2 if shape.bidirectional else 1)

    def forward(self, inputs: Tensor, state: Any = None) -> tuple[Tensor, Any]:
        """(time, batch, input_width) -> (time, batch, output_width), and the cell's state."""
        outputs, state = self.cell(inputs, state)
        return self.dropout(outputs), state

    def onward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """`forward` for export: an LSTM's two states travel as one tensor, so every cell looks alike."""
        paired, layers = self.shape.cell == "lstm", self.shape.layers
        outputs, after = self(inputs, (state[:layers], state[layers:]) if paired else state)
        return outputs, torch.cat(list(after)) if paired else after

    def first_state(self, batch: int) -> Tensor:
        """The state that `onward` starts from, for a cell that reads in one direction."""
        return torch.zeros(
            self.shape.layers * (2 if self.shape.cell == "lstm" else 1), batch, self.shape.width
        )
