"""Dates of birth. Any other date stays."""

from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan, is_quantity
from anonymizer.detect.vocabulary import FUNCTION_WORDS
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.notation.dates import find_dates
from anonymizer.notation.plain import compiled, plain, spaced, word_set
from anonymizer.records import DATE_OF_BIRTH, Finding

# A date after these is that of an event.
_EVENTS = word_set(
    """party parties card cards dinner lunch cake gift present
    celebration certificate appointment table booking due plan control boda bodas mariage casamento
    ordered bought paid booked delivered arrived charged"""
)
_NEAR, _LONG_AGO = 25, 2020
_BORN = r"(?<![\w.])(?:b|f|ur|nar|synt|род|нар|д\.н|szul|szul\. ?\w+)[.:] ?"
# A date long past, as one item of a list that has a few words before it.
_AMONG_DETAILS = (
    r"(?:\A|[:,;] |\n)(?:[^\s\d,;:]{1,30} ){1,3}[^\s\d,;:]{2,30}(?:[,;] ?| ?\n| - )"
    r"([0-3]?\d([./-])[0-3]?\d\2(?:19\d|200)\d)(?=[,;\n]| - |\.?\s?\Z)"
)


def find_birth_dates(scan: Scan) -> Iterator[Finding]:
    for date in find_dates(scan.low):
        span = date.match.span()
        is_expiry = date.day is None and scan.before(r"\bexp\w*[.:]? ?\Z", span[0], 12)
        if not is_expiry and _is_of_birth(scan, *span) and (date.year or not is_quantity(scan.low, *span)):
            yield Finding(*span, DATE_OF_BIRTH)
    if DATE_OF_BIRTH in scan.asked and (
        year := compiled(r"\W*(?:in )?((?:19|20)\d\d)\W*").fullmatch(scan.low)
    ):
        yield Finding(*year.span(1), DATE_OF_BIRTH)


def find_among_details(scan: Scan) -> Iterator[Finding]:
    """People who identify themselves list their name and birth date, and announce neither."""
    for match in compiled(_AMONG_DETAILS).finditer(scan.low):
        words = spaced(scan.low[match.start() : match.start(1)]).split()
        if any(shipped_lexicon().stats(word).given >= 0.5 and word not in FUNCTION_WORDS for word in words):
            yield Finding(*match.span(1), DATE_OF_BIRTH)


def find_abbreviated(scan: Scan) -> Iterator[Finding]:
    """After "born" cut to a letter or two, which without the full stop are too common to be cues."""
    if compiled(_BORN + r"[0-3]?\d").search(scan.low):
        for date in find_dates(scan.low):
            if date.year and date.year < _LONG_AGO and scan.before(_BORN + r"\Z", date.match.start(), 14):
                yield Finding(*date.match.span(), DATE_OF_BIRTH)


def _is_of_birth(scan: Scan, start: int, end: int) -> bool:
    cue = next((cue for cue in scan.cues_before(start) if cue.kind == DATE_OF_BIRTH), None)
    if cue and start - cue.end < 60 and scan.is_announced(start, end, (DATE_OF_BIRTH,)):
        gap = plain(scan.text[cue.end : start])
        has_other_date = compiled(r"\d{4}|\d[./-]\d").search(gap) and len(spaced(gap).split()[-1]) > 3
        return _EVENTS.isdisjoint(spaced(gap).split()) and not (
            has_other_date or compiled(r"\d{4}.{8}").search(gap)
        )
    # Many languages put the verb last: "am 3. Mai 1990 geboren".
    following = (cue for cue in scan.cues_before(end + 20) if cue.end > end and cue.kind == DATE_OF_BIRTH)
    if any(
        not compiled(r"[.,;(。]|\b(?:for|and|add)\b").search(scan.low, end, cue.start) for cue in following
    ):
        return True
    # In an answer that gives an address too, 12/4 may be a flat and 110031 a postcode.
    is_vague = compiled(r"\d\d?/\d\d?|\d{6}").fullmatch(scan.low, start, end)
    if is_vague and any(start - cue.end < _NEAR for cue in scan.cues_before(start)):
        return False
    return DATE_OF_BIRTH in scan.asked and _EVENTS.isdisjoint(
        spaced(scan.low[max(0, start - 30) : start]).split()
    )
