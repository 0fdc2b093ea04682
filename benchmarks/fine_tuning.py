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


def fine_tune(base, messages, output):
    data = output.with_suffix(".jsonl")
    rows = ({"text": m.text, "spans": [span[:3] for span in m.spans], "lang": m.language} for m in messages)
    data.write_text("".join(json.dumps(row) + "\n" for row in rows))
    command = ["train", "tagger", "--from", base, "--data", data, "--output", output]
    subprocess.run([sys.executable, "-m", "anonymizer", *command], check=True, stdout=sys.stderr)
    return output


def figures(model, messages):
    anonymizer = Anonymizer("benchmark", {"mode": "mask", "models": {"tagger": model}})
    result = score(messages[:MOST_SCORED], findings_of(anonymizer))
    return f"{result['leak_rate']:.1%} / {result['false_alarms']:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="a tagger that was not trained on NEW")
    parser.add_argument("new", type=Path)
    parser.add_argument("others", type=Path, nargs="+", help="the last one also trains the control")
    parser.add_argument("--messages", type=int, default=200)
    parser.add_argument("--named", type=int, default=100, help="how many are picked for holding a name")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng, count = random.Random(arguments.seed), arguments.messages
    corpora = {path: read_labelled(path) for path in (arguments.new, *arguments.others)}
    new = corpora[arguments.new]
    rng.shuffle(new)
    named = [message for message in new if any(span.label == "PERSON" for span in message.spans)]
    chosen = {id(message): message for message in (*named[: arguments.named], *new)}
    lessons, corpora[arguments.new] = list(chosen.values())[:count], list(chosen.values())[count:]
    # Fine-tuning also rehearses the templates; the control shows what that does without the new corpus.
    control = corpora[arguments.others[-1]][-count:]
    with tempfile.TemporaryDirectory() as scratch:
        models = [
            arguments.base,
            fine_tune(arguments.base, lessons, Path(scratch, "tuned")),
            fine_tune(arguments.base, control, Path(scratch, "control")),
        ]
        print("| Leak rate / false alarms | Before | After | Control |\n|---|---|---|---|")
        for path, messages in corpora.items():
            print(f"| {path.name.partition('.')[0]} | {' | '.join(figures(m, messages) for m in models)} |")


if __name__ == "__main__":
    main()
