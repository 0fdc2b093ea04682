"""The tagger's recurrent networks. Each reads only what the cheaper ones before it left in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from anonymizer.models.folder import ModelFolder
from anonymizer.models.graphs import Graph
from anonymizer.models.word_vectors import WordVectors

SCOUT = "scout"
#: Log-odds between which a word needs a closer reading: by the scout, which has learnt from all members, by
#: the first member alone, and by both of those.
SCOUT_DOUBT, _MEMBER_DOUBT, _JOINT_DOUBT = (-4.2, 0.3), (-5.5, 2.0), (-3.2, -0.6)
_BATCH_TOKENS = 2048
Span = tuple[int, int]


def is_in_doubt(doubt: tuple[float, float], log_odds: Any, others: Any = None) -> Any:
    """For arrays or tensors. With `others`, a word is settled only where both are sure of the same."""
    one, other = log_odds[..., 0], (log_odds if others is None else others)[..., 0]
    return ((one > doubt[0]) | (other > doubt[0])) & ((one < doubt[1]) | (other < doubt[1]))


def member_graph(member: int) -> str:
    return f"context{member + 1}"


def padded_length(count: int) -> int:
    """Padding follows from the text alone, so a score does not depend on its batch."""
    step = 4 if count < 32 else 16
    return count + step - count % step


class Readers:
    def __init__(self, folder: ModelFolder, words: WordVectors) -> None:
        self._words = words
        self._members = [folder.session(member_graph(n)) for n in range(folder.manifest["members"])]
        self._scout = folder.session(SCOUT) if folder.manifest["scout"] else None

    def log_odds(self, rows: np.ndarray, texts: Sequence[Span], wanted: np.ndarray) -> np.ndarray:
        """(words, 2) for `rows`, which holds the `texts` in order, and then the padding."""
        odds = self._read(self._scout or self._members[0], 0, rows, texts)
        doubtful = is_in_doubt(SCOUT_DOUBT if self._scout else _MEMBER_DOUBT, odds) & wanted
        texts, within = _holding(doubtful, texts)
        if self._scout and texts:
            first = self._read(self._members[0], 0, rows, texts)
            doubtful = is_in_doubt(_JOINT_DOUBT, first, odds) & wanted & within
            odds[within] = first[within]
            texts, within = _holding(doubtful, texts)
        if texts:
            for member, reader in enumerate(self._members[1:], 1):
                odds += self._read(reader, member, rows, texts)
            odds[within] /= len(self._members)
        return odds

    def _read(self, reader: Graph, member: int, rows: np.ndarray, spans: Sequence[Span]) -> np.ndarray:
        by_length: dict[int, list[Span]] = defaultdict(list)
        for start, end in spans:
            by_length[padded_length(end - start)].append((start, end))
        odds = np.zeros((len(rows), 2), np.float32)
        for length, alike in by_length.items():
            size = max(_BATCH_TOKENS // length, 1)
            for first in range(0, len(alike), size):
                starts, ends = np.array(alike[first : first + size]).T
                places = starts + np.arange(length)[:, None]
                places[places >= ends] = -1
                (odds[places],) = reader.run(None, {"vectors": self._words.of_member(member, rows[places])})
        return odds


def _holding(marked: np.ndarray, texts: Sequence[Span]) -> tuple[list[Span], np.ndarray]:
    """The texts that hold a marked word, and a mask of all their words."""
    marks, within = marked.tobytes(), np.zeros_like(marked)
    chosen = [(start, end) for start, end in texts if marks.find(1, start, end) >= 0]
    for start, end in chosen:
        within[start:end] = True
    return chosen, within
