"""Parses JSON, and writes changes into the original text so that all else stays byte for byte."""

import json
import re
from collections.abc import Container, Iterable
from itertools import accumulate
from typing import Any

from anonymizer.formats.rules import BrokenRecord
from anonymizer.records import Replacement
from anonymizer.text import splice

MAX_DEPTH = 100
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep. Flatten it."

_BETWEEN = re.compile(r"[\s,:\ufeff]*")
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def with_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A dict that loses no repeated key: a repeat is followed by a NUL and its position."""
    content: dict[str, Any] = {}
    for name, value in pairs:
        content[f"{name}\0{_letters(len(content))}" if name in content else name] = value
    return content


def _letters(number: int) -> str:
    # Punctuation, so that a repeat is read by the same rule as the first.
    return f"{number:b}".replace("0", ".").replace("1", ",")


def bare_key(name: str) -> str:
    """A key without the mark of `with_repeats`."""
    return name.partition("\0")[0]


def unused(name: str, taken: Container[str]) -> str:
    """`name`, numbered if it is taken."""
    number, candidate = 1, name
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    return content if len(content) == len(pairs) else with_repeats(pairs)


def _integer(digits: str) -> int | float:
    # Python refuses very long integers; their text is kept in any case.
    return int(digits) if len(digits) < 100 else float(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, strict=False)
_scan = _DECODER.scan_once  # type: ignore[attr-defined]
_plain = json.JSONEncoder(ensure_ascii=False).encode
_ascii = json.JSONEncoder().encode


def parse(text: str) -> Any:
    """Raises `json.JSONDecodeError`, or `BrokenRecord` past the limit of nesting."""
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise BrokenRecord(TOO_DEEP) from None
    if len(text) > 2 * MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
        brackets = re.findall(r"[][{}]", _STRING.sub("", text))
        if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0) > MAX_DEPTH:
            raise BrokenRecord(TOO_DEEP)
    return value


def parse_at(text: str, start: int) -> tuple[Any, int] | None:
    """The value that begins at `start` and its end, if there is one."""
    try:
        return _scan(text, start)
    except (ValueError, StopIteration, RecursionError):
        return None


def edits(text: str, old: Any, new: Any, start: int = 0) -> list[Replacement]:
    """What turns `text`, in which `old` was parsed from `start`, into a text of `new`."""
    found: list[Replacement] = []
    _compare(text, old, new, start, found)
    return found


def patched(text: str, old: Any, new: Any) -> str:
    """The text of `new`, which differs from that of `old` only where the values do."""
    if type(old) is dict and len(text) < 4096 and (quick := _with_strings_swapped(text, old, new)):
        return quick
    return splice(text, edits(text, old, new))


def _with_strings_swapped(text: str, old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """The usual case: with no escapes, a string that is written once can only be the value in question."""
    for name, was in old.items():
        now = new.get(name, old)
        if now is not was:
            if type(was) is not str or type(now) is not str or "\\" in text:
                return None
            before, _, after = text.partition(written := f'"{was}"')
            if text.find(written, len(before) + 1) >= 0:
                return None
            text = before + _plain(now) + after
    return text


def _compare(text: str, old: Any, new: Any, position: int, found: list[Replacement]) -> int:
    start = _BETWEEN.match(text, position).end()  # type: ignore[union-attr]
    if old is new:
        return _scan(text, start)[1]
    kind = type(old)
    if kind is type(new) and (kind is dict or kind is list) and len(old) == len(new):
        position = start + 1
        if kind is dict:
            for (old_key, old_item), (new_key, new_item) in zip(old.items(), new.items(), strict=True):
                position = _compare(
                    text, old_key, old_key if old_key == new_key else bare_key(new_key), position, found
                )
                position = _compare(text, old_item, new_item, position, found)
        else:
            for old_item, new_item in zip(old, new, strict=True):
                position = _compare(text, old_item, new_item, position, found)
        return _BETWEEN.match(text, position).end() + 1  # type: ignore[union-attr]
    end = _scan(text, start)[1]
    if old != new and (old == old or new == new):
        written = _plain(new)
        if not written.isascii():
            was_escaped = "\\u" in text[start:end] and text[start:end].isascii()
            if was_escaped or _HALF_CHARACTER.search(written):
                written = _ascii(new)
        found.append(Replacement(start, end, "", written, 1.0))
    return end


def parse_line(line: str) -> Any:
    """Like `parse`, but a blank line is None, and a mark left by joining two files is passed over."""
    is_shallow = len(line) <= 2 * MAX_DEPTH or line.count("[") + line.count("{") <= MAX_DEPTH
    if is_shallow and (parsed := parse_at(line, 0)) and not line[parsed[1] :].strip():
        return parsed[0]
    content = line.lstrip("\ufeff")
    return parse(content) if content.strip("\x1a \t\r\n") else None


def complaint(error: json.JSONDecodeError) -> str:
    cause = re.sub(r"( starting)? at$", "", error.msg)
    return f"not valid JSON ({cause[0].lower()}{cause[1:]} at column {error.colno}). Mend it."
