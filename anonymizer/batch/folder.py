"""A folder of logs, rewritten to a folder of the same layout under anonymized names."""

from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from itertools import count
from pathlib import Path, PurePosixPath

from anonymizer.batch.chunks import NAME_LINE, Chunk, position_of
from anonymizer.batch.journal import Journal
from anonymizer.batch.output import open_output
from anonymizer.batch.pipeline import Group, Input, Pipeline
from anonymizer.batch.survey import survey
from anonymizer.batch.tally import Summary
from anonymizer.batch.work import rewrite_chunk
from anonymizer.formats.filenames import split_ending
from anonymizer.formats.opening import open_source
from anonymizer.formats.source import ReadOptions, Rewritten, Source

_Parts = tuple[str, ...]
_MOST_NAMED = 20


class Folder:
    def __init__(self, source: Path, target: Path, options: ReadOptions, pipeline: Pipeline) -> None:
        self._source, self._target, self._options, self._pipeline = source, target, options, pipeline
        self._journal = Journal(target)
        anonymizer = pipeline.job.anonymizer
        self._key = anonymizer.key.derive(
            version("chat-anonymizer"), repr(vars(anonymizer.settings)), repr(options)
        )
        self._renamed: dict[_Parts, _Parts] = {(): ()}
        self._taken: set[str] = set()

    def run(self) -> Summary:
        found = survey(self._source, self._options)
        groups, resumed = [], 0
        for paths in found.groups:
            fingerprint = self._fingerprint(paths)
            if outputs := self._journal.finished(fingerprint):
                resumed += len(paths)
                for path, output in zip(paths, outputs, strict=True):
                    self._remember(path.relative_to(self._source).parts, PurePosixPath(output).parts)
                continue
            written: list[str] = []
            inputs = [self._input(path, found.workspaces.get(path), written) for path in paths]
            groups.append(Group(inputs, partial(self._journal.note, fingerprint, written)))
        self._target.mkdir(exist_ok=True)
        self._pipeline.progress.start(sum(file.weight for group in groups for file in group.inputs))
        summary = self._pipeline.run(groups)
        summary.files += resumed
        summary.resumed = resumed
        summary.superseded = len(self._journal.superseded(self._taken))
        if found.unreadable:
            summary.notes.left_out["files"] += len(found.unreadable)
            summary.unread = self._safe_names(found.unreadable[:_MOST_NAMED])
        return summary

    def _fingerprint(self, paths: list[Path]) -> str:
        states = [
            (path.relative_to(self._source).as_posix(), path.stat().st_size, path.stat().st_mtime_ns)
            for path in paths
        ]
        return self._key.digest(states).hex()

    def _input(self, path: Path, conversation: str | None, written: list[str]) -> Input:
        parts = path.relative_to(self._source).parts

        def write(source: Source, records: Iterator[Rewritten], proposed: _Parts) -> str:
            name = "/".join(self._name(parts, proposed))
            (self._target / name).parent.mkdir(parents=True, exist_ok=True)
            with open_output(self._target / name) as output:
                source.write(records, output)
            written.append(name)
            return name

        return Input(
            partial(open_source, str(path), self._options), write, parts, path.stat().st_size, conversation
        )

    def _name(self, old: _Parts, proposed: _Parts) -> _Parts:
        """A folder keeps the name that its first file gave it, and no two paths get one name."""
        new: _Parts = ()
        for depth, part in enumerate(proposed, 1):
            if old[:depth] in self._renamed:
                new = self._renamed[old[:depth]]
                continue
            stem, ending = split_ending(part) if depth == len(old) else (part, "")
            names = ((*new, f"{stem}-{number}{ending}" if number > 1 else part) for number in count(1))
            new = next(name for name in names if "/".join(name) not in self._taken)
        self._remember(old, new)
        return new

    def _remember(self, old: _Parts, new: _Parts) -> None:
        for depth in range(1, len(old) + 1):
            self._renamed[old[:depth]] = new[:depth]
            self._taken.add("/".join(new[:depth]))

    def _safe_names(self, paths: list[Path]) -> list[str]:
        """The names of files that were left out, which may hold names too."""
        rows = [
            ("", position_of(index, NAME_LINE), ((path.name,), None), 0) for index, path in enumerate(paths)
        ]
        return [parts[0] for _, parts, _ in rewrite_chunk(self._pipeline.job, Chunk([(None, rows)], {})).rows]
