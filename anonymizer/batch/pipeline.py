"""Read, gather by conversation, rewrite, put back in order, write."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from itertools import chain, groupby, islice

from anonymizer.batch import workers
from anonymizer.batch.chunks import NAME_LINE, Chunk, Gatherer, LongConversation, place_of
from anonymizer.batch.spill import SortedRows
from anonymizer.batch.tally import Summary
from anonymizer.batch.work import Job, Outcome, guarded, rewrite_long
from anonymizer.cycles import rare_collections
from anonymizer.formats.shapes import Belongs
from anonymizer.formats.source import Record, Rewritten, Source

_MOST_PRIVATE_KEYS = 10_000
_RECORDS_PER_UPDATE = 5000


class Progress:
    """Hears how a run goes. This one shows nothing."""

    def start(self, weight: int) -> None:
        """The sum of the weights of all inputs."""

    def read(self, records: int) -> None:
        """More records were read."""

    def advance(self, records: int, weight: float) -> None:
        """More records were rewritten."""


@dataclass(repr=False)
class Input:
    open: Callable[[], AbstractContextManager[Source]]
    #: Gets the source, its rewritten records, and its rewritten `path`. Returns what to call it in a report.
    write: Callable[[Source, Iterator[Rewritten], tuple[str, ...]], str]
    path: tuple[str, ...] = ()
    weight: int = 1
    #: Puts every record in this one conversation.
    conversation: str | None = None


@dataclass(repr=False)
class Group:
    """Inputs that share conversations, and so are rewritten together."""

    inputs: Sequence[Input]
    on_done: Callable[[], None] = lambda: None
    sources: list[Source] = field(default_factory=list)
    rows: int = 0
    records: int = 0


@dataclass
class Pipeline:
    job: Job
    workers: int | None = None
    scheduler: str | None = None
    progress: Progress = field(default_factory=Progress)

    @guarded()
    @rare_collections()
    def run(self, groups: Iterable[Group]) -> Summary:
        total = Summary()
        with closing(workers.outcomes(self.job, self._tasks(groups), self.workers, self.scheduler)) as stream:
            for group in stream:
                assert isinstance(group, Group)
                total.add(self._collect(group, stream))
                group.sources.clear()
        return total

    def _tasks(self, groups: Iterable[Group]) -> Iterator[Group | Chunk | LongConversation | None]:
        """For each group: itself, its chunks, and None."""
        for group in groups:
            gatherer = Gatherer(self.job.anonymizer.key)
            for index, file in enumerate(group.inputs):
                with file.open() as source:
                    gatherer.add(index, self._read(source, file, group), file.path)
                gatherer.codecs[index] = source.codec
                group.sources.append(source)
            group.rows = gatherer.rows.count
            yield from chain([group], gatherer.chunks(), [None])

    def _read(self, source: Source, file: Input, group: Group) -> Iterator[Record]:
        for record in source.read():
            if record[0] is not Belongs.ASIDE:
                group.records += 1
                if not group.records % _RECORDS_PER_UPDATE:
                    self.progress.read(_RECORDS_PER_UPDATE)
            yield (file.conversation, *record[1:]) if file.conversation else record

    def _collect(self, group: Group, stream: Iterator[object]) -> Summary:
        summary = Summary(files=len(group.inputs), records=group.records)
        rows, private_keys = SortedRows(), set[str]()
        weight = sum(file.weight for file in group.inputs)
        for outcome in self._outcomes(stream):
            for position, problem in outcome.broken:
                file, line = place_of(position)
                group.sources[file].reject(line, problem)
                summary.records -= 1
            rows.extend(outcome.rows)
            summary.add(outcome.summary)
            private_keys.update(islice(outcome.private_keys, max(_MOST_PRIVATE_KEYS - len(private_keys), 0)))
            self.progress.advance(len(outcome.rows), weight * len(outcome.rows) / group.rows)
        # A column's name is scanned once, with the header, and counted in every chunk.
        summary.hide_fields(private_keys)
        names = _write(group, rows)
        for review in summary.reviews:
            file, line = place_of(review.position)
            review.place = f"{names[file]}, {group.sources[file].unit} {max(line, 1)}".lstrip(", ")
        for source in group.sources:
            summary.notes.add(source.notes)
        group.on_done()
        return summary

    def _outcomes(self, stream: Iterator[object]) -> Iterator[Outcome]:
        for item in iter(stream.__next__, None):
            if isinstance(item, LongConversation):
                yield from rewrite_long(self.job, item)
            elif isinstance(item, Outcome):
                yield item


def _write(group: Group, rows: SortedRows) -> list[str]:
    placed = ((*place_of(position), content) for position, content, _ in rows)
    # Only a lone input can be without rows: in a folder, each has at least its name.
    by_file = groupby(placed, key=lambda row: row[0]) if rows.count else [(0, iter(()))]
    names = []
    for index, its_rows in by_file:
        file = group.inputs[index]
        records = (row[1:] for row in its_rows)
        line, path = next(records) if file.path else (NAME_LINE, ())
        assert line == NAME_LINE
        names.append(file.write(group.sources[index], records, path))
    return names
