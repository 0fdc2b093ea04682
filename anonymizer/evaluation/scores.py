"""Scores any anonymizer's findings against labelled messages."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from anonymizer.engine import Anonymizer
from anonymizer.evaluation.labelled import Labelled, conversations
from anonymizer.evaluation.leaks import Tally
from anonymizer.records import LABELS, PERSON, Finding, Message, Transcript

#: Takes conversations, and returns what it replaces in each message of each.
Finder = Callable[[list[Transcript]], Sequence[Sequence[Sequence[Any]]]]
_BATCH = 500


def findings_of(anonymizer: Anonymizer) -> Finder:
    return lambda transcripts: [
        [r.replacements for r in each] for each in anonymizer.anonymize_many(transcripts)
    ]


def score(messages: list[Labelled], find: Finder, labels: Sequence[str] = LABELS) -> dict[str, Any]:
    """Figures for names overall, for names by language, and for each of `labels` that the messages use."""
    used = {span.label for message in messages for span in message.spans}
    by_label = {label: Tally(label) for label in labels if label in used or label == PERSON}
    by_language: dict[str, Tally] = defaultdict(Tally)
    groups, with_data, clean = conversations(messages), 0, 0
    for start in range(0, len(groups), _BATCH):
        batch = groups[start : start + _BATCH]
        transcripts = [Transcript([Message(each.text, each.speaker) for each in group]) for group in batch]
        for group, found in zip(batch, find(transcripts), strict=True):
            leaked = 0
            for message, replaced in zip(group, found, strict=True):
                spans = [Finding(each.start, each.end, each.label) for each in replaced]
                leaked += sum(tally.add(message.text, message.spans, spans) for tally in by_label.values())
                by_language[message.language].add(message.text, message.spans, spans)
            if any(span.label in by_label for message in group for span in message.spans):
                with_data, clean = with_data + 1, clean + (not leaked)
    return {
        "messages": len(messages),
        **_figures(by_label[PERSON]),
        "clean_conversations": clean / with_data if with_data else None,
        "labels": {label: _figures(tally) for label, tally in by_label.items()},
        "languages": {language: _figures(tally) for language, tally in sorted(by_language.items())},
    }


def _figures(tally: Tally) -> dict[str, Any]:
    return {"words": tally.words, "leak_rate": tally.leak_rate, "false_alarms": tally.false_alarms_per_1000}
