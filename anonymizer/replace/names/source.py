"""The two name models, and the work of theirs that conversations can share."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from anonymizer.keys import Key
from anonymizer.models.generator import NameGenerator
from anonymizer.models.name_features import FAMILY_FIRST, script_of
from anonymizer.models.origin import OriginModel
from anonymizer.notation.titles import REGIONAL
from anonymizer.replace.names.pieces import Kind, Piece, cut, key_of, split_unspaced
from anonymizer.replace.names.pools import Order, Pool, make_pools
from anonymizer.replace.names.priors import country_weights
from anonymizer.settings import Settings

_MOST_READINGS = 12_000
_MOST_POOLS, _POOLS_AT_ONCE = 8000, 24


class Reading(NamedTuple):
    """What the models make of a spelling. The arrays have one value for each origin class."""

    country: np.ndarray
    female: np.ndarray
    family: np.ndarray


class NameSource:
    """Its caches only save time: every result follows from the key and the arguments."""

    def __init__(self, key: Key, settings: Settings) -> None:
        self.key, self.settings = key, settings
        self._readings: dict[str, Reading] = {}
        self._pools: OrderedDict[Order, Pool] = OrderedDict()
        self.countries_with = lru_cache(maxsize=256)(self._countries_with)
        #: A mask of some countries among the origin classes.
        self.places = lru_cache(maxsize=64)(self._places_of)

    def __reduce__(self) -> tuple:
        return NameSource, (self.key, self.settings)

    @cached_property
    def origin_model(self) -> OriginModel:
        return OriginModel(self.settings.models.origin)

    @cached_property
    def generator(self) -> NameGenerator:
        return NameGenerator(self.settings.models.generator)

    @cached_property
    def _weights(self) -> np.ndarray:
        return country_weights(self.origin_model.classes, self.origin_model.shares)

    @cached_property
    def population(self) -> np.ndarray:
        """Proportional to the chance of each origin class, before any name is read."""
        return self._weights[0] * self.origin_model.shares

    def prepare(self, mentions: Sequence[str]) -> None:
        """Read many mentions and their words in a few batches."""
        mentions = list(dict.fromkeys(mentions))[: _MOST_READINGS // 3]
        words = [piece.text for mention in mentions for piece in cut(mention) if piece.kind is Kind.PART]
        words += [half for word in words if not word.isascii() for half in split_unspaced(word, ())]
        if self.settings.scope == "dataset":
            words += map(key_of, list(words))
        self._read([*mentions, *words])

    def reading(self, text: str) -> Reading:
        return self._readings.get(text.lower()) or self._read([text])[text.lower()]

    def stock(self, orders: Iterable[Order]) -> None:
        """Make many pools in a few batches."""
        new = sorted({order for order in islice(orders, _MOST_POOLS // 2) if order not in self._pools})
        for start in range(0, len(new), _POOLS_AT_ONCE):
            batch = new[start : start + _POOLS_AT_ONCE]
            pools = make_pools(batch, self.key, self.generator, self.origin_model)
            self._pools.update(zip(batch, pools, strict=True))
        while len(self._pools) > _MOST_POOLS:
            self._pools.popitem(last=False)

    def pool(self, order: Order) -> Pool:
        if order not in self._pools:
            self.stock([order])
        self._pools.move_to_end(order)
        return self._pools[order]

    def pieces(self, mention: str) -> tuple[Piece, ...]:
        pieces = cut(mention, "-" in mention and self.share_of(mention, FAMILY_FIRST) > 0.5)
        countries = REGIONAL.get(pieces[-1].text.lower()) if len(pieces) > 2 else None
        if countries and self.share_of(mention[: -len(pieces[-1].text)], countries) > 0.25:
            return *pieces[:-1], Piece(pieces[-1].text, Kind.KEPT)
        return pieces

    def share_of(self, text: str, countries: Sequence[str] | frozenset[str]) -> float:
        """The probability that a name is from one of `countries`."""
        return float(self.reading(text).country @ self.places(countries))

    def script_for(self, word: str) -> str:
        """The word's script if the generator writes it, else its first."""
        script = script_of(word)
        return script if self.countries_with(script)[0] else next(iter(self.generator.scripts.values()))[0]

    def _countries_with(self, script: str) -> tuple[list[str], np.ndarray]:
        """The generator's countries that use a script, and a mask of them among the origin classes."""
        countries = [country for country, scripts in self.generator.scripts.items() if script in scripts]
        return countries, self._places_of(countries)

    def _places_of(self, countries: Sequence[str] | frozenset[str]) -> np.ndarray:
        return np.array([each in countries for each in self.origin_model.classes], np.float32)

    def _read(self, texts: Sequence[str]) -> dict[str, Reading]:
        wanted = dict.fromkeys(text.lower() for text in texts)
        # Another thread may be reading the full cache, so it is replaced and never cleared.
        readings = self._readings if len(self._readings) + len(wanted) <= _MOST_READINGS else {}
        if new := [text for text in wanted if text not in readings]:
            country, female, family = self.origin_model.read(new)
            country *= self._weights[[int(script_of(text) != "Latin") for text in new]]
            country /= country.sum(1, keepdims=True)
            readings.update(zip(new, map(Reading, country, female, family), strict=True))
        self._readings = readings
        return readings
