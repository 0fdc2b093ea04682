"""Remembers which files of a folder are finished, so that a job can resume."""

import json
import os
from pathlib import Path

from anonymizer.errors import AnonymizerError

VERSION = 1


class Journal:
    """Lies beside the output folder. It holds keyed hashes and the names of outputs, nothing of the input."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        home = folder.parent if os.access(folder.parent, os.W_OK) else folder
        self._path = home / f".{folder.name}.resume"
        self._outputs: dict[str, list[str]] = {}
        content = self._path.read_bytes() if self._path.exists() else b""
        # A kill may have cut off the last line.
        self._length = content.rfind(b"\n") + 1
        try:
            for line in content[: self._length].splitlines():
                entry = json.loads(line)
                if entry["version"] != VERSION:
                    raise ValueError
                self._outputs.pop(entry["inputs"], None)
                self._outputs[entry["inputs"]] = entry["outputs"]
        except (ValueError, KeyError, TypeError):
            raise AnonymizerError(
                f"{self._path}: damaged, or from another release. Delete it to start over."
            ) from None
        # A file that a later entry wrote again, perhaps under another key, is that entry's.
        self._writers = {name: inputs for inputs, names in self._outputs.items() for name in names}

    def finished(self, fingerprint: str) -> list[str] | None:
        """The outputs of these inputs, if all of them are still there."""
        names = self._outputs.get(fingerprint)
        if names and all(
            self._writers[name] == fingerprint and (self._folder / name).is_file() for name in names
        ):
            return names
        return None

    def note(self, fingerprint: str, outputs: list[str]) -> None:
        line = json.dumps({"version": VERSION, "inputs": fingerprint, "outputs": outputs}) + "\n"
        with self._path.open("ab") as file:
            file.truncate(self._length)
            self._length += file.write(line.encode())

    def superseded(self, current: set[str]) -> list[str]:
        """Outputs of earlier runs that are still in the folder, and that this run did not account for."""
        return [name for name in self._writers if name not in current and (self._folder / name).is_file()]
