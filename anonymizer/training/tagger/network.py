"""The tagger's three networks."""

import torch
from torch import Tensor, nn

from anonymizer.models.tagger import GATE_REACH, SKETCH_WIDTH
from anonymizer.models.word_features import AFFIXES, GRAM_BUCKETS, NUMBERS
from anonymizer.training.recurrent import Recurrent, RecurrentShape

_GRAM_WIDTH = 24


class WordNetwork(nn.Module):
    """A word out of context -> its vector, and a short sketch of it for the gate."""

    def __init__(self, piece_vectors: Tensor, hidden: int, width: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding.from_pretrained(piece_vectors, freeze=True)
        self.grams = nn.Embedding(GRAM_BUCKETS, _GRAM_WIDTH, padding_idx=0)
        nn.init.normal_(self.grams.weight, std=0.02)
        self.layers = nn.Sequential(
            nn.Linear(3 * piece_vectors.shape[1] + 3 * _GRAM_WIDTH + NUMBERS, hidden),
            nn.ReLU(),
            nn.Linear(hidden, width),
            nn.LayerNorm(width),
        )
        self.sketch = nn.Linear(width, SKETCH_WIDTH)

    def vectors(self, pieces: Tensor, grams: Tensor, numbers: Tensor) -> Tensor:
        groups = self.grams(grams).split([AFFIXES, AFFIXES, 8], dim=1)
        inputs = [self.pieces(pieces).flatten(1), *(group.sum(1) for group in groups), numbers * 2]
        return self.layers(torch.cat(inputs, dim=1))

    def forward(self, pieces: Tensor, grams: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor]:
        vectors = self.vectors(pieces, grams, numbers)
        return vectors, self.sketch(vectors)


class GateNetwork(nn.Module):
    """Sketches, time first -> the chance that each word but the outer `GATE_REACH` is in a name."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear((2 * GATE_REACH + 1) * SKETCH_WIDTH, 48), nn.ReLU(), nn.Linear(48, 1)
        )

    def logits(self, sketches: Tensor) -> Tensor:
        shifted = [sketches[at : at - 2 * GATE_REACH or None] for at in range(2 * GATE_REACH + 1)]
        return self.layers(torch.cat(shifted, dim=-1)).squeeze(-1)

    def forward(self, sketches: Tensor) -> Tensor:
        return self.logits(sketches).sigmoid()


class ContextNetwork(nn.Module):
    """(time, batch, width) word vectors -> (time, batch, 2): in a name, and starting one."""

    def __init__(self, width: int, shape: RecurrentShape) -> None:
        super().__init__()
        self.recurrent = Recurrent(width, shape)
        self.head = nn.Sequential(
            nn.Linear(self.recurrent.output_width + width, 48), nn.ReLU(), nn.Linear(48, 2)
        )

    def logits(self, vectors: Tensor) -> Tensor:
        return self.head(torch.cat([self.recurrent(vectors)[0], vectors], dim=2))

    def forward(self, vectors: Tensor) -> Tensor:
        return self.logits(vectors).sigmoid()


class TaggerNetwork(nn.Module):
    def __init__(self, words: WordNetwork, context: ContextNetwork) -> None:
        super().__init__()
        self.words, self.gate, self.context = words, GateNetwork(), context
