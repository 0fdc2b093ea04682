"""Looks through a folder: which files can be read, and which of them share conversations."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from anonymizer.batch.spill import Row, SortedRows
from anonymizer.errors import AnonymizerError
from anonymizer.formats.opening import Unreadable, open_source
from anonymizer.formats.source import ReadOptions

#: macOS and Excel leave these beside a file, under its ending but not in its format.
_SHADOW_FILES = ("._", "~$")
_SLACK_FILES = {"users.json", "channels.json"}


@dataclass
class Survey:
    groups: list[list[Path]] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)
    #: The files of a Slack export, which are read as one conversation, and that conversation's id.
    workspaces: dict[Path, str] = field(default_factory=dict)


def survey(folder: Path, options: ReadOptions) -> Survey:
    found = Survey()
    files: list[Path] = []
    conversations = SortedRows()
    for path, workspace in _walk(folder, found.unreadable, None):
        try:
            conversations.extend(_conversations(path, len(files), workspace, options))
        except Unreadable:
            found.unreadable.append(path)
            continue
        except AnonymizerError:
            # Or else it is raised again in its turn, once the files before it are finished.
            if options.skip_bad:
                found.unreadable.append(path)
                continue
        files.append(path)
        if workspace:
            found.workspaces[path] = workspace
    leaders = list(range(len(files)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for _, rows in groupby(conversations, key=itemgetter(0)):
        sharing = {leader(row[1]) for row in rows}
        first = min(sharing)
        for index in sharing:
            leaders[index] = first
    groups: dict[int, list[Path]] = {}
    for index, path in enumerate(files):
        groups.setdefault(leader(index), []).append(path)
    found.groups = list(groups.values())
    return found


def _walk(folder: Path, unreadable: list[Path], workspace: str | None) -> Iterator[tuple[Path, str | None]]:
    names = sorted(os.listdir(folder))
    if _SLACK_FILES.issubset(names):
        # The list of users tells who is who in every channel.
        workspace = hashlib.sha256((folder / "users.json").read_bytes()).hexdigest()
    for path in (folder / name for name in names):
        if path.is_file() and not path.name.startswith(_SHADOW_FILES):
            yield path, workspace if path.suffix == ".json" else None
        elif path.is_dir() and not path.is_symlink() and path.name != ".git":
            yield from _walk(path, unreadable, workspace)
        else:
            unreadable.append(path)


def _conversations(path: Path, index: int, workspace: str | None, options: ReadOptions) -> Iterator[Row]:
    if workspace:
        yield workspace, index, 0
    with open_source(str(path), options) as source:
        if (workspace or not source.names_conversations) and not options.skip_bad:
            return
        previous = None
        for belongs, *_ in source.read():
            if belongs != previous and isinstance(belongs, str):
                previous = belongs
                yield belongs, index, len(belongs)
