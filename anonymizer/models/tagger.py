"""Scores every token of a message as part of a person's name."""

import threading
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from anonymizer.models.folder import ModelFolder
from anonymizer.models.graphs import probability
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.readers import Readers
from anonymizer.models.word_vectors import WordVectors
from anonymizer.models.words import tokens

#: Control characters, which stand for the end of the previous turn and for padding.
TURN, PADDING = "\x02", "\x03"
#: Only a message this short can depend on the question for its meaning.
ANSWER_TOKENS = 12
_QUESTION_TOKENS = 14
_BARE_TOKENS = 4
#: The gate sees this many words on either side.
GATE_REACH = 2
_GAP = [PADDING] * GATE_REACH
_WINDOW, _MARGIN = 48, 8
_GATE_BATCH = 1024
_GROUP = 5_000


def context_of(question: str) -> list[str]:
    """What the network reads before a short message."""
    return [*tokens(question[-160:])[-_QUESTION_TOKENS:], TURN] if question else []


class Tagger:
    """One network turns each distinct word into a cached vector, and recurrent ones read those.

    A far cheaper gate spares them the text that plainly holds no name, which is most of it.
    """

    def __init__(self, path: str | Path | None = None) -> None:
        folder = ModelFolder("tagger", path)
        self.threshold: float = folder.manifest["threshold"]
        self.lexicon = Lexicon(folder.path)
        self._least_suspicion: float = folder.manifest["gate"]
        self._words, self._gate = WordVectors(folder), folder.session("gate")
        self._readers = Readers(folder, self._words)
        self._lock = threading.Lock()

    def score(self, messages: Sequence[tuple[str, list[str]]]) -> list[np.ndarray | None]:
        """For each (previous turn, tokens): (tokens, 2) chances of being in a name and of starting one.

        None means that no word of the text could be a name.
        """
        scores: list[np.ndarray | None] = []
        with self._lock:
            for start in range(0, len(messages), _GROUP):
                self._words.make_room()
                scores += self._score(messages[start : start + _GROUP])
        return scores

    def _score(self, messages: Sequence[tuple[str, list[str]]]) -> list[np.ndarray | None]:
        scores: list[np.ndarray | None] = [None] * len(messages)
        if not (windows := self._suspect_windows(messages)):
            return scores
        # The windows end to end, each with its context, and which of these words need a score.
        stream, texts, wanted = list[str](), [], bytearray()
        for index, start in windows:
            question, words = messages[index]
            before = (
                context_of(question)
                if len(words) <= ANSWER_TOKENS
                else words[max(start - _MARGIN, 0) : start]
            )
            own, after = words[start : start + _WINDOW], words[start + _WINDOW : start + _WINDOW + _MARGIN]
            first = len(stream)
            stream += before + own + after
            texts.append((first, len(stream)))
            wanted += bytes(len(before)) + b"\1" * len(own) + bytes(len(after))
        rows, mask = self._words.rows_of([*stream, PADDING]), np.frombuffer(wanted + b"\0", bool)
        chances, position = probability(self._readers.log_odds(rows, texts, mask)[mask]), 0
        for index, start in windows:
            length = len(messages[index][1])
            if (out := scores[index]) is None:
                out = scores[index] = np.zeros((length, 2), np.float32)
            count = min(length - start, _WINDOW)
            out[start : start + count] = chances[position : position + count]
            position += count
        return scores

    def _suspect_windows(self, messages: Sequence[tuple[str, list[str]]]) -> list[tuple[int, int]]:
        """The message and the start of each window that the gate lets through."""
        windows = set()
        stream, offsets = [*_GAP], []
        for index, (question, words) in enumerate(messages):
            offsets.append(len(stream) - GATE_REACH)
            stream += words
            stream += _GAP
            # The gate does not see the question, and any word can answer this one.
            if 0 < len(words) <= _BARE_TOKENS and "name" in question:
                windows.add((index, 0))
        rows = self._words.rows_of(stream)
        for first in range(0, len(rows) - 2 * GATE_REACH, _GATE_BATCH):
            sketches = self._words.sketches(rows[first : first + _GATE_BATCH + 2 * GATE_REACH])
            (chances,) = self._gate.run(None, {"sketches": sketches})
            for at in ((chances > self._least_suspicion).nonzero()[0] + first).tolist():
                index = bisect_right(offsets, at) - 1
                if (position := at - offsets[index]) < len(messages[index][1]):
                    windows.add((index, position - position % _WINDOW))
        return sorted(windows)
