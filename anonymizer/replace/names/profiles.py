"""Decides what kind of name each part of a mention is, and so what its surrogate must be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from anonymizer.keys import Key
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.name_features import FAMILY_FIRST, UNSPACED, script_of
from anonymizer.models.writing import Writing, writings_for
from anonymizer.notation.languages import ENGLISH, speakers_of
from anonymizer.notation.titles import Cue
from anonymizer.replace.names.endings import patronymic_ending
from anonymizer.replace.names.source import NameSource

_CUE_WEIGHT, _HINT_WEIGHT = 6.0, 2.5
_SIGNS = {"f": 1, "m": -1, "": 0}
_CLEAR_GENDER = 2.0
_MISFIT_ODDS, _MOST_MISFITS = 0.1, 3
_ODDS_A_WORD, _MOST_LEAD = 3.0, 2
# The log-odds by which men outnumber women in the lists of names, and not in chat.
_MALE_SURPLUS = 0.44
_INITIAL = regex.compile(r"\p{L}{1,2}\.|\p{Lu} ")
_FATHER = regex.compile(r"(?i) (?:bin|binti?|ibn|بن|بنت) (\w+)")


class Profile(NamedTuple):
    part: str
    gender: str
    #: Probabilities of the origin model's classes.
    origin: np.ndarray
    #: How the text around the name writes its script, where there are several ways.
    writing: Writing | None = None


def profiles(
    source: NameSource, mention: str, words: Sequence[str], cue: Cue, around: str = ""
) -> list[Profile]:
    """One for each of `words`, the name parts of `mention`."""
    person, writing = source.reading(mention).country, None
    if fits := writings_for(around or mention, script_of(mention)):
        person, writing = _where_written_so(source, person, fits), fits[0][1]
    elif script_of(mention) == "Latin":
        person = _where_spoken_so(source, person, mention, around)
    readings = [source.reading(word) for word in words]
    # A character or two say little, and a Japanese half would stand out in a Chinese name.
    is_whole = len(words) == 1 or script_of(words[0]) in UNSPACED
    origins = [person if is_whole else _blend(person, each.country) for each in readings]
    family = [float(each.family @ origin) for each, origin in zip(readings, origins, strict=True)]
    female = [float(each.female @ origin) for each, origin in zip(readings, origins, strict=True)]
    families = _families(source, mention, words, family, cue)
    given = [odds for odds, is_family in zip(female, families, strict=True) if not is_family]
    # One person has one gender, and the first given name says most about it.
    odds = sum(given[:1]) + sum(given[1:]) / 2 + _CUE_WEIGHT * _SIGNS[cue.gender]
    odds += _HINT_WEIGHT * _SIGNS[cue.hint]
    gender, fathers = "f" if odds + _MALE_SURPLUS > 0 else "m", _FATHER.findall(mention)
    kinds = (
        ("given", "m") if word in fathers else ("family", "") if is_family else ("given", gender)
        for word, is_family in zip(words, families, strict=True)
    )
    return [Profile(*kind, origin, writing) for kind, origin in zip(kinds, origins, strict=True)]


def clear_gender(source: NameSource, word: str) -> str:
    """The gender of a given name, or "" if it leaves doubt."""
    reading = source.reading(word)
    odds = float(reading.female @ reading.country)
    return "" if abs(odds) < _CLEAR_GENDER else "f" if odds > 0 else "m"


def random_profile(source: NameSource, key: Key, person: str, profile: Profile, script: str) -> Profile:
    """The same part, with an origin and a gender that follow from the key alone."""
    random = np.random.default_rng(key.number("random profile", person))
    chances = np.sqrt(source.origin_model.shares) * source.countries_with(script)[1] + 1e-12
    origin = np.zeros_like(chances)
    origin[(chances / random.exponential(size=len(chances))).argmax()] = 1
    return profile._replace(gender=profile.gender and "fm"[random.integers(2)], origin=origin)


def _where_written_so(
    source: NameSource, origin: np.ndarray, fits: Sequence[tuple[int, Writing]]
) -> np.ndarray:
    """Each letter that a country would not write counts against it. 山田 stays Japanese in a Chinese text."""
    excess = sum(
        min(count - fits[0][0], _MOST_MISFITS) * source.places(writing.countries) for count, writing in fits
    )
    chances = origin * _MISFIT_ODDS**excess
    return chances / chances.sum()


def _where_spoken_so(source: NameSource, origin: np.ndarray, mention: str, around: str) -> np.ndarray:
    """People of every origin write English, so it counts only for a name that is an English word: Destiny."""
    countries, lead = speakers_of(around.replace(mention, " "))
    if countries == ENGLISH or not lead:
        stats = shipped_lexicon().stats(mention)
        countries, lead = ENGLISH, _MOST_LEAD * (stats.english >= max(3.75, stats.international + 0.75))
    if not lead:
        return origin
    chances = origin * (1 + _ODDS_A_WORD * min(lead, _MOST_LEAD) * source.places(countries))
    return chances / chances.sum()


def _blend(person: np.ndarray, word: np.ndarray) -> np.ndarray:
    """Where the person is from, leaning towards the word: Wei Johnson keeps one Chinese name."""
    blend = person**0.62 * word**0.38 + 1e-12
    return blend / blend.sum()


def _families(
    source: NameSource, mention: str, words: Sequence[str], odds: list[float], cue: Cue
) -> list[bool]:
    if len(words) == 1:
        # People mostly go by their given name, unless an initial stands for it.
        return [odds[0] + cue.family + 4 * bool(_INITIAL.match(mention)) > 1.5]
    if (comma := mention.find(",")) > 0 and words[-1] in mention[comma:] and words[0] in mention[:comma]:
        return [word in mention[:comma] for word in words]
    capitals = [word.isupper() for word in words]
    if any(capitals) and not all(capitals):
        return capitals
    if [bool(patronymic_ending(word)) for word in words] == [False, False, True]:
        return [True, False, False]
    if len(words) == 2 and f"{words[0]}-{words[1]}" in mention:
        return [sum(odds) + cue.family > 0] * 2
    custom = source.share_of(mention, FAMILY_FIRST | {"HU"})
    if script_of(words[0]) in UNSPACED or odds[0] - odds[-1] > 2.5 - 3 * custom:
        return [True, *(each > 3 for each in odds[1:])]
    families = [False, *(each > 0 for each in odds[1:-1]), True]
    for place in range(1, len(words) - 1):
        if f"{words[place]}-{words[place + 1]}" in mention or f"{words[place - 1]}-{words[place]}" in mention:
            families[place] = f"{words[place - 1]}-" not in mention or families[place - 1]
    return families
