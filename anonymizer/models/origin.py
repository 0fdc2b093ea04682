"""Guesses from a name's spelling which countries it is common in."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from anonymizer.errors import AnonymizerError, import_extra
from anonymizer.models.folder import ModelFolder
from anonymizer.models.graphs import probability
from anonymizer.models.name_features import by_length, features, tidy
from anonymizer.models.spelling import with_spelling
from anonymizer.models.word_hashes import HashTable

if TYPE_CHECKING:
    import pandas as pd

# Larger batches no longer fit the processor's cache.
_BATCH = 64


class Readings(NamedTuple):
    """Arrays of (names, classes). The last two are log-odds, supposing that the name is of that class."""

    country: np.ndarray
    female: np.ndarray
    family: np.ndarray


class OriginModel:
    """A guess about a spelling, made to choose a stand-in. It says nothing reliable about a person."""

    def __init__(self, path: str | Path | None = None) -> None:
        folder = ModelFolder("origin", path)
        self._session = folder.session("origin")
        self.classes: list[str] = folder.manifest["classes"]
        shape = folder.manifest["shape"]
        self.multi_label: bool = shape["head"] == "sigmoid"
        #: Each class's share of the training names.
        self.shares = np.array(folder.manifest["shares"], np.float32)
        self._features = partial(features, buckets=shape["buckets"], words=shape["words"])
        self._counts = HashTable.load(folder.path, "counts") if folder.manifest["counts"] else None
        self._temperature = folder.manifest["temperature"]

    def predict(self, names: Sequence[str], top: int | None = None) -> list[dict[str, float]]:
        """For each name, {country: probability}, highest first."""
        if top is not None and top < 1:
            raise AnonymizerError(f"'top' must be at least 1, and is {top}.")
        if isinstance(names, str):
            raise AnonymizerError("Pass a list of names, such as ['Khalid'].")
        for number, name in enumerate(names, 1):
            if not isinstance(name, str) or not any(map(str.isalpha, name)):
                raise AnonymizerError(f"Name {number} holds no letter. Pass a name as text.")
        probabilities = self.read(names).country
        orders = np.argsort(-probabilities)[:, :top]
        classes, ranked = np.array(self.classes, object)[orders], np.take_along_axis(probabilities, orders, 1)
        return [dict(zip(c.tolist(), p.tolist(), strict=True)) for c, p in zip(classes, ranked, strict=True)]

    def explain(self, name: str, top: int | None = 3) -> list[tuple[str, dict[str, float]]]:
        """The prediction after each letter."""
        self.predict([name], top)
        spelling = tidy(name)
        prefixes = [spelling[: end + 1] for end, letter in enumerate(spelling) if letter.isalpha()]
        return list(zip(prefixes, self.predict(prefixes, top), strict=True))

    def hidden_states(self, name: str) -> "pd.DataFrame":
        """The RNN's state at each letter: forward units, then backward units if it has them."""
        pandas = import_extra("pandas", "tables")
        self.predict([name])
        spelling = tidy(name)
        [states] = self._session.run(["states"], self._features([spelling]))
        return pandas.DataFrame(states[1 : len(spelling) + 1, 0], pandas.Index(list(spelling), name="letter"))

    def read(self, names: Sequence[str]) -> Readings:
        outputs = np.empty((3, len(names), len(self.classes)), np.float32)
        spellings = list(map(tidy, names))
        for positions in by_length(spellings):
            for start in range(0, len(positions), _BATCH):
                rows = positions[start : start + _BATCH]
                if len(rows) == 1:
                    # onnxruntime rounds a lone row differently, and a result must not depend on its batch.
                    rows *= 2
                inputs = self._features([spellings[row] for row in rows])
                outputs[:, rows] = self._session.run(Readings._fields, inputs)
        logits = with_spelling(outputs[0], self._counts, spellings) if self._counts else outputs[0]
        logits /= np.float32(self._temperature)
        if self.multi_label:
            return Readings(probability(logits), outputs[1], outputs[2])
        odds = np.exp(logits - logits.max(1, keepdims=True), out=logits)
        odds /= odds.sum(1, keepdims=True)
        return Readings(odds, outputs[1], outputs[2])
