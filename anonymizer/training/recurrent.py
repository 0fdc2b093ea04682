"""The recurrent block of every network."""

from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from anonymizer.errors import AnonymizerError


@dataclass(frozen=True)
class RecurrentShape:
    # torch has a fused CPU kernel for the LSTM alone, so it trains fastest.
    cell: Literal["tanh", "relu", "gru", "lstm"] = "lstm"
    layers: int = 1
    width: int = 64
    bidirectional: bool = False
    dropout: float = 0.0
    #: Of the cell's inputs, and of the weights from one step to the next. Both help on small data.
    input_dropout: float = 0.0
    weight_dropout: float = 0.0

    def __post_init__(self) -> None:
        dropouts = self.dropout, self.input_dropout, self.weight_dropout
        if self.layers < 1 or self.width < 1 or not all(0 <= each < 1 for each in dropouts):
            raise AnonymizerError("'layers' and 'width' must be at least 1, and a dropout from 0 to below 1.")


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
        outputs, state = self.read(inputs, state)
        return self.dropout(outputs), state

    def read(self, inputs: Tensor, state: Any = None) -> tuple[Tensor, Any]:
        """`forward` before the dropout of its outputs."""
        if self.training and self.shape.input_dropout:
            inputs = functional.dropout(inputs, self.shape.input_dropout)
        if not (self.training and self.shape.weight_dropout):
            return self.cell(inputs, state)
        thinned = {
            name: functional.dropout(weights, self.shape.weight_dropout)
            for name, weights in self.cell.named_parameters()
            if name.startswith("weight_hh")
        }
        return torch.func.functional_call(self.cell, thinned, (inputs, state))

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
