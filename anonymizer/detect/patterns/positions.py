"""Points on a map, which place a home as well as its address does."""

from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan
from anonymizer.notation.plain import LETTER, compiled
from anonymizer.records import ADDRESS, Finding

_PAIR = r"(?<![\d.])(-?\d{1,2}\.\d{4,15}(?:°? ?[ns],? ?|°?(?:, ?|%2c))-?\d{1,3}\.\d{4,15})"
_NAMED = (
    r"(?<![a-z])(?:lat|latitude?|lon|lng|long|longitude?)[\"']? ?[:=]? ?[\"']?(-?\d{1,3}\.\d{3,15})(?!\.?\d)"
)
_IN_MINUTES = (
    r"(?<![\d.])(\d{1,3}° ?\d\d?(?:\.\d{1,8})?['′](?: ?\d\d?(?:\.\d{1,6})?(?:\"|''|″|”))?) ?[nsewo]\b"
)
_THREE_WORDS = (
    r"(?:(?<![:/\w])///|\b(?:what3words|w3w)(?:\.com?/|[^.\n]{0,20}? ))"
    rf"({LETTER}{{2,20}}(?:\.{LETTER}{{2,20}}){{2}})(?!\.?\w)"
)


def find_positions(scan: Scan) -> Iterator[Finding]:
    low, patterns = scan.low, list[str]()
    if scan.digit_count > 3 and compiled(r"\.\d{3}").search(low):
        patterns += _PAIR, _NAMED
    if "°" in low:
        patterns.append(_IN_MINUTES)
    if "///" in low or "3w" in low:
        patterns.append(_THREE_WORDS)
    for pattern in patterns:
        yield from (Finding(*match.span(1), ADDRESS) for match in compiled(pattern).finditer(low))
