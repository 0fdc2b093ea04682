"""Teaches a small reader to score as a finished tagger does, so that it can settle the plain cases."""

from collections.abc import Iterator
from dataclasses import dataclass

from torch import Tensor
from torch.nn import functional

from anonymizer.models.readers import SCOUT_DOUBT, is_in_doubt
from anonymizer.training.loop import Batch
from anonymizer.training.tagger.augment import IGNORED
from anonymizer.training.tagger.network import Reader
from anonymizer.training.tagger.task import TaggerTask


@dataclass
class ScoutTask:
    network: Reader
    teacher: TaggerTask

    def batches(self, seed: int) -> Iterator[Batch]:
        return self.teacher.batches(seed)

    def loss(self, batch: Batch) -> Tensor:
        return self._loss(*self._scores(batch))

    def validate(self) -> dict[str, float]:
        """The share of messages that the scout settles, and of the tagger's name words that it loses so."""
        losses, settled, lost, names = [], [], 0, 0
        for batch in self.teacher.held_out_batches():
            (own, taught), known = self._scores(batch), batch[-1] != IGNORED
            sure = ~(is_in_doubt(SCOUT_DOUBT, own) & known).any(0)
            found = (taught[..., 0] >= self.teacher.threshold) & known
            lost += int((found & sure & (own[..., 0] < 0)).sum())
            names += int(found.sum())
            losses.append(self._loss(own, taught).item())
            settled += sure.tolist()
        return {"loss": sum(losses), "settled": sum(settled) / len(settled), "lost": lost / max(names, 1)}

    def sample(self) -> str:
        return ""

    def _loss(self, own: Tensor, taught: Tensor) -> Tensor:
        errors = functional.binary_cross_entropy_with_logits(own, taught, reduction="none")
        total = (errors[..., 0] + 0.3 * taught[..., 0] * errors[..., 1]).sum()
        return total / (self.teacher.feed.batch_tokens / 4)

    def _scores(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The scout's log-odds, and the tagger's chances."""
        tagger = self.teacher.network
        vectors, taught = tagger.chances(batch)
        return self.network(vectors[..., : tagger.context.width]).float(), taught
