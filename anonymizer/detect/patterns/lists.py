"""The rest of a list of codes. Only its first items stand near enough to the cue."""

from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan, is_quantity
from anonymizer.notation.plain import compiled
from anonymizer.records import ID, PASSWORD, PHONE, Finding

_NEXT = r"[\s,;]{1,4}(?:(?:and|or|&|y|e|et|und|en|и) )?(?:\d\d?[.)] |[-*•] )?"
_LENGTHS = range(5, 41)


def find_listed(scan: Scan) -> Iterator[Finding]:
    until = 0
    for start, end, label, _ in sorted(scan.findings):
        if label not in (ID, PASSWORD, PHONE) or end - start not in _LENGTHS or start < until:
            continue
        shape = _shape(scan.text[start:end])
        while gap := compiled(_NEXT).match(scan.low, end):
            start, end = gap.end(), gap.end() + len(shape)
            item = scan.text[start:end]
            if _shape(item) != shape or compiled(r"\w|[.:/-]\d").match(scan.low, end):
                break
            if not compiled(r"\d").search(item) or is_quantity(scan.low, start, end):
                break
            until = end
            if "\0" not in scan.low[start:end]:
                yield Finding(start, end, label)


def _shape(code: str) -> str:
    return compiled(r"[^\W_]").sub("x", code)
