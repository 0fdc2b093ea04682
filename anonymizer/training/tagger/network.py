"""The tagger's three networks.

The word and context networks have one or more members, which learn apart and whose scores are averaged.
"""

import torch
from torch import Tensor, nn

from anonymizer.models.tagger import GATE_REACH
from anonymizer.models.word_features import AFFIXES, GRAM_BUCKETS, NUMBERS
from anonymizer.models.word_vectors import SKETCH_WIDTH
from anonymizer.training.recurrent import Recurrent, RecurrentShape

_GRAM_WIDTH = 24


class _WordEncoder(nn.Module):
    def __init__(self, pieces_width: int, hidden: int, width: int) -> None:
        super().__init__()
        self.grams = nn.Embedding(GRAM_BUCKETS, _GRAM_WIDTH, padding_idx=0)
        nn.init.normal_(self.grams.weight, std=0.02)
        self.layers = nn.Sequential(
            nn.Linear(pieces_width + 3 * _GRAM_WIDTH + NUMBERS, hidden),
            nn.ReLU(),
            nn.Linear(hidden, width),
            nn.LayerNorm(width),
        )

    def forward(self, piece_vectors: Tensor, grams: Tensor, numbers: Tensor) -> Tensor:
        groups = self.grams(grams).split([AFFIXES, AFFIXES, 8], dim=1)
        return self.layers(
            torch.cat([piece_vectors, *(group.sum(1) for group in groups), numbers * 2], dim=1)
        )


class WordNetwork(nn.Module):
    """A word out of context -> its members' vectors end to end, and a short sketch for the gate."""

    def __init__(self, piece_vectors: Tensor, hidden: int, width: int, members: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding.from_pretrained(piece_vectors, freeze=True)
        self.members = nn.ModuleList(
            _WordEncoder(3 * piece_vectors.shape[1], hidden, width) for _ in range(members)
        )
        self.sketch = nn.Linear(width, SKETCH_WIDTH)

    def forward(self, pieces: Tensor, grams: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor]:
        piece_vectors = self.pieces(pieces).flatten(1)
        vectors = [member(piece_vectors, grams, numbers) for member in self.members]
        return torch.cat(vectors, dim=1), self.sketch(vectors[0])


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


class Reader(nn.Module):
    def __init__(self, width: int, shape: RecurrentShape) -> None:
        super().__init__()
        self.recurrent = Recurrent(width, shape)
        self.head = nn.Sequential(
            nn.Linear(self.recurrent.output_width + width, 48), nn.ReLU(), nn.Linear(48, 2)
        )

    def forward(self, vectors: Tensor) -> Tensor:
        return self.head(torch.cat([self.recurrent(vectors)[0], vectors], dim=2))


class ContextNetwork(nn.Module):
    """(time, batch, members * width) word vectors -> log-odds of being in a name, and of starting one."""

    def __init__(self, width: int, shape: RecurrentShape, members: int) -> None:
        super().__init__()
        self.width = width
        self.members = nn.ModuleList(Reader(width, shape) for _ in range(members))

    def logits(self, vectors: Tensor) -> Tensor:
        """(members, time, batch, 2)"""
        return torch.stack(
            [read(vectors[..., n * self.width : (n + 1) * self.width]) for n, read in enumerate(self.members)]
        )


class TaggerNetwork(nn.Module):
    def __init__(
        self, piece_vectors: Tensor, hidden: int, width: int, recurrent: RecurrentShape, members: int = 1
    ) -> None:
        super().__init__()
        self.words = WordNetwork(piece_vectors, hidden, width, members)
        self.gate = GateNetwork()
        self.context = ContextNetwork(width, recurrent, members)

    @torch.no_grad()
    def chances(self, batch: tuple[Tensor, ...]) -> tuple[Tensor, Tensor]:
        """For a finished network: a batch's word vectors, and the chances that its members give together."""
        pieces, grams, numbers, rows, *_ = batch
        vectors = nn.functional.embedding(rows, self.eval().words(pieces, grams, numbers)[0].float())
        return vectors, self.context.logits(vectors).float().mean(0).sigmoid()

    def adopt(self, other: "TaggerNetwork") -> None:
        """Take in the members of a network of the same shape."""
        self.words.members.extend(other.words.members)
        self.context.members.extend(other.context.members)
