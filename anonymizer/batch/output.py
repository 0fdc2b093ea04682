"""Output that appears whole or not at all."""

import gzip
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any


@contextmanager
def open_output(name: str | Path) -> Iterator[Any]:
    """A binary stream to a file, packed if its name ends in .gz; "-" is standard output."""
    if name == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(name)
    is_device = path.exists() and not path.is_file()
    with path.open("wb") if is_device else _whole_file(path.resolve()) as file:
        if path.suffix.lower() != ".gz":
            yield file
        else:
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                yield packed


@contextmanager
def _whole_file(path: Path) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{secrets.token_hex(8)}.partial")
    nameless = _open_nameless(path.parent)
    try:
        with draft.open("xb") if nameless is None else os.fdopen(nameless, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless is not None:
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    """On Linux a file can get its name last, so that not even a kill leaves a draft behind."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None
