"""Leaks and false alarms beside the peers: accuracy.py CORPORA/dev [--peers VENV] [--bert]

The BERT peer needs `pip install transformers` in this environment.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from anonymizer import Anonymizer
from anonymizer.evaluation.labelled import conversations, read_labelled
from anonymizer.evaluation.scores import findings_of, score
from anonymizer.records import PERSON, Finding

OTHER_LANGUAGES = "12 other languages"
TWELVE = "es fr de pt ru tr ar hi zh ja id sw".split()
GROUPS = {
    "English chat": "multidogo restaurant8k star sgd clinc150 massive_en snips".split(),
    OTHER_LANGUAGES: [f"massive_{code}" for code in TWELVE],
    "Tweets, mail, Hinglish": "wnut17 btc uner_en_ewt hinglish_top".split(),
}
# Presidio's names for the types that we share.
SHARED_TYPES = {
    "PERSON": PERSON,
    "EMAIL_ADDRESS": "EMAIL",
    "PHONE_NUMBER": "PHONE",
    "CREDIT_CARD": "CREDIT_CARD",
    "IBAN_CODE": "IBAN",
    "US_SSN": "ID",
    "US_DRIVER_LICENSE": "ID",
    "IP_ADDRESS": "IP_ADDRESS",
    "STREET_ADDRESS": "ADDRESS",
    "ZIP_CODE": "POSTCODE",
}


def sample(path, most=1500):
    """Whole conversations, two thirds of the messages from those with a name."""
    groups = conversations(read_labelled(path))
    random.Random(0).shuffle(groups)
    chosen = []
    for named in (True, False):
        limit = most * 2 / 3 if named else len(chosen) * 1.5
        for group in groups:
            if len(chosen) < limit and named == any(s.label == PERSON for m in group for s in m.spans):
                chosen += group
    return chosen


def peer(python, name):
    process = subprocess.Popen(
        [python, Path(__file__).with_name("accuracy_peers.py"), name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": ""},
    )

    def find(transcripts):
        print(
            json.dumps([m.text for each in transcripts for m in each.messages]),
            file=process.stdin,
            flush=True,
        )
        found = (
            [Finding(start, end, SHARED_TYPES.get(label, label)) for start, end, label in spans]
            for spans in json.loads(process.stdout.readline())
        )
        return [[next(found) for _ in each.messages] for each in transcripts]

    return find


def cell(leak_rate, false_alarms):
    return f"{leak_rate:.1%} / {false_alarms:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dev", type=Path)
    parser.add_argument("--peers", type=Path, help="the environment from `make peers`")
    parser.add_argument("--bert", action="store_true")
    parser.add_argument("--tagger", help="a model folder instead of the shipped one")
    options = parser.parse_args()
    finders = {
        "chat-anonymizer": findings_of(Anonymizer("benchmark", {"models": {"tagger": options.tagger}}))
    }
    if options.peers:
        finders["Presidio"] = peer(options.peers / "bin/python", "presidio")
    if options.bert:
        finders["BERT"] = peer(sys.executable, "bert")

    print("| Leak rate / false alarms |", " | ".join(finders), "|\n|---" + "|---" * len(finders) + "|")
    for group, corpora in GROUPS.items():
        rows = {}
        for corpus in corpora:
            messages = sample(options.dev / f"{corpus}.jsonl.gz")
            able = [find for name, find in finders.items() if (name, group) != ("BERT", OTHER_LANGUAGES)]
            scores = [score(messages, find, [PERSON]) for find in able]
            rows[corpus] = [(each["leak_rate"], each["false_alarms"]) for each in scores]
        means = [
            [mean(each) for each in zip(*column, strict=True)] for column in zip(*rows.values(), strict=True)
        ]
        for name, row in {f"**{group}**": means, **rows}.items():
            print(
                f"| {name} |",
                " | ".join(cell(*pair) for pair in row),
                "|" + " - |" * (len(finders) - len(row)),
            )

    print("\nModel-labelled chat:")
    parts = defaultdict(list)
    for message in read_labelled(Path(__file__).with_name("names_chat.jsonl")):
        other = OTHER_LANGUAGES if message.language in TWELVE else "10 more languages"
        parts["English" if message.language == "en" else other].append(message)
    for part, messages in parts.items():
        able = [find for name, find in finders.items() if name != "BERT" or part == "English"]
        scores = [score(messages, find, [PERSON]) for find in able]
        cells = (cell(each["leak_rate"], each["false_alarms"]) for each in scores)
        print(f"| {part} ({scores[0]['words']} name words) |", " | ".join(cells), "|")

    messages = read_labelled(options.dev / "presidio_synth.jsonl.gz")
    for message in messages:
        message.spans = [
            span._replace(label=SHARED_TYPES.get(span.label, span.label)) for span in message.spans
        ]
    by_finder = [
        score(messages, find, sorted(set(SHARED_TYPES.values())))["labels"] for find in finders.values()
    ]
    print("\nPresidio's synthetic set:")
    for label, ours in by_finder[0].items():
        cells = (cell(each[label]["leak_rate"], each[label]["false_alarms"]) for each in by_finder)
        print(f"| {label} ({ours['words']} words) |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
