"""Picks one surrogate for one name part."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

import numpy as np
import regex

from anonymizer.keys import Key
from anonymizer.models.alphabets import ANY_RARITY, rarity_of
from anonymizer.models.generator import Style
from anonymizer.models.lexicon import WordStats, shipped_lexicon
from anonymizer.models.name_features import script_of
from anonymizer.replace.names.endings import has_ending
from anonymizer.replace.names.pieces import key_of
from anonymizer.replace.names.pools import Order, trait_costs, traits_of
from anonymizer.replace.names.profiles import Profile
from anonymizer.replace.names.source import NameSource
from anonymizer.text import fold

_ORIGIN_COST, _DOUBT_COST = 3.5, 10.0
_NOISE = -1.8 * np.log(-np.log((np.arange(256) + 0.5) / 256))
_SHARDS = 6
_SLACK, _AS_LIKELY = 0.1, 0.2
# Candidates are rarer than their originals on the whole, so the choice aims a little higher.
_LIFT = 0.4
_WELL_ATTESTED = 0.2
_LEAST_KINSHIP, _MOST_DOUBT = 0.45, 1.1
_CHOOSY_ATTEMPTS, _STRICT_ATTEMPTS, _FITTING_ATTEMPTS, _ATTEMPTS = 2, 5, 10, 12
_GENDERED = tuple("ов ев ёв ин кий ski cki dzki ov ev ová ná ská cká ова ева ская ska cka".split())
_PREFIX = regex.compile(r"(?i)(?:[od]['’]|mc|ال)(?=...)")


def first_order(source: NameSource, key: Key, word: str, profile: Profile, initial: str, crowd: int) -> Order:
    """The pool to look in first. Its names start with `initial`; `crowd` counts the parts met before."""
    script, seed = source.script_for(word), _seed(key, word)
    rarity = _rarity(shipped_lexicon().stats(word)) if source.settings.origin == "matched" else ANY_RARITY
    country, prefix = _country(source, profile.origin, script, seed), _kept_prefix(source, word) or initial
    style = Style(country, profile.part, profile.gender, script, rarity, prefix)
    return Order(style, seed % _shards(source, crowd))


def _seed(key: Key, word: str) -> int:
    return key.number("shard", key_of(word))


def _kept_prefix(source: NameSource, word: str) -> str:
    prefix = _PREFIX.match(word) if source.settings.origin == "matched" else None
    return prefix[0].replace("’", "'").capitalize() if prefix else ""


def _rarity(stats: WordStats) -> int:
    """The rarest names are mostly invented, which does not suit one that the registers know well."""
    return rarity_of(stats) or int(stats.commonness >= _WELL_ATTESTED)


def _shards(source: NameSource, crowd: int) -> int:
    """Sharing pools is what makes surrogates cheap. Across a data set it would make strangers share names."""
    return 2**32 if source.settings.scope == "dataset" else _SHARDS + crowd // 8


def candidates(
    source: NameSource, key: Key, word: str, profile: Profile, order: Order, *, ending: str, crowd: int
) -> Iterator[str]:
    """Surrogates for `word`, best first, from its first order on. They end in `ending` where they can."""
    matched, (style, shard) = source.settings.origin == "matched", order
    shared, writing = len(_kept_prefix(source, word)), profile.writing
    # Scaled so that a name from just the same countries scores 1.
    wanted = profile.origin / (255 * (profile.origin**1.5).sum())
    traits = np.array(traits_of(word, shipped_lexicon().stats(word), _LIFT), np.float32)
    # Эмма Уотсон cannot become Галина Иванов, nor Ewa Mazur Alicja Kowalski.
    odd_endings = _GENDERED if profile.part == "family" and not word.lower().endswith(_GENDERED) else ()
    for attempt in range(_ATTEMPTS):
        if attempt == _STRICT_ATTEMPTS:
            style, ending, shared = style._replace(rarity=ANY_RARITY, prefix=""), "", 0
        if attempt == _FITTING_ATTEMPTS:
            writing, odd_endings = None, ()
        if attempt:
            shard = (_seed(key, word) + attempt) % (_shards(source, crowd) << attempt // 3)
        pool = source.pool(Order(style, shard))
        if not pool.names:
            continue
        noise = np.frombuffer(key.digest("noise", key_of(word), attempt), np.uint8, len(pool.names))
        kinship = pool.origins @ wanted
        score = (
            _NOISE.take(noise)
            + _ORIGIN_COST * np.log(np.minimum(kinship + 1e-9, 1))
            - _DOUBT_COST * pool.doubt
        )
        if matched:
            score -= np.abs(pool.traits - traits) @ trait_costs(style.script, style.country)
        for place in (-score).argsort(kind="stable").tolist():
            # Many Ghanaians are called Richard, but Kwame deserves a look at another pool.
            if attempt < _CHOOSY_ATTEMPTS and (
                kinship[place] < _LEAST_KINSHIP or pool.doubt[place] > _MOST_DOUBT
            ):
                continue
            name = pool.names[place]
            is_odd = ("-" in name and "-" not in word) or name.endswith(odd_endings)
            if is_odd or (writing and writing.misfits(name)):
                continue
            if has_ending(name, ending) and not is_near(name[shared:], word[shared:], ending):
                yield name


def initials(source: NameSource, key: Key, letter: str) -> Iterator[str]:
    """Stand-ins for the initial of an unknown name, each about as likely as names are to start with it."""
    script, seed = source.script_for(letter), _seed(key, letter)
    style = Style(_country(source, source.population, script, seed), "given", "", script)
    for attempt in range(_ATTEMPTS):
        names = source.pool(Order(style, (seed + attempt) % _SHARDS)).names
        noise = key.digest("initial", key_of(letter), attempt)
        yield from (
            name[0] for _, name in sorted(zip(noise, names, strict=False)) if fold(name[0]) != fold(letter)
        )


def _country(source: NameSource, origin: np.ndarray, script: str, seed: int) -> str:
    """The largest of the likeliest countries that write the script; any, if the two models share none.

    The generator knows large countries best, and more names can share their pools.
    """
    countries, mask = source.countries_with(script)
    chances = origin * mask
    if not (best := chances.max()):
        return countries[seed % len(countries)]
    likely = chances >= max(best - _SLACK * chances.sum(), best * _AS_LIKELY)
    return source.origin_model.classes[(source.population * likely).argmax()]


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
