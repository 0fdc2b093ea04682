"""Names spelled out letter by letter."""

import re
from collections.abc import Iterator

_LETTER = r"[^\W\d_]"
_SPELLED = re.compile(rf"(?<![\w'’]){_LETTER}( ?[-–.,/] ?| ){_LETTER}(?:\1{_LETTER}(?![\w'’])){{1,40}}")
ASKS_SPELLING = re.compile(r"(?i)spel[lt]|buchstab|épel|epel|deletr|soletr|по буквам|\bname|surname")


def spelled_runs(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and letters of each run such as S-Z-C-Z."""
    for match in _SPELLED.finditer(text):
        yield match.start(), match.end(), match[0].replace(match[1], "")


def separator_of(mention: str) -> str | None:
    """What stands between the letters, if the whole mention is spelled out."""
    match = _SPELLED.fullmatch(mention)
    return match[1] if match else None
