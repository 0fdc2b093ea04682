"""Whether a known name that is a word too is used as a name where it stands."""

from typing import NamedTuple

import regex

from anonymizer.detect.scanner import Scan
from anonymizer.models.words import Span
from anonymizer.notation.months import whole_names
from anonymizer.notation.plain import compiled, plain

#: The chance that the tagger must give a known name that is also an everyday word ("will"), or is
#: frequent enough that it might be one ("grace").
EVERYDAY, FREQUENT = 0.06, 0.006
_MID_SENTENCE = regex.compile(r"(?r)[\p{Ll},] $")
_FILE_OR_HANDLE = regex.compile(r"[_@]|[\w-]*\.[a-z]{3,4}\b(?! [a-z])")
_BEFORE_MONTH = r"(?:\d(?:st|nd|rd|th|\.)?(?: of| de)?|\b(?:in|since|until|last|next)) $"
_AFTER_MONTH = r" (?:the )?(?:[0-3]?\d(?:st|nd|rd|th)?|20\d\d)\b"


class Match(NamedTuple):
    #: The known word that this one is a form of, as it was written.
    source: str
    #: exact, form (inflected, misspelt, a nickname), joined (myPriya) or glued (mypriya).
    kind: str
    #: The chance that it needs from the tagger, unless something else shows it to be a name.
    needs: float


def stand_together(text: str, one: Span, other: Span) -> bool:
    start = min(one[1], other[1])
    return text[start : min(max(one[0], other[0]), start + 2)] in (" ", ".", "_", "-", "+", "/")


def is_used_as_name(scan: Scan, index: int, match: Match) -> bool:
    text, (start, end) = scan.view.text, scan.spans()[index]
    if not scan.prose:
        return match.needs < EVERYDAY or (text == match.source and text.istitle())
    if scan.chances is not None and scan.chances[index, 0] >= match.needs:
        return True
    is_marked = (
        (text[start:end].istitle() and _MID_SENTENCE.search(text, max(start - 2, 0), start))
        or (text[start:end] == match.source and len(scan.words) == 1)
        or text[start - 1 : start] in ("_", "@")
        or _FILE_OR_HANDLE.match(text, end, end + 40)
    )
    is_plausible = match.kind == "exact" or match.needs < EVERYDAY
    return bool(is_plausible and is_marked) and not _is_month_of_date(text, start, end)


def _is_month_of_date(text: str, start: int, end: int) -> bool:
    """April's appointment on April 15 keeps its date, which would otherwise show her real name."""
    before = compiled(_BEFORE_MONTH).search(text, max(start - 10, 0), start)
    return bool(before or compiled(_AFTER_MONTH).match(text, end)) and plain(text[start:end]) in whole_names()
