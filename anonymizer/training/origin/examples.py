"""Which names the origin model meets, and how often."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd
import torch

from anonymizer.models.name_features import FAMILY_FIRST, UNSPACED, by_length, tidy, without_accents
from anonymizer.training.loop import Batch
from anonymizer.training.name_data import Lottery, weights

_FULL_SHARE, _MOST_PAIRING = 0.6, 0.8
_UNKNOWN = -1
_BATCHES_AT_ONCE = 50
Featurize = Callable[[Sequence[str]], dict[str, np.ndarray]]


def weigh(names: pd.DataFrame, balance: float) -> pd.DataFrame:
    """Add `weight`, and `pairing`: how often a given name is joined with a family name of its country."""
    full = names.part == "full"
    country = names.country
    fulls, parts = full.groupby(country).transform("sum"), (~full).groupby(country).transform("sum")
    if not (names.part == "given").any():
        # Nothing can be paired, so the rows stand as they are.
        damped = names["count"] ** 0.75
        return names.assign(
            weight=damped * damped.groupby(country).transform("sum") ** (balance - 1), pairing=0
        )
    size = np.maximum(fulls, parts.clip(upper=20_000) / 2.5)
    # A country with few full names would be learnt by heart, so it gets more made-up pairs instead.
    real = (_FULL_SHARE * fulls / (size + 1000)).where(parts > 0, 1)
    # Where a list has no counts, a name that many lists hold is taken to be a common one.
    counted = names.groupby("source")["count"].transform("max") > 1
    count = names["count"].where(counted, names.groupby("name").name.transform("size").clip(upper=30))
    weight = weights(names.assign(count=count), 0.75).where(~full, 1)
    weight /= weight.groupby([country, full]).transform("sum")
    weight *= real.where(full, 1 - real) * size**balance
    pairing = ((_FULL_SHARE - real) / (1 - real) * 2).clip(0, _MOST_PAIRING)
    # Full names are mostly romanized. In its own script, a country would lose them to a small neighbour.
    unpaired = (names.script != "Latin") & ~full.groupby([country, names.script]).transform("any")
    return names.assign(
        weight=weight.mask(unpaired, weight / (1 - real)),
        pairing=pairing.mask(unpaired, _MOST_PAIRING).where(names.part == "given", 0),
    )


class Examples:
    def __init__(
        self, names: pd.DataFrame, classes: Sequence[str], featurize: Featurize, multi_label: bool
    ) -> None:
        names = names.reset_index(drop=True)
        self.lottery = Lottery(names.weight)
        self.featurize, self._classes = featurize, len(classes)
        self._text = names.name.to_numpy(object)
        self._pairing = names.pairing.to_numpy()
        self._labels = np.stack(
            [
                pd.Index(classes).get_indexer(names.country),
                names.gender.map({"m": 0, "f": 1}).fillna(_UNKNOWN),
                names.part.map({"given": 0, "family": 1}).fillna(_UNKNOWN),
            ],
            axis=1,
        ).astype(np.int64)
        self._groups = names.groupby(["country", "script"]).ngroup().to_numpy()
        self._unspaced = names.script.isin(UNSPACED).to_numpy()
        self._turned = names.country.isin(FAMILY_FIRST).to_numpy()
        family = names.weight[names.part == "family"]
        self._families = {group: Lottery(rows) for group, rows in family.groupby(self._groups[family.index])}
        self._label_sets: dict[str, set[int]] | None = {} if multi_label else None
        if self._label_sets is not None:
            for name, label in zip(self._text, self._labels[:, 0].tolist(), strict=True):
                self._label_sets.setdefault(tidy(name), set()).add(label)

    def __len__(self) -> int:
        return len(self._text)

    def labelled(self) -> tuple[list[str], list[int]]:
        return list(map(tidy, self._text)), self._labels[:, 0].tolist()

    def plain(self, rows: np.ndarray) -> tuple[Batch, list[str]]:
        return self._batch(self._text[rows], self._labels[rows], None)

    def varied(self, random: np.random.Generator, size: int) -> Iterator[Batch]:
        """Batches without end, with made-up full names and with accents dropped as people drop them."""
        step = _BATCHES_AT_ONCE * size
        while True:
            rows = self.lottery.deal(random, max(len(self), step))
            for start in range(0, len(rows), step):
                yield from self._varied(rows[start : start + step], random, size)

    def _varied(self, rows: np.ndarray, random: np.random.Generator, size: int) -> Iterator[Batch]:
        text, labels = self._text[rows], self._labels[rows]
        paired = np.flatnonzero(random.random(len(rows)) < self._pairing[rows])
        for group, places in pd.Series(paired).groupby(self._groups[rows[paired]]):
            if group in self._families:
                at, row = places.to_numpy(), rows[places.iloc[0]]
                given, family = text[at], self._text[self._families[group].draw(random, len(at))]
                turned = random.random(len(at)) < (0.6 if self._turned[row] else 0.05)
                spaced = np.where(turned, family + " " + given, given + " " + family)
                text[at] = family + given if self._unspaced[row] else spaced
                labels[at, 1:] = _UNKNOWN
        for start in range(0, len(rows), size):
            yield self._batch(text[start : start + size], labels[start : start + size], random)[0]

    def _batch(
        self, text: np.ndarray, labels: np.ndarray, random: np.random.Generator | None
    ) -> tuple[Batch, list[str]]:
        """Labels, every class of each name, then letters and n-grams for each length.

        The tidy names come with it, in the batch's order.
        """
        names = [tidy(name) for name in text]
        order: list[int] = []
        inputs: list[np.ndarray] = []
        bare = random.random(len(names)) < 0.2 if random else np.zeros(len(names), bool)
        for positions in by_length(names):
            order += positions
            group = [without_accents(names[at]) if bare[at] else names[at] for at in positions]
            inputs += self.featurize(group).values()
        members = np.zeros((len(names), 0 if self._label_sets is None else self._classes), np.float32)
        if self._label_sets is not None:
            for place, position in enumerate(order):
                members[place, [labels[position, 0], *self._label_sets.get(names[position], ())]] = 1
        return tuple(map(torch.from_numpy, (labels[order], members, *inputs))), [names[at] for at in order]
