"""The origin model's loss, validation and calibration."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anonymizer.models.name_features import tidy
from anonymizer.models.spelling import with_spelling
from anonymizer.models.word_hashes import HashTable
from anonymizer.training.loop import Batch
from anonymizer.training.origin import measures
from anonymizer.training.origin.examples import Examples
from anonymizer.training.origin.network import OriginNetwork

# Of gender and part, beside the country's 1. A reader notices a wrong gender first.
_TRAIT_WEIGHTS = (2.0, 1.0)


class OriginTask:
    def __init__(
        self,
        network: OriginNetwork,
        classes: Sequence[str],
        training: Examples,
        validation: Examples,
        batch_size: int,
        dropouts: tuple[float, float],
        counts: HashTable | None,
    ) -> None:
        self.network, self._classes, self._training = network, classes, training
        self._batch_size, self._dropouts = batch_size, dropouts
        rows = validation.lottery.draw(np.random.default_rng(0), min(5 * len(validation), 12_000))
        self._validation, self._spellings = validation.plain(rows)
        self._counts = counts

    def batches(self, seed: int) -> Iterator[Batch]:
        return self._training.varied(np.random.default_rng(seed), self._batch_size)

    def loss(self, batch: Batch) -> Tensor:
        country, *traits = self._logits(batch)
        labels = batch[0]
        loss = _country_loss(country, batch)
        for logits, truth, weight in zip(traits, labels.T[1:], _TRAIT_WEIGHTS, strict=True):
            own = logits.gather(1, labels[:, :1])[:, 0].float()
            loss = loss + weight * functional.binary_cross_entropy_with_logits(
                own, truth.float(), (truth >= 0).float()
            )
        return loss

    def validate(self) -> dict[str, float]:
        """Scores after calibration, so that growing confidence alone does not stop training."""
        logits, _ = self.calibrated()
        probabilities, truth = self.predictions(logits)
        scores = {"loss": _country_loss(logits, self._validation).item()}
        scores |= measures.single_label(probabilities, truth)
        if (members := self._validation[1]).numel():
            scores |= measures.multi_label(probabilities, members.numpy())
            del scores["calibration_error"]
        return scores

    def calibrated(self) -> tuple[Tensor, float]:
        """Validation logits at the temperature with the lowest loss, and that temperature."""
        where = self.network.mix.weight.device
        with torch.no_grad():
            logits = self._logits(tuple(tensor.to(where) for tensor in self._validation))[0].cpu()
        if self._counts:
            logits = torch.from_numpy(with_spelling(logits.numpy(), self._counts, self._spellings))
        choices = np.geomspace(0.7, 2.5, 20).tolist()
        temperature = min(choices, key=lambda each: _country_loss(logits / each, self._validation).item())
        return logits / temperature, temperature

    def predictions(self, logits: Tensor) -> tuple[np.ndarray, np.ndarray]:
        labels, members = self._validation[:2]
        return (logits.sigmoid() if members.numel() else logits.softmax(1)).numpy(), labels[:, 0].numpy()

    def sample(self) -> str:
        guesses = []
        for name in ("Ngozi", "Kowalska", "Khalid"):
            inputs = self._training.featurize([tidy(name)]).values()
            logits = self.network(*(torch.tensor(x, device=self.network.mix.weight.device) for x in inputs))[
                0
            ]
            guesses.append(f"{name}: {self._classes[logits.argmax()]}")
        return ", ".join(guesses)

    def _logits(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        groups = list(zip(batch[2::2], batch[3::2], strict=True))
        return self.network.heads(self.network.encode(groups, *self._dropouts))


def _country_loss(logits: Tensor, batch: Batch) -> Tensor:
    labels, members = batch[:2]
    if members.numel():
        return functional.binary_cross_entropy_with_logits(logits.float(), members) * members.shape[1]
    return functional.cross_entropy(logits.float(), labels[:, 0])
