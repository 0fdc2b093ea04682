"""What fine-tuning the tagger on a few labelled messages gains on their corpus, and costs on others.

python benchmarks/fine_tuning.py BASE_MODEL NEW.jsonl.gz OTHER.jsonl.gz...
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from anonymizer import Anonymizer
from anonymizer.evaluation.labelled import read_labelled
from anonymizer.evaluation.scores import findings_of, score

MOST_SCORED = 4000


def figures(model, messages):
    anonymizer = Anonymizer("benchmark", {"mode": "mask", "models": {"tagger": model}})
    result = score(messages[:MOST_SCORED], findings_of(anonymizer))
    return f"{result['leak_rate']:.1%} / {result['false_alarms']:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="a tagger that was not trained on NEW")
    parser.add_argument("new", type=Path)
    parser.add_argument("others", type=Path, nargs="*")
    parser.add_argument("--messages", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--set", action="append", default=[], help="passed on to `train`")
    arguments = parser.parse_args()

    new = read_labelled(arguments.new)
    random.Random(arguments.seed).shuffle(new)
    lessons, rest = new[: arguments.messages], new[arguments.messages :]
    with tempfile.TemporaryDirectory() as scratch:
        data, tuned = Path(scratch, "lessons.jsonl"), Path(scratch, "tuned")
        rows = (
            {"text": m.text, "spans": [span[:3] for span in m.spans], "lang": m.language} for m in lessons
        )
        data.write_text("".join(json.dumps(row) + "\n" for row in rows))
        command = ["train", "tagger", "--from", arguments.base, "--data", data, "--output", tuned]
        command += [f"--set={change}" for change in arguments.set]
        subprocess.run([sys.executable, "-m", "anonymizer", *command], check=True, stdout=sys.stderr)
        print("| Leak rate / false alarms | Before | After |\n|---|---|---|")
        for path in (arguments.new, *arguments.others):
            messages = rest if path == arguments.new else read_labelled(path)
            print(
                f"| {path.name.partition('.')[0]} | {figures(arguments.base, messages)} | {figures(tuned, messages)} |"
            )


if __name__ == "__main__":
    main()
