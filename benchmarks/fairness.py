"""Leak rate by naming region, with every region's names in the same sentences: fairness.py NAMES"""

import sys
from pathlib import Path
from statistics import mean

from surrogates import full_names

from anonymizer import Anonymizer
from anonymizer.evaluation.labelled import Labelled
from anonymizer.evaluation.scores import findings_of, score
from anonymizer.records import PERSON, Finding

# Written apart from the training templates. The second item says how much of the name is used.
SENTENCES = [
    ("Good morning, {} here, my heating has been off since Monday.", "full"),
    ("Could the refund go to {} instead?", "full"),
    ("{} promised to ring back and never did.", "full"),
    ("We were seen by {} at the front desk.", "full"),
    ("The second ticket is for my cousin {}.", "given"),
    ("Thanks {}, that fixed it!", "given"),
    ("I already sent the form to {} last week.", "given"),
    ("Is Dr. {} in on Fridays?", "family"),
]


FAMILY_FIRST = ("Chinese", "Korean")


def messages_with(names, family_first):
    for number, name in enumerate(names):
        words = name.split()[:: -1 if family_first else 1]
        for offset, (sentence, part) in enumerate(SENTENCES):
            mention = {"full": name, "given": words[0], "family": words[-1]}[part]
            before, after = sentence.split("{}")
            if (number + offset) % 2:
                before, mention, after = before.lower(), mention.lower(), after.lower()
            yield Labelled(before + mention + after, [Finding(len(before), len(before + mention), PERSON)])


def main():
    find = findings_of(Anonymizer("benchmark", {"mode": "mask"}))
    rates = {
        region: score(list(messages_with(rows.name, region in FAMILY_FIRST)), find)["leak_rate"]
        for region, rows in full_names(Path(sys.argv[1]), "nana_dev", 150).groupby("region")
    }
    for region, rate in {**rates, "**Mean**": mean(rates.values())}.items():
        print(f"| {region} | {rate:.1%} |")


if __name__ == "__main__":
    main()
