"""Times every interface beside Presidio and spaCy's small English model, and prints a Markdown table.

    make speed DATA=folder

The folder holds labelled JSON Lines corpora, as `chat-anonymizer evaluate` reads them. Run it on a
quiet Linux machine. Our batch figures include start-up, surrogates, reading and writing. The peers'
cover detection only, on a sample of the same messages, with their models already loaded.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

from speed_workloads import FORMATS, rasa_event, read_rows, workloads, write_jsonl

PROBES = Path(__file__).with_name("speed_probes.py")
KINDS = ("chat", "short", "long", "name-heavy", "non-Latin")
VARIABLES = {
    "CHAT_ANONYMIZER_KEY": "benchmark",
    "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": "",
    # Idle BLAS threads spin, which would count against the peers.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def probe(python, *arguments):
    done = subprocess.run(
        [python, PROBES, *arguments], env=os.environ | VARIABLES, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"{arguments[0]} failed:\n{done.stderr}")
    return json.loads(done.stdout)


def report(measure, ours, baseline, other, target, *, less_is_better=False):
    ratio = other / ours if less_is_better else ours / other
    ours, other = (f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}" for figure in (ours, other))
    verdict = "" if target is None else f"{target}, {'met' if ratio >= target else 'missed'}"
    print(f"| {measure} | {ours} | {baseline} | {other} | {ratio:.2f} | {verdict} |", flush=True)


class Benchmark:
    """Each name in SECTIONS is a method that prints its rows of the table."""

    SECTIONS = ("batch", "workers", "formats", "pipe", "live", "footprint", "names")

    def __init__(self, data, peers, count, scratch):
        self.count = count
        self.scratch = scratch
        self.peers = peers / "bin" / "python"
        self.messages = read_rows(data)
        self.logs = workloads(self.messages, count)

    def _file(self, rows, suffix=".jsonl", write=write_jsonl):
        path = Path(tempfile.mkdtemp(dir=self.scratch), f"log{suffix}")
        write(rows, path)
        return path

    def _sample(self, kind):
        """The peers are slow enough that a twentieth of the log gives their rate."""
        rows = self.logs[kind]
        return self._file(rows[: max(len(rows) // 20, 50)])

    def _run(self, path, workers=1):
        output = Path(tempfile.mkdtemp(dir=self.scratch), path.name)
        run = (sys.executable, "-m", "anonymizer", "run", path, "-o", output, "--workers", str(workers))
        return probe(sys.executable, "command", *run)

    @cached_property
    def _chat_run(self):
        return self._run(self._file(self.logs["chat"]))

    def batch(self):
        samples = [self._sample(kind) for kind in KINDS]
        peers = zip(
            probe(self.peers, "presidio_batch", *samples),
            probe(self.peers, "spacy_ner", *samples),
            strict=True,
        )
        for kind, (presidio, ner) in zip(KINDS, peers, strict=True):
            rows = self.logs[kind]
            ours = len(rows) / (self._chat_run if kind == "chat" else self._run(self._file(rows)))["cpu"]
            words = sum(len(row["text"].split()) for row in rows) / len(rows)
            measure = f"`run`, {kind} ({len(rows):,} messages of {words:.0f} words), messages per CPU second"
            report(measure, ours, "Presidio's batch engine", presidio, 25 if kind == "chat" else None)
            report("The same", ours, "en_core_web_sm's NER", ner, 8 if kind == "chat" else None)

    def workers(self):
        rows = self.logs["large"]
        path = self._file(rows)
        one, two = (len(rows) / self._run(path, workers)["wall"] for workers in (1, 2))
        report(f"Two workers ({len(rows):,} messages), messages a second", two, "one worker", one, 1.7)

    def formats(self):
        rows = self.logs["chat"]
        runs = {name: self._run(self._file(rows, *form)) for name, form in FORMATS.items()}
        runs["DataFrame"] = probe(
            sys.executable, "command", sys.executable, PROBES, "our_dataframe", self._file(rows)
        )
        for name, run in runs.items():
            measure = f"{name}, messages per CPU second"
            report(measure, len(rows) / run["cpu"], "JSON Lines", len(rows) / self._chat_run["cpu"], 0.5)

    def pipe(self):
        ours = probe(sys.executable, "our_pipe", self._file(self.logs["chat"]))
        (ner,) = probe(self.peers, "spacy_ner", self._sample("chat"))
        report("`nlp.pipe`, messages per CPU second", ours, "en_core_web_sm's NER", ner, 5)

    def live(self):
        by_name = {}
        for _, message in self.messages:
            names = [message.text[s.start : s.end].lower() for s in message.spans if s.label == "PERSON"]
            if names and message.language == "en" and message.speaker:
                by_name.setdefault(names[0], {"text": message.text})
        named = self._file(list(by_name.values())[: max(self.count // 40, 100)])
        rows = self.logs["chat"][:1100]
        ours = probe(sys.executable, "our_live", named)
        presidio = probe(self.peers, "presidio_live", named, self._file(rows[100:300]))
        for figure, name in (("median", "median"), ("p99", "99th percentile")):
            measure = f"A live message with a new name, {name}, ms"
            report(measure, ours[figure], "Presidio", presidio[figure], 5, less_is_better=True)
        trackers = [_tracker(rows[start : start + 100]) for start in range(0, len(rows) - 99, 100)]
        action = probe(sys.executable, "our_action", self._file(trackers))
        measure = "The Rasa action on 100 turns, ms"
        report(measure, action, "Presidio on 10", presidio["ten_messages"], 1, less_is_better=True)

    def footprint(self):
        def presidio(*arguments):
            return probe(sys.executable, "command", self.peers, PROBES, *arguments)

        first = self._file([{"text": "Hello, I am Ilse Kamara"}])
        ours = min(self._run(first)["wall"] for _ in range(3))
        theirs = min(presidio("presidio_start")["wall"] for _ in range(3))
        report("Start to first result, best of 3, s", ours, "Presidio", theirs, 10, less_is_better=True)
        theirs = presidio("presidio_batch", self._sample("chat"))["megabytes"]
        report("Peak memory, MB", self._chat_run["megabytes"], "Presidio", theirs, 3, less_is_better=True)

    def names(self):
        count = self.count // 4
        for call, (batched, singly) in probe(sys.executable, "our_names", str(count)).items():
            report(f"`{call}` on {count:,}, names per CPU second", batched, "name by name", singly, 10)


def _tracker(rows):
    events = []
    for time, row in enumerate(rows):
        action = "utter_reply" if row["speaker"] == "bot" else "action_listen"
        events += {"event": "action", "name": action}, rasa_event(row, time)
    return {"sender_id": rows[0]["conversation_id"], "events": events}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="a folder of labelled corpora; subfolders are read too")
    parser.add_argument("--peers", type=Path, default=".venv-peers", help="the environment from `make peers`")
    parser.add_argument("--messages", type=int, default=40_000, help="the size of the chat log")
    parser.add_argument("--only", nargs="+", choices=Benchmark.SECTIONS, default=Benchmark.SECTIONS)
    arguments = parser.parse_args()
    if not (arguments.peers / "bin" / "python").exists():
        parser.error(f"{arguments.peers} is not an environment. Run `make peers`.")
    # pip did this for the peers, and an editable install may not have written its bytecode.
    for package in ("anonymizer", "spacy_components"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(arguments.data, arguments.peers, arguments.messages, scratch)
        if len(benchmark.logs["chat"]) < 200:
            parser.error("Under 200 English messages have a 'conversation' and a 'speaker'. Give more data.")
        print(
            "| Measure | Ours | Compared with | Theirs | Times better | Target |\n|---|---|---|---|---|---|"
        )
        for section in arguments.only:
            getattr(benchmark, section)()


if __name__ == "__main__":
    main()
