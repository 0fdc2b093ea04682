"""Kneser-Ney models of each class's spelling, forwards and backwards, as weights of runs of letters.

On a few thousand names a class they know more than a network can learn, and they err differently.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from anonymizer.models.spelling import LONGEST_RUN, WHOLE, marked, run_hashes
from anonymizer.models.word_hashes import HashTable

_DISCOUNT, _STRENGTH = 0.85, 3.0
#: The table grows with both, and holds a number for every run in every class.
MOST_NAMES_TIMES_CLASSES = 2_000_000


def count_spellings(spellings: Sequence[str], labels: Sequence[int], shares: np.ndarray) -> HashTable:
    """`shares` holds each class's prior."""
    weights: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(shares), np.float32))
    weights[WHOLE] += np.log(shares.clip(1e-6))
    examples = dict.fromkeys(zip(map(marked, spellings), labels, strict=True))
    for way in (1, -1):
        counts = _counts([(text[::way], label) for text, label in examples], len(shares))
        for run, weight in _weights(counts):
            weights[run[::way]] += weight / 2
    return HashTable.build(run_hashes(weights), np.array(list(weights.values()), np.float16))


def _counts(examples: list[tuple[str, int]], classes: int) -> dict[str, np.ndarray]:
    """A shorter run counts only the different letters that come before it."""
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(classes, np.float32))
    for text, label in examples:
        for end in range(2, len(text) + 1):
            for start in range(max(end - LONGEST_RUN, 0), end):
                row = counts[text[start:end]]
                row[label] += 1
                if row[label] > 1:
                    break
    return counts


def _weights(counts: dict[str, np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
    """Terms whose sum over a name's runs is its log-probability in each class."""
    followers: dict[str, list[str]] = defaultdict(list)
    for run in sorted(counts, key=len):
        followers[run[:-1]].append(run)
    chances = {"": np.array(1 / len(followers[""]))}
    for context, runs in followers.items():
        rows = np.array([counts[run] for run in runs])
        total = rows.sum(0) + _STRENGTH
        spare = (_DISCOUNT * (rows > 0).sum(0) + _STRENGTH) / total
        if context:
            yield context, np.log(spare)
        for run, own in zip(runs, (rows - _DISCOUNT).clip(0) / total, strict=True):
            inherited = spare * chances[run[1:]]
            chances[run] = own + inherited
            yield run, np.log(chances[run] / (inherited if context else 1))
