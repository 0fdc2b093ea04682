"""The tagger's loss and validation."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from anonymizer.training.hardware import device
from anonymizer.training.loop import Batch
from anonymizer.training.tagger.augment import FIRST, IGNORED, INSIDE, OUTSIDE
from anonymizer.training.tagger.feed import Feed
from anonymizer.training.tagger.network import TaggerNetwork

_SAMPLE = "hi this is wanjiku , will you bill my mum rose"
#: The teacher's share of each target; the label has the rest.
_TAUGHT = 0.6


@dataclass
class TaggerTask:
    network: TaggerNetwork
    feed: Feed
    threshold: float
    teacher: TaggerNetwork | None = None

    def batches(self, seed: int) -> Iterator[Batch]:
        return self.feed.batches(seed)

    def loss(self, batch: Batch) -> Tensor:
        (logits, gate), labels = self._logits(batch), batch[-1]
        inside, known = (labels == INSIDE) | (labels == FIRST), labels != IGNORED
        targets = torch.stack([inside, labels == FIRST], dim=2).float()
        if self.teacher:
            targets = targets.lerp(self.teacher.chances(batch)[1], _TAUGHT)

        def total(scores: Tensor, wanted: Tensor, mask: Tensor) -> Tensor:
            return functional.binary_cross_entropy_with_logits(scores, wanted, mask.float(), reduction="sum")

        own = [
            total(member[..., 0], targets[..., 0], known)
            + 0.3 * total(member[..., 1], targets[..., 1], inside)
            for member in logits
        ]
        # The gate must also let through whatever the recurrent network would take for a name.
        suspect = torch.maximum(inside.float(), logits.mean(0)[..., 0].detach().sigmoid())
        # Divided by a constant, so that a batch of short messages, mostly padding, does not count double.
        return (torch.stack(own).mean() + 0.15 * total(gate, suspect, known)) / (self.feed.batch_tokens / 4)

    def held_out_batches(self) -> Iterator[Batch]:
        return map(_placed, self.feed.held_out_batches())

    def validate(self) -> dict[str, float]:
        scores, targets = [], []
        for batch in self.held_out_batches():
            labels = batch[-1]
            scores.append(self._logits(batch)[0].mean(0)[..., 0][labels != IGNORED])
            targets.append(labels[labels != IGNORED] != OUTSIDE)
        score, name = torch.cat(scores), torch.cat(targets)
        found = score.sigmoid() >= self.threshold
        return {
            "loss": functional.binary_cross_entropy_with_logits(score, name.float()).item(),
            "missed": float((name & ~found).sum() / name.sum().clamp(min=1)),
            "false_alarms": float(1000 * (found & ~name).sum() / (~name).sum().clamp(min=1)),
        }

    def sample(self) -> str:
        words = _SAMPLE.split()
        batch = _placed(self.feed.batch([(words, [OUTSIDE] * len(words))]))
        chances = self.network.chances(batch)[1][: len(words), 0, 0]
        return " ".join(f"[{w}]" if p >= self.threshold else w for w, p in zip(words, chances, strict=True))

    def _logits(self, batch: Batch) -> tuple[Tensor, Tensor]:
        pieces, grams, numbers, rows, rows_alone, _ = batch
        vectors, sketches = self.network.words(pieces, grams, numbers)
        gate = self.network.gate.logits(functional.embedding(rows_alone, sketches.float())).float()
        return self.network.context.logits(functional.embedding(rows, vectors.float())).float(), gate


def _placed(batch: Batch) -> Batch:
    return tuple(tensor.to(device()) for tensor in batch)
