"""String and offset work that every stage shares."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex
from anyascii import anyascii

from anonymizer.memo import by_word
from anonymizer.records import Finding, Replacement

_INVISIBLE = regex.compile(r"[\p{Cf}\u034f\ufe00-\ufe0f]")
_DISGUISED = regex.compile(
    r"[\p{Cf}\p{Cs}\u034f\ufe00-\ufe0f\u0300-\u036f\u3099\u309a\u1100-\u11ff"
    r"\xa0\u2000-\u200a\u2010\u2011\u202f\u3000\u24b6-\u24e9\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc"
    r"\uff01-\uff9f\U0001d400-\U0001d7ff]"
)
_CLUSTER = regex.compile(r"(?s)[\u1100-\u11ff]+|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*")


class Unmasked:
    """Text without its disguises (zero-width, full-width, decomposed), and the way back to its offsets."""

    __slots__ = ("_ends", "_starts", "text")

    def __init__(self, original: str) -> None:
        self.text = original
        self._starts: list[int] = []
        self._ends: list[int] = []
        if original.isascii() or not _DISGUISED.search(original):
            return
        pieces = []
        for match in _CLUSTER.finditer(original):
            piece = _plain(match[0])
            pieces.append(piece)
            self._starts += [match.start()] * len(piece)
            self._ends += [match.end()] * len(piece)
        self.text = "".join(pieces)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return (self._starts[start], self._ends[end - 1]) if self._starts else (start, end)

    def plain_span(self, start: int, end: int) -> tuple[int, int]:
        if not self._starts:
            return start, min(end, len(self.text))
        return bisect_right(self._ends, start), bisect_left(self._starts, end)


@lru_cache(maxsize=8192)
def _plain(cluster: str) -> str:
    if not _DISGUISED.search(cluster):
        return cluster
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", cluster)).replace("\u2010", "-")
    return regex.sub(r"\p{Cs}", "\ufffd", plain)


@by_word
def fold(word: str) -> str:
    """What spellings of one name share: no case, accents, script or punctuation. Søren gives soren."""
    if not word.isascii():
        word = anyascii(unicodedata.normalize("NFKC", word))
    word = word.lower()
    return word if word.isalnum() else "".join(filter(str.isalnum, word))


def match_case(replacement: str, model: str) -> str:
    """Write `replacement` in upper or lower case if `model` is."""
    if model.islower():
        return replacement.lower()
    if model.isupper() and len(model) > 1:
        return replacement.upper()
    return replacement


def merge_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    """Sort findings and join those that overlap, so no fragment is left. The longest gives the label."""
    merged: list[Finding] = []
    for finding in sorted(findings, key=lambda each: (each.start, -each.end, -each.score)):
        if not merged or finding.start >= merged[-1].end:
            merged.append(finding)
            continue
        last = merged[-1]
        longest = finding if finding.end - finding.start > last.end - last.start else last
        merged[-1] = Finding(last.start, max(last.end, finding.end), longest.label, longest.score)
    return merged


def splice(text: str, replacements: Sequence[Replacement]) -> str:
    """Apply sorted replacements that do not overlap."""
    pieces, position = list[str](), 0
    for replacement in replacements:
        pieces += text[position : replacement.start], replacement.surrogate
        position = replacement.end
    return "".join(pieces) + text[position:]


def moved_span(start: int, end: int, replacements: Sequence[Replacement]) -> tuple[int, int]:
    """Where a span of the input stands after `splice`; it grows to hold any surrogate that it cuts."""
    new_start, new_end, shift = start, end, 0
    for replacement in replacements:
        if replacement.start >= end:
            break
        surrogate_start = replacement.start + shift
        shift += len(replacement.surrogate) - (replacement.end - replacement.start)
        if replacement.end <= start:
            new_start = start + shift
        elif replacement.start < start:
            new_start = surrogate_start
        new_end = max(end, replacement.end) + shift
    return new_start, new_end


def outside(findings: list[Finding], areas: Sequence[Finding]) -> list[Finding]:
    """The findings that do not lie wholly within one of `areas`."""
    if not areas:
        return findings
    merged = merge_overlaps(areas)
    starts = [area.start for area in merged]
    return [f for f in findings if (at := bisect_right(starts, f.start)) == 0 or merged[at - 1].end < f.end]
