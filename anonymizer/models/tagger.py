"""Scores every token of a message as part of a person's name."""

import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from anonymizer.models.folder import ModelFolder
from anonymizer.models.graphs import Graph, probability
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.word_features import Featurizer
from anonymizer.models.words import tokens

#: Control characters, which stand for the end of the previous turn and for padding.
TURN, PADDING = "\x02", "\x03"
#: Only a message this short can depend on the question for its meaning.
ANSWER_TOKENS = 12
_QUESTION_TOKENS = 14
_BARE_TOKENS = 4
#: The gate sees this many words on either side, each as this many numbers.
GATE_REACH, SKETCH_WIDTH = 2, 24
_GAP = [PADDING] * GATE_REACH
_WINDOW, _MARGIN = 48, 8
_CACHED_WORDS = 70_000
_BATCH_TOKENS = 4096
_GROUP = 5_000
#: Log-odds between which a word needs a closer reading: by the scout, which has learnt from all members, by
#: the first member alone, and by both of those.
SCOUT_DOUBT, _MEMBER_DOUBT, _JOINT_DOUBT = (-4.5, 1.0), (-5.5, 2.0), (-4.0, 0.5)
SCOUT = "scout"


def is_in_doubt(doubt: tuple[float, float], log_odds: Any, others: Any = None) -> Any:
    """For arrays or tensors. With `others`, a word is settled only where both are sure of the same."""
    one, other = log_odds[..., 0], (log_odds if others is None else others)[..., 0]
    return ((one > doubt[0]) | (other > doubt[0])) & ((one < doubt[1]) | (other < doubt[1]))


def member_graph(member: int) -> str:
    return f"context{member + 1}"


def context_of(question: str) -> list[str]:
    """What the network reads before a short message."""
    return [*tokens(question[-160:])[-_QUESTION_TOKENS:], TURN] if question else []


def padded_length(count: int) -> int:
    """Padding follows from the message alone, so a score does not depend on its batch."""
    step = 4 if count < 32 else 16
    return count + step - count % step


class Tagger:
    """One network turns each distinct word into a cached vector, and a recurrent one reads those.

    A far cheaper gate spares it the text that plainly holds no name, which is most of it. The rest goes to
    the scout, the first member and all members in turn, until one is sure of every word.
    """

    def __init__(self, path: str | Path | None = None) -> None:
        folder = ModelFolder("tagger", path)
        self.threshold: float = folder.manifest["threshold"]
        self.lexicon = Lexicon(folder.path)
        self._least_suspicion: float = folder.manifest["gate"]
        self._featurize = Featurizer(folder.path)
        self._words, self._gate = map(folder.session, ("words", "gate"))
        self._members = [folder.session(member_graph(n)) for n in range(folder.manifest["members"])]
        self._scout = folder.session(SCOUT) if folder.manifest["scout"] else None
        self._member_width: int = folder.manifest["word_width"]
        self._width = self._member_width * len(self._members)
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
        self._vectors = np.empty((_CACHED_WORDS, self._width), dtype=np.float16)
        self._sketches = np.empty((_CACHED_WORDS, SKETCH_WIDTH), dtype=np.float32)

    def _score(self, messages: Sequence[tuple[str, list[str]]]) -> list[np.ndarray | None]:
        scores: list[np.ndarray | None] = [None] * len(messages)
        # By padded length: what to read, where the wanted scores start in it, and where they go.
        jobs: dict[int, list[tuple[list[str], int, np.ndarray]]] = defaultdict(list)
        questions: set[str] = set()
        for index, starts in self._suspect_windows(messages).items():
            question, words = messages[index]
            scores[index] = out = np.zeros((len(words), 2), dtype=np.float32)
            context = context_of(question) if len(words) <= ANSWER_TOKENS else []
            questions.update(context)
            for start in starts:
                before = words[start - _MARGIN : start] if start else context
                read = before + words[start : start + _WINDOW + _MARGIN]
                jobs[padded_length(len(read))].append((read, len(before), out[start : start + _WINDOW]))
        self._remember(questions)
        for length, same_length in jobs.items():
            size = _BATCH_TOKENS // length
            for start in range(0, len(same_length), size):
                self._read(same_length[start : start + size], length)
        return scores

    def _suspect_windows(self, messages: Sequence[tuple[str, list[str]]]) -> dict[int, set[int]]:
        """By message, where each window starts that the gate lets through."""
        windows: dict[int, set[int]] = defaultdict(set)
        stream, offsets = [*_GAP], []
        for index, (question, words) in enumerate(messages):
            offsets.append(len(stream) - GATE_REACH)
            stream += words
            stream += _GAP
            # The gate does not see the question, and any word can answer this one.
            if 0 < len(words) <= _BARE_TOKENS and "name" in question:
                windows[index].add(0)
        distinct = set(stream)
        # The questions' words come later, and need room too.
        if self._rows and len(self._rows) + len(distinct.difference(self._rows)) > _CACHED_WORDS * 0.95:
            self._forget()
        self._remember(distinct)
        rows = self._rows_of(stream)
        for first in range(0, len(rows) - 2 * GATE_REACH, _BATCH_TOKENS):
            sketches = self._sketches.take(rows[first : first + _BATCH_TOKENS + 2 * GATE_REACH], axis=0)
            (chances,) = self._gate.run(None, {"sketches": sketches})
            for at in ((chances > self._least_suspicion).nonzero()[0] + first).tolist():
                index = bisect_right(offsets, at) - 1
                if (position := at - offsets[index]) < len(messages[index][1]):
                    windows[index].add(position - position % _WINDOW)
        return windows

    def _read(self, jobs: list[tuple[list[str], int, np.ndarray]], length: int) -> None:
        padded: list[str] = []
        for words, _, _ in jobs:
            padded += words + [PADDING] * (length - len(words))
        rows = self._rows_of(padded).reshape(-1, length).T
        firsts, ends = np.array([(skip, skip + len(out)) for _, skip, out in jobs]).T
        places = np.arange(length)[:, None]
        chances = probability(self._log_odds(rows, (places >= firsts) & (places < ends)))
        for column, (_, skip, out) in enumerate(jobs):
            out[:] = chances[skip : skip + len(out), column]

    def _log_odds(self, rows: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        def ask(reader: Graph, member: int, columns: np.ndarray | slice) -> np.ndarray:
            by_member = self._vectors.reshape(-1, self._member_width)
            vectors = by_member.take(rows[:, columns] * len(self._members) + member, axis=0)
            return reader.run(None, {"vectors": vectors.astype(np.float32)})[0]

        odds = ask(self._scout or self._members[0], 0, slice(None))
        columns = (
            (is_in_doubt(SCOUT_DOUBT if self._scout else _MEMBER_DOUBT, odds) & wanted).any(0).nonzero()[0]
        )
        if self._scout and len(columns):
            scouted = odds[:, columns]
            odds[:, columns] = first = ask(self._members[0], 0, columns)
            columns = columns[(is_in_doubt(_JOINT_DOUBT, first, scouted) & wanted[:, columns]).any(0)]
        if len(columns):
            for member, reader in enumerate(self._members[1:], 1):
                odds[:, columns] += ask(reader, member, columns)
            odds[:, columns] /= len(self._members)
        return odds

    def _rows_of(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self._rows.__getitem__, words), np.intp, len(words))

    def _remember(self, words: set[str]) -> None:
        new = sorted(words.difference(self._rows))
        if (needed := len(self._rows) + len(new)) > len(self._vectors):
            self._vectors = np.resize(self._vectors, (needed, self._width))
            self._sketches = np.resize(self._sketches, (needed, SKETCH_WIDTH))
        for start in range(0, len(new), 1024):
            batch, first = new[start : start + 1024], len(self._rows)
            rows = slice(first, first + len(batch))
            self._vectors[rows], self._sketches[rows] = self._words.run(
                None, self._featurize(batch)._asdict()
            )
            self._rows.update(zip(batch, range(rows.start, rows.stop), strict=True))
