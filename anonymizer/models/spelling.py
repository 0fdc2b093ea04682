"""A second opinion on a name's class, from how often each class spells its runs of letters."""

from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

from anonymizer.models.word_hashes import HashTable

LONGEST_RUN = 6
#: The run that every name holds once; its row is the classes' prior.
WHOLE = "^$"


def marked(spelling: str) -> str:
    return f"^{spelling}$"


def run_hashes(runs: Iterable[str]) -> np.ndarray:
    return np.array([crc32(run.encode()) for run in runs], np.uint32)


def with_spelling(logits: np.ndarray, table: HashTable, spellings: Sequence[str]) -> np.ndarray:
    """The mean of the network's logits and the table's, which are the sum of the rows of a name's runs."""
    counted = np.empty_like(logits)
    for row, text in enumerate(map(marked, spellings)):
        sizes = range(1, LONGEST_RUN + 1)
        runs = (text[at : at + size] for size in sizes for at in range(len(text) - size + 1))
        counted[row] = table[run_hashes([WHOLE, *runs])].sum(0, np.float32)
    return (logits + counted) / 2
