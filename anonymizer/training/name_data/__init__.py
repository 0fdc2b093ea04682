"""Names to train on, as one table: name, part, country, gender, count, source, script, weight."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from anonymizer.errors import AnonymizerError
from anonymizer.models.name_features import script_of
from anonymizer.text import fold
from anonymizer.training.name_data.files import read_path
from anonymizer.training.name_data.packages import faker_names
from anonymizer.training.name_data.public import COMMONEST


def read_names(data: Sequence[Path], rehearse: Sequence[str] = ()) -> pd.DataFrame:
    """The names in `data`, or Faker's if there is none.

    Faker's names for the countries in `rehearse` are added, so that fine-tuning does not forget them.
    """
    tables = [read_path(Path(path)) for path in data] or [faker_names()]
    if data and rehearse:
        others = faker_names()
        tables.append(others[others.country.isin(rehearse)])
    names = pd.concat(tables, ignore_index=True)
    names["script"] = [script_of(name) for name in names.name.tolist()]
    return names


def weights(names: pd.DataFrame, damping: float) -> pd.Series:
    """Each row's weight. Counts compare only within one source, and a longer list weighs more."""
    lists = names.groupby(["source", "country", "part", "script"], sort=False).ngroup()
    damped = names["count"] ** damping
    # A short list of a country's commonest names covers as many people as a long list of any names.
    size = lists.map(lists.value_counts()) * np.where(names.source == COMMONEST, 25, 1)
    return damped / damped.groupby(lists).transform("sum") * size.clip(upper=4000)


def held_out(names: pd.DataFrame, share: float) -> np.ndarray:
    """Which rows validate. All spellings of a name fall on one side, and the commonest names train."""
    spellings, distinct = pd.factorize(names.name)
    groups, folded = pd.factorize(np.array([fold(name) for name in distinct.tolist()], object))
    group = groups[spellings]
    mass = np.bincount(group, names.weight)
    draw = np.array([zlib.crc32(name.encode()) for name in folded]) / 2**32
    chosen = ((draw < min(share, 20_000 / len(folded))) & (mass < 10 * mass.mean()))[group]
    if not chosen.any() or chosen.all():
        raise AnonymizerError(
            f"{len(folded)} distinct names are too few to hold some out for validation. Give at least 50."
        )
    return chosen


class Lottery:
    """Draws row numbers in proportion to their weights."""

    def __init__(self, weight: pd.Series) -> None:
        self._rows, self._edges = weight.index.to_numpy(), weight.to_numpy().cumsum()

    def draw(self, random: np.random.Generator, count: int) -> np.ndarray:
        return self._rows[self._edges.searchsorted(random.random(count) * self._edges[-1])]

    def deal(self, random: np.random.Generator, count: int) -> np.ndarray:
        """Like `draw`, but each row comes as near to its due number of times as can be."""
        marks = (random.permutation(count) + random.random()) / count
        return self._rows[self._edges.searchsorted(marks * self._edges[-1])]
