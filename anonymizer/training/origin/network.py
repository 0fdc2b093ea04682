"""The origin network: a character RNN joined with a low-rank table of hashed n-grams."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from anonymizer.training.recurrent import Recurrent, RecurrentShape

OUTPUTS = ["country", "female", "family", "states"]


class OriginNetwork(nn.Module):
    def __init__(self, classes: int, recurrent: RecurrentShape, buckets: int, rank: int, hidden: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(2039, 24)
        self.recurrent = Recurrent(24, recurrent)
        self.grams = nn.Embedding(buckets, rank, sparse=True)
        nn.init.zeros_(self.grams.weight)
        self.dropout = nn.Dropout(recurrent.dropout)
        joined = self.recurrent.output_width + rank
        self.mix = nn.Linear(joined, hidden)
        self.country = nn.Linear(joined + hidden, classes)
        # Gender and part depend on the country (Andrea), so each has a shared and a per-country term.
        self.shared = nn.Linear(joined + hidden, 2)
        self.local = nn.Linear(joined + hidden, 16)
        self.female = nn.Linear(16, classes)
        self.family = nn.Linear(16, classes)

    def forward(self, letters: Tensor, grams: Tensor) -> tuple[Tensor, ...]:
        """(names, letters) and (names, grams) -> three (names, classes) logits, and the RNN's states."""
        states, _ = self.recurrent(self.letters(letters.T))
        return *self.heads(torch.cat([states.amax(0), self.grams(grams).sum(1)], 1)), states

    def encode(
        self, groups: list[tuple[Tensor, Tensor]], gram_dropout: float, table_dropout: float
    ) -> Tensor:
        """What `forward` feeds the heads, for several groups of names, with one small sparse gradient."""
        pooled = torch.cat([self.recurrent.read(self.letters(each.T))[0].max(0).values for each, _ in groups])
        if self.training and table_dropout == 1:
            return functional.pad(pooled, (0, self.grams.embedding_dim))
        bags = self._bags([grams for _, grams in groups], gram_dropout)
        if self.training:
            bags = bags * (torch.rand_like(bags[:, :1]) >= table_dropout)
        return torch.cat([pooled, bags], 1)

    def _bags(self, groups: list[Tensor], dropout: float) -> Tensor:
        grams = torch.cat([each.flatten() for each in groups])
        sizes = torch.cat([each.new_full(each.shape[:1], each.shape[1]) for each in groups])
        seen = torch.zeros(self.grams.num_embeddings, dtype=torch.bool, device=grams.device)
        seen[grams] = True
        rows = self.grams(seen.nonzero()[:, 0])
        kept = functional.dropout(rows.new_ones(len(grams)), dropout, self.training)
        return functional.embedding_bag(
            (seen.cumsum(0) - 1)[grams], rows, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=kept
        )

    def heads(self, joined: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        joined = self.dropout(joined)
        joined = torch.cat([joined, self.mix(joined).relu()], 1)
        shared, local = self.shared(joined), self.local(joined)
        return self.country(joined), shared[:, :1] + self.female(local), shared[:, 1:] + self.family(local)
