"""The tagger's vectors for each distinct word, made once and then kept."""

import numpy as np

from anonymizer.models.folder import ModelFolder
from anonymizer.models.word_features import Featurizer

#: The gate sees each word as this many numbers.
SKETCH_WIDTH = 24
_CACHED_WORDS, _BATCH = 60_000, 512


class _Rows(dict[str, int]):
    """Numbers words as they come, and notes the new ones."""

    def __init__(self) -> None:
        self.new: list[str] = []

    def __missing__(self, word: str) -> int:
        self.new.append(word)
        return self.setdefault(word, len(self))


class WordVectors:
    def __init__(self, folder: ModelFolder) -> None:
        self._featurize, self._network = Featurizer(folder.path), folder.session("words")
        self._members, self._width = folder.manifest["members"], folder.manifest["word_width"]
        self._forget()

    def make_room(self) -> None:
        """Rows given out before this call mean nothing after it."""
        # New words remain only where an error or an interrupt left them without vectors.
        if len(self._rows) > _CACHED_WORDS or self._rows.new:
            self._forget()

    def rows_of(self, words: list[str]) -> np.ndarray:
        rows = np.fromiter(map(self._rows.__getitem__, words), np.intp, len(words))
        if self._rows.new:
            self._compute(self._rows.new)
            self._rows.new = []
        return rows

    def sketches(self, rows: np.ndarray) -> np.ndarray:
        return self._sketches.take(rows, axis=0)

    def of_member(self, member: int, rows: np.ndarray) -> np.ndarray:
        by_member = self._vectors.reshape(-1, self._width)
        return by_member.take(rows * self._members + member, axis=0).astype(np.float32)

    def _forget(self) -> None:
        self._rows = _Rows()
        # Memory is taken only as rows are written.
        self._vectors = np.empty((2 * _CACHED_WORDS, self._members * self._width), np.float16)
        self._sketches = np.empty((2 * _CACHED_WORDS, SKETCH_WIDTH), np.float32)

    def _compute(self, words: list[str]) -> None:
        if (needed := len(self._rows)) > len(self._vectors):
            self._vectors = np.resize(self._vectors, (needed, self._vectors.shape[1]))
            self._sketches = np.resize(self._sketches, (needed, SKETCH_WIDTH))
        # A batch costs as much as its longest word does.
        words.sort(key=len)
        for start in range(0, len(words), _BATCH):
            batch = words[start : start + _BATCH]
            rows, features = list(map(self._rows.__getitem__, batch)), self._featurize(batch)
            self._vectors[rows], self._sketches[rows] = self._network.run(None, features._asdict())
