"""Picks one surrogate for one name part."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

import numpy as np
import regex

from anonymizer.keys import Key
from anonymizer.models.alphabets import ANY_RARITY, rarity_of
from anonymizer.models.name_features import UNSPACED, script_of
from anonymizer.replace.names.endings import has_ending
from anonymizer.replace.names.pieces import key_of
from anonymizer.replace.names.pools import Order, traits_of
from anonymizer.replace.names.profiles import Profile
from anonymizer.replace.names.source import NameSource
from anonymizer.text import fold

# The cost of a difference in each of `traits_of`, against noise with a spread of about 1.
_TRAIT_COSTS = np.array([1.0, 0.7, 0.35, 2.5, 4, 0.3, 0.3], np.float32)
_UNSPACED_COSTS = np.array([0.5, 0.7, 4, 0, 0, 0, 0], np.float32)
# Case endings fit only a name that ends as the original does.
_CYRILLIC_COSTS = np.array([0.5, 0.7, 0.35, 0, 4, 2.5, 2.5], np.float32)
_ORIGIN_COST, _DOUBT_COST = 5.0, 8.0
_NOISE = -np.log(-np.log((np.arange(256) + 0.5) / 256))
_SHARDS = 4
_ATTEMPTS = 12
_PREFIX = regex.compile(r"(?i)(?:[od]['’]|mc|ال)(?=...)")


def candidates(
    source: NameSource, key: Key, word: str, profile: Profile, *, ending: str, initial: str, crowd: int
) -> Iterator[str]:
    """Surrogates for `word`, best first.

    They end in `ending` and start with `initial` where they can. `crowd` is the number already taken.
    """
    matched, script = source.settings.origin == "matched", source.script_for(word)
    stats, seed = source.reading(word).stats, key.number("shard", key_of(word))
    countries, mask = source.countries_with(script)
    chances = profile.origin * mask
    country = (
        source.origin_model.classes[chances.argmax()] if chances.any() else countries[seed % len(countries)]
    )
    prefix = (
        match[0].replace("’", "'").capitalize() if matched and (match := _PREFIX.match(word)) else initial
    )
    rarity = rarity_of(stats) if matched else ANY_RARITY
    costs = (
        _UNSPACED_COSTS if script in UNSPACED else _CYRILLIC_COSTS if script == "Cyrillic" else _TRAIT_COSTS
    )
    wanted, traits = np.sqrt(profile.origin), np.array(traits_of(word, stats), np.float32)
    for attempt in range(_ATTEMPTS):
        # Sharing pools is what makes surrogates cheap. Across a data set it would make strangers share names.
        shards = 2**32 if source.settings.scope == "dataset" else (_SHARDS + crowd // 8) << attempt // 2
        if attempt > 3:
            rarity, prefix, ending = ANY_RARITY, "", ""
        order = Order(
            country, profile.part, profile.gender, script, rarity, prefix, (seed + attempt) % shards
        )
        pool = source.pool(order)
        if not pool.names:
            continue
        noise = np.frombuffer(key.digest("noise", key_of(word), attempt), np.uint8, len(pool.names))
        score = _NOISE[noise] + _ORIGIN_COST * np.log(pool.origins @ wanted + 1e-9) - _DOUBT_COST * pool.doubt
        if matched:
            score -= np.abs(pool.traits - traits) @ costs
        for place in (-score).argsort(kind="stable").tolist():
            name = pool.names[place]
            if (not ending or has_ending(name, ending)) and not is_near(
                name[len(prefix) :], word[len(prefix) :], ending
            ):
                yield name


def is_near(name: str, original: str, ending: str = "") -> bool:
    """Whether `name` would give `original` away. A shared `ending` is grammar, and does not count."""
    if script_of(original) in ("Han", "Hangul"):
        return not set(name).isdisjoint(original)
    one, other = (fold(each[: len(each) - len(ending)]) for each in (name, original))
    if one[:1] == other[:1] or one in other or other in one:
        return True
    return _shares_letters(one, other) and SequenceMatcher(None, one, other[:60]).ratio() > 0.6


def _shares_letters(one: str, other: str) -> bool:
    """A cheap upper bound, which spares most pairs the real comparison."""
    return 2 * sum(letter in other for letter in one) > 0.6 * (len(one) + len(other))


def first_free(names: Iterator[str], is_free: Callable[[str], bool], key: Key, word: str) -> str:
    """The first free name. A generator trained on a few names can run out; keyed syllables then stand in."""
    for name in names:
        if is_free(name):
            return name
    attempt = 0
    while True:
        digest = key.digest("syllables", key_of(word), attempt := attempt + 1)
        name = "".join("bdklmnrstv"[byte % 10] + "aeiou"[byte // 10 % 5] for byte in digest[:4]).title()
        if is_free(name) and fold(name) != fold(word):
            return name
