"""Surrogates for everything but names."""

import random
import re
from collections.abc import Callable

from anonymizer.keys import Key
from anonymizer.text import fold


def canonical(label: str, value: str) -> str:
    return fold(value)


class ValueSurrogates:
    def __init__(self, key: Key, rename: Callable[[str], str | None], invent: Callable[[str], str]) -> None:
        self._key, self._rename, self._invent = key, rename, invent

    def surrogate(self, label: str, value: str) -> str:
        rng = random.Random(self._key.number(label, canonical(label, value)))
        value = re.sub(r"[^\W\d_]+", lambda run: self._rename(run[0]) or self._invent(run[0]), value)
        return re.sub(r"\d", lambda _: rng.choice("123456789"), value)
