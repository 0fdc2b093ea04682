"""Measures what a log loses, as training data, when it is anonymized. Nothing is written to disk."""

import dataclasses
import math
import statistics
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from anonymizer.engine import Anonymizer
from anonymizer.errors import AnonymizerError
from anonymizer.models.language import WORD, chat_words
from anonymizer.records import PERSON, Result, Transcript
from anonymizer.training.language import Recipe, new_task
from anonymizer.training.language.corpus import Corpus, Document, as_documents, split
from anonymizer.training.language.task import LanguageTask, perplexity
from anonymizer.training.loop import fit

REPORT_VERSION = 1
_NAME = "name"
_CONVERSATIONS_AT_ONCE = 500


class _Silent(LanguageTask):
    def sample(self) -> str:
        """None: a sample from the original would put chat text in the log."""
        return ""


def measure(
    transcripts: Sequence[Transcript], anonymizer: Anonymizer, recipe: Recipe, seeds: int
) -> dict[str, Any]:
    """Train on each version of the log, and score every model on the same original conversations."""
    versions, marks = _versions(transcripts, anonymizer)
    train, valid, test = split(range(len(marks)), recipe.held_out)
    original = versions["original"]
    tested = [original[index] for index in test]
    words = [word for document in tested for word in document]
    at_name = np.array([mark == _NAME for index in test for mark in marks[index]])
    if not at_name.any():
        raise AnonymizerError(
            "The held-out conversations name nobody, so there is nothing to compare. Give a longer log."
        )
    trained_on = {word for index in train for word in original[index]}
    places = {
        "overall": np.ones_like(at_name),
        "names": at_name,
        "new_names": at_name & np.array([word not in trained_on for word in words]),
        "other_words": ~at_name,
    }
    all_words = {word for document in original for word in document}

    runs: dict[str, list[np.ndarray]] = {version: [] for version in versions}
    for seed in range(recipe.schedule.seed, recipe.schedule.seed + seeds):
        seeded = dataclasses.replace(recipe, schedule=dataclasses.replace(recipe.schedule, seed=seed))
        for version, documents in versions.items():
            print(f"{version}, seed {seed}", file=sys.stderr, flush=True)
            corpus = Corpus([documents[index] for index in train], [documents[index] for index in valid], [])
            task = new_task(seeded, corpus, kind=_Silent)
            fit(task, seeded.schedule)
            runs[version].append(open_losses(task, tested, all_words))
    return {
        "version": REPORT_VERSION,
        "recipe": dataclasses.asdict(recipe),
        "seeds": seeds,
        "conversations": {"train": len(train), "valid": len(valid), "test": len(test)},
        "test_words": {place: int(mask.sum()) for place, mask in places.items()},
        "perplexity": {
            version: {place: _summary(losses, mask) for place, mask in places.items()}
            for version, losses in runs.items()
        },
    }


def open_losses(task: LanguageTask, documents: list[Document], all_words: set[str]) -> np.ndarray:
    """Nats per word, comparable between vocabularies: <unk>'s share is spread over the words it stands for.

    Without that, a model would gain by knowing fewer words.
    """
    unknown = np.array([word not in task.numbers for document in documents for word in document])
    return task.losses(documents) + unknown * math.log(max(1, len(all_words - task.numbers.keys())))


def _versions(
    transcripts: Sequence[Transcript], anonymizer: Anonymizer
) -> tuple[dict[str, list[Document]], list[Document]]:
    """Each version's documents, and the original's with a mark in place of every word."""
    versions = {
        "original": _documents([[chat_words(m.text) for m in t.messages if m.turn] for t in transcripts])
    }
    for mode in ("surrogate", "placeholder"):
        engine = Anonymizer(anonymizer.key, dataclasses.replace(anonymizer.settings, mode=mode))
        starts = range(0, len(transcripts), _CONVERSATIONS_AT_ONCE)
        results = [
            r for n in starts for r in engine.anonymize_many(transcripts[n : n + _CONVERSATIONS_AT_ONCE])
        ]
        turns = [
            [
                (message.text, result)
                for message, result in zip(transcript.messages, own, strict=True)
                if message.turn
            ]
            for transcript, own in zip(transcripts, results, strict=True)
        ]
        versions[mode] = _documents([[chat_words(result.text) for _, result in each] for each in turns])
    return versions, _documents([[_marks(text, result) for text, result in each] for each in turns])


def _documents(conversations: list[list[list[str]]]) -> list[Document]:
    return [document for turns in conversations for document in as_documents(turns)]


def _marks(text: str, result: Result) -> list[str]:
    names = [each for each in result.replacements if each.label == PERSON]
    return [
        _NAME if any(each.start < word.end() and word.start() < each.end for each in names) else ""
        for word in WORD.finditer(text)
    ]


def _summary(runs: list[np.ndarray], mask: np.ndarray) -> dict[str, Any] | None:
    if not mask.any():
        return None
    each = [perplexity(float(losses[mask].mean())) for losses in runs]
    return {
        "mean": statistics.fmean(each),
        "sd": statistics.stdev(each) if len(each) > 1 else None,
        "seeds": each,
    }
