"""Time and peak memory of `run` at one size and at ten times that, for the layouts that are hard to stream.

    python benchmarks/batch_scale.py FOLDER

The folder holds labelled JSON Lines corpora, as for speed.py. Prints a Markdown table.
"""

import argparse
import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from speed import probe
from speed_workloads import read_rows

#: name: the conversation of a record, by its number and the number of records
LAYOUTS = {
    "Conversations one after another": lambda number, count: number // 10,
    "Every conversation spread over the whole file": lambda number, count: number % (count // 10),
    "One conversation": lambda number, count: 0,
    "No conversation ids": lambda number, count: None,
}


def write_log(path, messages, count, conversation_of):
    with path.open("w", encoding="utf-8") as file:
        for number, message in enumerate(islice(cycle(messages), count)):
            record = {"speaker": message.speaker or "user", "text": message.text}
            if (conversation := conversation_of(number, count)) is not None:
                record["conversation_id"] = f"chat-{conversation}"
            file.write(json.dumps(record, ensure_ascii=False) + "\n")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--messages", type=int, default=100_000, help="the size of the smaller log")
    arguments = parser.parse_args()
    # The larger log repeats the smaller, so that both hold the same kind of text.
    chat = (message for _, message in read_rows(arguments.data) if message.conversation and message.speaker)
    messages = list(islice(chat, arguments.messages))
    print("| Layout | Messages | CPU microseconds a message | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        log, output = Path(scratch, "log.jsonl"), Path(scratch, "out.jsonl")
        for layout, conversation_of in LAYOUTS.items():
            for count in (arguments.messages, 10 * arguments.messages):
                write_log(log, messages, count, conversation_of)
                command = (sys.executable, "-m", "anonymizer", "run", log, "-o", output, "--workers", "1")
                used = probe(sys.executable, "command", *command)
                print(
                    f"| {layout} | {count:,} | {1e6 * used['cpu'] / count:.0f} | {used['megabytes']:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
