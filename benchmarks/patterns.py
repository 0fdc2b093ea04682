"""How often the patterns fire on corpora, and what they cost: python benchmarks/patterns.py FOLDER...

Each folder holds labelled `.jsonl.gz` corpora. Few of them label anything but names, so on a corpus without
contact details the count is one of false alarms, and on any other an upper bound.
"""

import gzip
import sys
import time
from collections import Counter
from pathlib import Path

import orjson

from anonymizer.detect.patterns import find_patterns
from anonymizer.text import Unmasked


def turns(path: Path) -> list[tuple[str, str]]:
    """Each message with the turn before it."""
    pairs, previous, conversation = [], "", None
    with gzip.open(path) as lines:
        for row in map(orjson.loads, lines):
            text = Unmasked(row["text"]).text
            pairs.append((text, previous if conversation and row["conversation"] == conversation else ""))
            previous, conversation = text, row["conversation"]
    return pairs


def main(folders: list[str]) -> None:
    print("| Corpus | Messages | Microseconds each | Findings |\n|---|---|---|---|")
    for path in sorted(path for folder in folders for path in Path(folder).glob("*.jsonl.gz")):
        pairs = turns(path)
        started = time.process_time()
        labels = Counter(finding.label for pair in pairs for finding in find_patterns(*pair))
        microseconds = (time.process_time() - started) / len(pairs) * 1e6
        found = ", ".join(f"{count} {label}" for label, count in labels.most_common()) or "none"
        print(f"| {path.name.split('.')[0]} | {len(pairs):,} | {microseconds:.1f} | {found} |")


if __name__ == "__main__":
    main(sys.argv[1:])
