"""Makes up names, a letter at a time."""

import math
from pathlib import Path

import numpy as np
import regex

from anonymizer.errors import AnonymizerError, suggest
from anonymizer.models.alphabets import ANY_RARITY, END, MOST_SYMBOLS, SYMBOLS, Alphabets
from anonymizer.models.folder import ModelFolder
from anonymizer.models.name_features import FAMILY_FIRST, UNSPACED
from anonymizer.models.offensive import is_offensive

PARTS = ("given", "family", "full")
MOST_NAMES = 100_000
_BATCH = 512
# Symbols this much less likely than the best are never drawn: they give foreign letters and broken syllables.
_LEAST_ODDS = 0.015
_MALFORMED = regex.compile(r"^\P{L}|['-]$|(?i:(\p{L})\1\1)|(?:\p{InSC=Vowel_Dependent}(?<!\p{Thai})){2}")


class NameGenerator:
    def __init__(self, path: str | Path | None = None) -> None:
        folder = ModelFolder("generator", path)
        self._session = folder.session("sampler")
        countries = folder.manifest["countries"]
        #: The scripts of each country, Latin first.
        self.scripts: dict[str, list[str]] = {name: about["scripts"] for name, about in countries.items()}
        self._feminine_families = {name for name, about in countries.items() if about["feminine_families"]}
        self._alphabets = Alphabets(folder.manifest["letters"], list(countries))
        self._state = folder.manifest["state"]

    def generate(
        self,
        country: str,
        part: str = "given",
        gender: str | None = None,
        count: int = 1,
        script: str | None = None,
        temperature: float = 1.0,
        seed: int | None = None,
    ) -> list[str]:
        """`count` names. A low temperature gives typical names and repeats, a high one odd names."""
        country = _choice("country", country, list(self.scripts))
        script = _choice(f"script for {country}", script or self.scripts[country][0], self.scripts[country])
        part = _choice("part", part, list(PARTS))
        genders = [_choice("gender", gender, ["f", "m"])] if gender else ["f", "m"]
        if not isinstance(count, int) or not 0 <= count <= MOST_NAMES:
            raise AnonymizerError(f"'count' must be a whole number from 0 to {MOST_NAMES}, and is {count}.")
        if not 0 < temperature < math.inf:
            raise AnonymizerError(f"'temperature' must be above 0, and is {temperature}.")
        random = np.random.default_rng(None if seed is None else seed % 2**64)
        parts = [part] if part != "full" else ["given", "family"]
        if script in UNSPACED or country in FAMILY_FIRST:
            parts.reverse()
        names: list[str] = []
        for each, share in zip(
            genders, random.multinomial(count, [1 / len(genders)] * len(genders)), strict=True
        ):
            columns = [self._fill(country, p, each, script, int(share), temperature, random) for p in parts]
            names += map(("" if script in UNSPACED else " ").join, zip(*columns, strict=True))
        return [names[place] for place in random.permutation(count)]

    def sample(
        self,
        country: str,
        part: str,
        gender: str,
        script: str,
        count: int,
        random: np.random.Generator,
        *,
        rarity: int = ANY_RARITY,
        temperature: float = 1.0,
        prefix: str = "",
        stragglers: int = 0,
    ) -> list[str]:
        """Up to `count` names that start with `prefix`: malformed and offensive draws are dropped.

        So are the longest `stragglers`: a step costs nearly as much for one name as for a handful.
        """
        if part == "family" and (gender == "m" or country not in self._feminine_families):
            gender = ""
        alphabets = self._alphabets
        conditions = np.array([alphabets.conditions(country, part, gender, script, rarity)] * count, np.int64)
        forced, offset = alphabets.encode(prefix, script) or [], alphabets.scripts[script] * SYMBOLS
        drawn = np.full((count, MOST_SYMBOLS), END, np.int64)
        rows, previous = np.arange(count), drawn[:, 0]
        state = np.zeros((self._state[0], count, self._state[1]), np.float32)
        dice, sharpness = random.random((MOST_SYMBOLS, count, 1), np.float32), 1 / max(temperature, 1e-3)
        for step in range(MOST_SYMBOLS):
            inputs = {"previous": previous + offset, "conditions": conditions[: len(rows)], "state": state}
            logits, state = self._session.run(None, inputs)
            odds = np.exp((logits - logits.max(1, keepdims=True)) * sharpness)
            edges = (odds * (odds > _LEAST_ODDS)).cumsum(1)
            previous = (edges > dice[step, : len(rows)] * edges[:, -1:]).argmax(1)
            if step < len(forced):
                previous[:] = forced[step]
            drawn[rows, step] = previous
            if not previous.all():
                going = previous.nonzero()[0]
                rows, previous, state = rows[going], previous[going], state.take(going, 1)
                if len(rows) <= stragglers:
                    break
        names = (alphabets.decode(symbols, script) for symbols in np.delete(drawn, rows, 0).tolist())
        shortest = len(prefix) + (1 if script in UNSPACED else 2)
        return [
            name for name in names if len(name) >= shortest and _is_whole(name) and not is_offensive(name)
        ]

    def _fill(
        self,
        country: str,
        part: str,
        gender: str,
        script: str,
        count: int,
        temperature: float,
        random: np.random.Generator,
    ) -> list[str]:
        names: list[str] = []
        failures = 0
        while len(names) < count:
            wanted = min(count - len(names) + 4, _BATCH)
            drawn = self.sample(country, part, gender, script, wanted, random, temperature=temperature)
            failures = 0 if drawn else failures + 1
            if failures == 200:
                raise AnonymizerError("The generator finds no name. Bring 'temperature' nearer to 1.")
            names += drawn
        return names[:count]


def _is_whole(name: str) -> bool:
    return name[0] == name[0].title() and not _MALFORMED.search(name)


def _choice(what: str, value: object, choices: list[str]) -> str:
    for choice in choices:
        if choice.lower() == str(value).lower():
            return choice
    hint = suggest(str(value), choices) if len(choices) < 60 else "Use a two-letter ISO code, such as NG."
    raise AnonymizerError(f"Unknown {what}: '{value}'. {hint}")
