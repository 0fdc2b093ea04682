"""Makes up names, a letter at a time."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from anonymizer.errors import AnonymizerError, suggest
from anonymizer.models.alphabets import ANY_RARITY, END, MOST_SYMBOLS, SYMBOLS, Alphabets
from anonymizer.models.folder import ModelFolder
from anonymizer.models.name_features import FAMILY_FIRST, UNSPACED
from anonymizer.models.offensive import is_offensive
from anonymizer.models.writing import Writing, writing_in

PARTS = ("given", "family", "full")
MOST_NAMES = 100_000
_BATCH = 512
# Symbols this much less likely than the best are never drawn: they give foreign letters and broken syllables.
_LEAST_ODDS = 0.015
_MALFORMED = regex.compile(
    r"^\P{L}|['-]$|-.*-|\u0301|(?i:(\p{L})\1\1)|(?:\p{InSC=Vowel_Dependent}(?<!\p{Thai})){2}"
)


class Style(NamedTuple):
    """The kind of name to make."""

    country: str
    part: str
    gender: str
    script: str
    rarity: int = ANY_RARITY
    prefix: str = ""


class Request(NamedTuple):
    style: Style
    draws: int
    #: Gives that many random bytes.
    noise: Callable[[int], bytes]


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
            styles = (Style(country, piece, each, script) for piece in parts)
            columns = [self._fill(style, int(share), temperature, random) for style in styles]
            names += map(("" if script in UNSPACED else " ").join, zip(*columns, strict=True))
        return [names[place] for place in random.permutation(count)]

    def sample(self, requests: Sequence[Request], temperature: float = 1.0) -> list[list[str]]:
        """For each request, its names but for the malformed and offensive draws.

        Requests share the network's steps, and do not change each other's names.
        """
        symbols = iter(self._draw(requests, temperature).tolist())
        return [list(self._spelt(style, islice(symbols, draws))) for style, draws, _ in requests]

    def _draw(self, requests: Sequence[Request], temperature: float) -> np.ndarray:
        """(names, symbols). Names of one kind that begin alike share a node, which the network reads once."""
        styles = [request.style for request in requests]
        owners = np.repeat(np.arange(len(requests)), [request.draws for request in requests])
        kinds: dict[tuple[int, ...], int] = {}
        nodes = np.array([kinds.setdefault(self._conditions(each), len(kinds)) for each in styles])[owners]
        # A node's row holds its last symbol, the first symbol of its script, and its conditions.
        table = np.array([(END, *kind) for kind in kinds], np.int64)
        state = np.zeros((self._state[0], len(table), self._state[1]), np.float32)
        noise = b"".join([each.noise(2 * MOST_SYMBOLS * each.draws) for each in requests])
        dice = np.frombuffer(noise, "<u2").reshape(-1, MOST_SYMBOLS).T / np.float32(2**16)
        drawn, rows = np.full((len(owners), MOST_SYMBOLS), END, np.int64), np.arange(len(owners))
        for owner, style in enumerate(styles):
            if style.prefix and (forced := self._alphabets.encode(style.prefix, style.script)):
                drawn[owners == owner, : len(forced)] = forced[:MOST_SYMBOLS]
        forced_steps, sharpness = drawn.any(0).sum(), 1 / max(temperature, 1e-3)
        for step in range(MOST_SYMBOLS):
            inputs = {"previous": table[:, 0] + table[:, 1], "conditions": table[:, 2:], "state": state}
            logits, state = self._session.run(None, inputs)
            odds = np.exp((logits - logits.max(1, keepdims=True)) * sharpness)
            edges = (odds * (odds > _LEAST_ODDS)).cumsum(1).take(nodes, 0)
            symbols = (edges > (dice[step, rows] * edges[:, -1])[:, None]).argmax(1)
            if step < forced_steps:
                symbols = np.where(drawn[rows, step], drawn[rows, step], symbols)
            drawn[rows, step] = symbols
            going = symbols.nonzero()[0]
            if not len(going):
                break
            rows, paths = rows[going], (nodes * SYMBOLS + symbols)[going]
            distinct = np.array(sorted(set(paths.tolist())))
            nodes, parents = distinct.searchsorted(paths), distinct // SYMBOLS
            table, state = table.take(parents, 0), state.take(parents, 1)
            table[:, 0] = distinct % SYMBOLS
        return drawn[:, : step + 1]

    def _conditions(self, style: Style) -> tuple[int, ...]:
        country, part, gender, script, rarity, _ = style
        if part == "family" and (gender == "m" or country not in self._feminine_families):
            gender = ""
        offset = self._alphabets.scripts[script] * SYMBOLS
        return offset, *self._alphabets.conditions(country, part, gender, script, rarity)

    def _spelt(self, style: Style, drawn: Iterable[list[int]]) -> Iterator[str]:
        shortest = len(style.prefix) + (1 if style.script in UNSPACED else 2)
        writing = writing_in(style.country, style.script)
        for symbols in drawn:
            name = self._alphabets.decode(symbols, style.script)
            if len(name) >= shortest and _is_usable(name, writing):
                yield name

    def _fill(self, style: Style, count: int, temperature: float, random: "np.random.Generator") -> list[str]:
        names: list[str] = []
        failures = 0
        while len(names) < count:
            wanted = min(count - len(names) + 4, _BATCH)
            [drawn] = self.sample([Request(style, wanted, random.bytes)], temperature)
            failures = 0 if drawn else failures + 1
            if failures == 200:
                raise AnonymizerError("The generator finds no name. Bring 'temperature' nearer to 1.")
            names += drawn
        return names[:count]


@lru_cache(maxsize=8192)
def _is_usable(name: str, writing: Writing | None) -> bool:
    if writing and writing.misfits(name):
        return False
    return name[0] == name[0].title() and not _MALFORMED.search(name) and not is_offensive(name)


def _choice(what: str, value: object, choices: list[str]) -> str:
    for choice in choices:
        if choice.lower() == str(value).lower():
            return choice
    hint = suggest(str(value), choices) if len(choices) < 60 else "Use a two-letter ISO code, such as GB."
    raise AnonymizerError(f"Unknown {what}: '{value}'. {hint}")
