"""Scores every token of a message as part of a person's name."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from anonymizer.models.folder import ModelFolder
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.word_features import Featurizer
from anonymizer.models.words import tokens

#: Control characters, which stand for the end of the previous turn and for padding.
TURN, PADDING = "\x02", "\x03"
#: Only a message this short can depend on the question for its meaning.
ANSWER_TOKENS = 12
_QUESTION_TOKENS = 14
_BARE_TOKENS = 4
_WINDOW, _MARGIN = 192, 16
_CACHED_WORDS = 150_000
_BATCH_TOKENS = 4096
_GROUP = 50_000


def context_of(question: str) -> list[str]:
    """What the network reads before a short message."""
    return [*tokens(question[-160:])[-_QUESTION_TOKENS:], TURN] if question else []


def padded_length(count: int) -> int:
    """Padding follows from the message alone, so a score does not depend on its batch."""
    step = 4 if count < 32 else 16
    return count + step - count % step


class Tagger:
    """One network turns each distinct word into a cached vector, and a recurrent one reads those."""

    def __init__(self, path: str | Path | None = None) -> None:
        folder = ModelFolder("tagger", path)
        self.threshold: float = folder.manifest["threshold"]
        self.lexicon = Lexicon(folder.path)
        self._gate: float = folder.manifest["gate"]
        self._featurize = Featurizer(folder.path)
        self._words, self._context = folder.session("words"), folder.session("context")
        self._width: int = folder.manifest["word_width"]
        self._lock = threading.Lock()
        self._forget()

    def score(self, messages: Sequence[tuple[str, list[str]]]) -> list[np.ndarray | None]:
        """For each (previous turn, tokens): (tokens, 2) chances of being in a name and of starting one.

        None means that no word of the text could be a name.
        """
        scores: list[np.ndarray | None] = []
        with self._lock:
            for start in range(0, len(messages), _GROUP):
                scores += self._score(messages[start : start + _GROUP])
        return scores

    def _forget(self) -> None:
        self._rows: dict[str, int] = {}
        self._suspects: set[str] = set()
        self._vectors = np.empty((_CACHED_WORDS, self._width), dtype=np.float32)

    def _score(self, messages: Sequence[tuple[str, list[str]]]) -> list[np.ndarray | None]:
        if len(self._rows) > _CACHED_WORDS * 0.8:
            self._forget()
        split = [words for _, words in messages]
        self._remember({PADDING, *chain.from_iterable(split)})
        scores: list[np.ndarray | None] = [None] * len(messages)
        # By padded length: what to read, where the wanted scores start in it, and where they go.
        jobs: dict[int, list[tuple[list[str], int, np.ndarray]]] = defaultdict(list)
        questions: set[str] = set()
        for index, words in enumerate(split):
            question, count = messages[index][0], len(words)
            if self._suspects.isdisjoint(words) and not (0 < count <= _BARE_TOKENS and "name" in question):
                continue
            scores[index] = out = np.empty((count, 2), dtype=np.float32)
            context = context_of(question) if count <= ANSWER_TOKENS else []
            questions.update(context)
            for start in range(0, count, _WINDOW):
                before = words[start - _MARGIN : start] if start else context
                read = before + words[start : start + _WINDOW + _MARGIN]
                jobs[padded_length(len(read))].append((read, len(before), out[start : start + _WINDOW]))
        self._remember(questions)
        for length, same_length in jobs.items():
            size = _BATCH_TOKENS // length
            for start in range(0, len(same_length), size):
                self._read(same_length[start : start + size], length)
        return scores

    def _read(self, jobs: list[tuple[list[str], int, np.ndarray]], length: int) -> None:
        padded = chain.from_iterable(words + [PADDING] * (length - len(words)) for words, _, _ in jobs)
        rows = np.fromiter(map(self._rows.__getitem__, padded), np.intp, len(jobs) * length)
        (chances,) = self._context.run(None, {"vectors": self._vectors[rows.reshape(-1, length).T]})
        for column, (_, skip, out) in enumerate(jobs):
            out[:] = chances[skip : skip + len(out), column]

    def _remember(self, words: set[str]) -> None:
        new = sorted(words.difference(self._rows))
        if (needed := len(self._rows) + len(new)) > len(self._vectors):
            self._vectors = np.resize(self._vectors, (needed, self._width))
        for start in range(0, len(new), 1024):
            batch, first = new[start : start + 1024], len(self._rows)
            vectors, suspicion = self._words.run(None, self._featurize(batch)._asdict())
            self._vectors[first : first + len(batch)] = vectors
            self._rows.update(zip(batch, range(first, first + len(batch)), strict=True))
            self._suspects.update(batch[index] for index in np.flatnonzero(suspicion > self._gate).tolist())
