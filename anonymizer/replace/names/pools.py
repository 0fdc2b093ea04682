"""Candidates from the generator, measured by the origin model."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import shake_128
from itertools import chain
from typing import NamedTuple

import numpy as np

from anonymizer.keys import Key
from anonymizer.models.generator import NameGenerator, Request, Style
from anonymizer.models.graphs import probability
from anonymizer.models.lexicon import WordStats, shipped_lexicon
from anonymizer.models.name_features import UNSPACED
from anonymizer.models.origin import OriginModel
from anonymizer.replace.names.pieces import is_particle
from anonymizer.text import fold

POOL_SIZE = 20
# Below 1, more of the draws are names that exist.
_TEMPERATURE = 0.8
_FRONT_VOWEL_LAST = re.compile("[eiöüə][^aıou]*$")


class Order(NamedTuple):
    """What to ask the generator for. Orders that differ in `shard` alone give other names of one kind."""

    style: Style
    shard: int


class Pool(NamedTuple):
    names: list[str]
    #: Square roots of each name's country probabilities, so that a dot product measures overlap.
    #: In bytes, because thousands of pools are kept.
    origins: np.ndarray
    traits: np.ndarray
    #: The probability that a name does not read as the part, plus that it does not read as the gender.
    doubt: np.ndarray


def traits_of(word: str, stats: WordStats, lift: float = 0.0) -> tuple[float, ...]:
    """What a reader notices besides origin. `trait_costs` lists them; `lift` raises the frequencies."""
    last = fold(word)[-1:]
    frequencies = (each and each + lift for each in (stats.english, stats.foreign))
    commonness = *frequencies, stats.commonness, stats.english > 0, stats.commonness > 0
    sounds = last == "a", last in "aeiou", bool(_FRONT_VOWEL_LAST.search(word))
    return *commonness, len(word), word.isascii(), "-" in word, *sounds


@cache
def trait_costs(script: str, country: str) -> np.ndarray:
    """What a difference in each trait costs a candidate, against noise with a spread of about 2."""
    # Case endings fit only a name that ends as the original does.
    harmony = 4.0 * (country in ("AZ", "TR"))
    last_sound = 2.5 if script == "Cyrillic" else 0.3
    costs = {
        "frequency in English": 2.0,
        "frequency elsewhere": 1.0,
        "commonness as a name": 4.0,
        "seen in English": 1.5,
        "seen as a name": 3.0,
        "length": 4.0 if script in UNSPACED else 0.45,
        "accents": 7.0,
        "hyphen": 6.0,
        "final a": last_sound,
        "final vowel": last_sound + harmony,
        "last vowel at the front": harmony,
    }
    return np.array(list(costs.values()), np.float32)


def make_pools(
    orders: Sequence[Order], key: Key, generator: NameGenerator, origin: OriginModel
) -> Iterator[Pool]:
    """A pool follows from its order and the key. Making several at once only saves time."""
    requests = [
        Request(style, POOL_SIZE, shake_128(key.digest("pool", *style, shard)).digest)
        for style, shard in orders
    ]
    drawn = generator.sample(requests, _TEMPERATURE)
    stats = {name: shipped_lexicon().stats(name) for name in dict.fromkeys(chain.from_iterable(drawn))}
    fit = [name for name in stats if not (_is_everyday(name, stats[name]) or is_particle(name))]
    places = {name: place for place, name in enumerate(fit)}
    country, female, family = origin.read(fit)
    origins = np.ceil(255 * np.sqrt(country / country.sum(1, keepdims=True))).clip(max=255).astype(np.uint8)
    traits = np.array([traits_of(name, stats[name]) for name in fit], np.float32)
    for (style, _), own in zip(orders, drawn, strict=True):
        names = [name for name in dict.fromkeys(own) if name in places]
        rows = np.array([places[name] for name in names], np.intp)
        if style.country in origin.classes:
            place = origin.classes.index(style.country)
            doubt = _doubt(style, female[rows, place], family[rows, place])
        else:
            doubt = _doubt(style, female[rows].mean(1), family[rows].mean(1))
        yield Pool(names, origins[rows], traits[rows], doubt)


def _doubt(style: Style, female: np.ndarray, family: np.ndarray) -> np.ndarray:
    if style.part == "family":
        return probability(-family) / 2
    return probability(family) / 2 + probability(-female if style.gender == "f" else female)


def _is_everyday(name: str, stats: WordStats) -> bool:
    if not name.isascii():
        # In Chinese, Vietnamese, Arabic and others, nearly every name is a word too.
        return stats.everyday and not stats.commonness
    if stats.english < stats.international and stats.commonness >= 0.7:
        # Kim, Ali and Hans are words somewhere, but a reader takes them for names.
        return False
    if stats.only_capital and stats.given >= 0.7:
        # Jimmy and Jeff are frequent, but only as names.
        return False
    if stats.commonness >= 0.4 and stats.foreign <= 5.25:
        # Petar and Algirdas are frequent at home because they are names.
        stats = stats._replace(foreign=0)
    return stats.everyday or (stats.seen_small and stats.english >= 4.25)
