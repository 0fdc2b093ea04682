"""What a worker does with a chunk. The same code runs here, in a process, and on a cluster."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from anonymizer.batch.chunks import NAME_LINE, Chunk, LongConversation, place_of
from anonymizer.batch.review import most_doubtful, review_of
from anonymizer.batch.spill import Row
from anonymizer.batch.tally import Summary
from anonymizer.cycles import rare_collections
from anonymizer.errors import AnonymizerError
from anonymizer.faults import describe
from anonymizer.formats.filenames import FileNames
from anonymizer.formats.rules import BrokenRecord
from anonymizer.formats.shapes import Overrides
from anonymizer.formats.source import Codec
from anonymizer.formats.walker import Walker
from anonymizer.records import PERSON, Transcript

if TYPE_CHECKING:
    from anonymizer.engine import Anonymizer

_FILE_NAMES = FileNames()


@dataclass(repr=False)
class Job:
    anonymizer: "Anonymizer"
    overrides: Overrides = ()
    for_report: bool = False
    #: Lets a worker keep the models and caches of the first copy that it receives.
    token: str = field(default_factory=secrets.token_hex)


@dataclass(repr=False)
class Outcome:
    #: (position, content, size)
    rows: list[Row] = field(default_factory=list)
    broken: list[tuple[int, str]] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)
    private_keys: set[str] = field(default_factory=set)


class _Walked:
    """One conversation's records, between walking and writing."""

    def __init__(self, job: Job, name: str | None, rows: list[Row], codecs: dict[int, Codec]) -> None:
        self.name = name
        self.walker = walker = Walker(job.anonymizer.key, job.overrides)
        self.records: list[tuple[Row, Codec, Any, Any]] = []
        self.broken: list[tuple[int, str]] = []
        for row in rows:
            file, line = place_of(row[1])
            codec = _FILE_NAMES if line == NAME_LINE else codecs[file]
            try:
                value, rule = codec.decode(row[2])
                self.records.append((row, codec, value, walker.walk(value, rule)))
            except BrokenRecord as error:
                self.broken.append((row[1], str(error)))

    def write(self, outcome: Outcome, job: Job) -> None:
        sheet, summary = self.walker.sheet, outcome.summary
        for (_, position, content, size), codec, value, node in self.records:
            new = node.render(sheet) if node else value
            outcome.rows.append((position, codec.encode(content, value, new, summary.notes), size))
        outcome.broken += self.broken
        outcome.private_keys |= sheet.private_keys
        for (label, name), count in sheet.counts.items():
            summary.counts[label, str(name)] += count
        if sheet.unreadable:
            summary.notes.left_out["inline images and other bytes"] += sheet.unreadable
        if job.for_report and self.records and not self.broken:
            review = review_of(sheet, sheet.pseudonyms.get(self.name or "", ""), self.records[0][0][1])
            summary.reviews += [review] if review else []


@contextmanager
def guarded() -> Iterator[None]:
    """No error may carry text to a log."""
    try:
        yield
    except (AnonymizerError, OSError):
        raise
    except Exception as error:
        raise AnonymizerError(f"Stopped by a fault, leaving no partial output: {describe(error)}") from None


def _walk(job: Job, chunk: Chunk) -> list[_Walked]:
    return [_Walked(job, name, rows, chunk.codecs) for name, rows in chunk.conversations]


def _finish(job: Job, walked: list[_Walked], results: list[Any]) -> Outcome:
    outcome = Outcome()
    for conversation, its_results in zip(walked, results, strict=True):
        conversation.walker.sheet.receive(its_results)
        conversation.write(outcome, job)
    outcome.summary.hide_fields(outcome.private_keys)
    if job.for_report:
        outcome.summary.reviews = most_doubtful(outcome.summary.reviews)
        _count_origins(job, walked, outcome.summary)
    return outcome


def _count_origins(job: Job, walked: list[_Walked], summary: Summary) -> None:
    pairs: list[tuple[str, str]] = []
    for sheet in (conversation.walker.sheet for conversation in walked):
        pairs += {
            message.text[each.start : each.end]: each.surrogate
            for message, result in zip(sheet.messages, sheet.results, strict=True)
            for each in result.replacements
            if each.label == PERSON
        }.items()
    origins = [summary.origins_before, summary.origins_after]
    if job.anonymizer.settings.mode_of(PERSON) != "surrogate":
        origins.pop()
    for counts, names in zip(origins, zip(*pairs, strict=True), strict=False):
        readable = [name for name in names if any(map(str.isalpha, name))]
        for guess in job.anonymizer.origin_model.predict(readable, top=1):
            counts.update(list(guess))


def rewrite_chunk(job: Job, chunk: Chunk) -> Outcome:
    with guarded():
        walked = _walk(job, chunk)
        transcripts = [Transcript(each.walker.sheet.messages, each.name) for each in walked]
        outcome = _finish(job, walked, job.anonymizer.anonymize_many(transcripts))
    outcome.summary.conversations = len(walked)
    return outcome


def rewrite_long(job: Job, long: LongConversation) -> Iterator[Outcome]:
    """Every window is learnt from before any is rewritten, so the last turn still protects the first."""
    from anonymizer.conversation import Conversation

    conversation = Conversation(job.anonymizer, long.id or "")
    for window in long.windows():
        conversation.learn(_walk(job, window)[0].walker.sheet.messages)
    for index, window in enumerate(long.windows()):
        walked = _walk(job, window)
        outcome = _finish(job, walked, [conversation.rewrite(walked[0].walker.sheet.messages)])
        outcome.summary.conversations = int(index == 0)
        yield outcome


_jobs: dict[str, Job] = {}


@rare_collections()
def rewrite_in_worker(job: Job, chunk: Chunk) -> Outcome:
    if job.token not in _jobs:
        _jobs.clear()
    return rewrite_chunk(_jobs.setdefault(job.token, job), chunk)
