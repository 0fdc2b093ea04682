"""Postal addresses: the street, its flat and its postcode. The city and the country stay."""

import re
from collections.abc import Iterator
from itertools import takewhile

from anonymizer.detect.patterns.east_asian import EAST_ASIAN, EAST_ASIAN_SIGN
from anonymizer.detect.patterns.postcodes import postcode_after, precedes_lettered_postcode
from anonymizer.detect.patterns.scan import Scan, is_common_word, is_quantity
from anonymizer.detect.patterns.streets import (
    SUFFIXES,
    UNIT,
    UNITS_AFTER,
    WORD,
    Span,
    can_be_name,
    find_streets,
    unnumbered_streets,
)
from anonymizer.detect.vocabulary import (
    COPULAS,
    DELIVERY,
    GAP_WORDS,
    HOME,
    IMPERSONAL,
    LIVED_AT,
    PLACED,
)
from anonymizer.notation import street_words as words
from anonymizer.notation.dates import find_dates
from anonymizer.notation.plain import LETTER, UNSPACED, any_of, compiled, plain
from anonymizer.records import ADDRESS, ID, Finding

_UNIT_BEFORE = (
    rf"(?:{UNIT}(?:\.\d\d?)?,?\s(?:{WORD} {WORD}, )?|\b(?:h\.? ?|house |plot |door |gali )no[.:]? ?"
    rf"|(?<![\w:.,$£€])\d{{1,3}}[a-h]? the {WORD},\s|\b(?:block|flat|unit|apt) [a-h],\s"
    rf"|\b{any_of(words.UNIT_WORDS)} )\Z"
)
_BUILDING_BEFORE = (
    rf"(?<![\w'-])(?<!my )(?<!our )(?P<name>{WORD})"
    r" (?:cottage|house|farm|lodge|hall|court|barn|mansions),\s\Z"
)
# "Rose Cottage, Mill Lane"
_SECOND_LINE = (
    rf", (?:{WORD} ){{1,2}}{any_of(words.SUFFIXES | words.ENDINGS['hi_IN'])}(?!{LETTER})| building\b"
)
# Stairs and doors that no word announces, or that have a letter: "5 A 12", "123-II", "bloco B".
_DOOR = r"(?:[a-h]|i{1,3}|hs|\d{1,3}[a-h]?)"
_BARE_UNITS = (
    rf"(?:(?:[-/ ]|\. (?=\d+/)){_DOOR}){{1,3}}(?=[,\n]|\.?\Z| #)"
    rf"|,? {any_of(words.UNIT_WORDS)}\.? [a-hа-д](?=,|\.?\Z)|,? no\.? ?\d{{1,4}}[a-z]?\b"
)
# "Flat 9, Road 5" needs no name. In Latin letters, "level 2, unit 3" is as often a lesson.
_UNITS_ALONE = rf"(?![a-z#]){UNIT},? (?:{UNIT}|{any_of(words.ENDINGS['hi_IN'])} (?:{WORD}\.? )?\d{{1,4}}\b)"
_MOST_UNITS = 4
_BOX = (
    r"\b(?:p\.? ?o\.? ?box|post office box|postfach|postbus|apartado(?: postal)?|caixa postal|boite postale"
    r"|s\.l\.p\.?|(?:psc|unit) \d+,? box) ?#?\d{1,6}\b"
)
_CORNER = (
    rf"\b(?:corner|intersection) of (?P<one>(?:{WORD}\.? ){{1,3}}?)"
    rf"(?:and|&) (?P<other>{WORD}(?: {WORD}){{0,2}})"
)
_TITLED = r"[^\W\d_a-zа-я][^\W\d_]{1,30}\.?"
_ANY_STREET = (
    rf"(?<!\w)(?P<street>(?:\d{{1,5}},? )?{_TITLED}(?:[ -](?:[a-z]{{1,4}}\.? )?{_TITLED}){{0,3}}"
    r"(?: [a-z]{1,5}\.?)??"
    r"(?P<house>,? \d{1,4}[a-zA-Z]?(?:/\d{1,4})?\.?)?)"
    r"(?(house)(?:, (?:[^\W\d]{1,5}\.? \d{1,3}|\d\d?\. [a-z]{2,3}\.?|H\d{4}))?)[,\s]{1,4}\Z"
)
_AFTER_ANY_STREET = (
    rf"\b(?P<flat>(?:[Aa]pt\.?|Suite|byt|lok\.|стан|кв\.?|ап\.|бл\.) #?\d{{1,4}}[A-Za-z]?\b(?!\.\d))"
    rf"|(?:(?<=, )|(?<=\n))(?:\d{{5}}|\d{{3}} \d\d|\d\d-\d{{3}}|(?!19|20)\d{{4}}) (?={_TITLED})"
)
_DESTINATION = r"\b(?:to|at) (\d{1,4}[a-zA-Z]?(?: [A-Z][a-z]{2,20}){2,3})\b"
# "Address" is a verb too, so a value must be tied to it.
_TIE = rf"\w{{0,4}} ?(?:[:=-]|'s|{any_of(COPULAS | words.UNIT_WORDS)} |\d)|\w* \w+ (?:is|es|est|ist) "
_LEAD_WORD = any_of(GAP_WORDS - words.NUMBER_WORDS - {"4", "am"})
_LEAD_IN = rf"(?:{_LEAD_WORD}[.!] )?(?:[\s:,'-]{{0,3}}{_LEAD_WORD}(?!\w)){{0,4}}[\s:,-]{{0,3}}"
_HOUSE_ALONE = r"(?:it'?s )?(?:number |no\.? ?|#)?((?!19\d\d|20\d\d)(?:\d{2,4}[a-h]?|\d[a-h]))\.?"
_PHONE_NUMBER = r"(?:[+(]+\d|0)(?:[ ()-]{0,2}\d){8}|\d{7}"
_OPENINGS = ("am", "im", "an", "the", "no")
_TIME_OR_YEAR = r"[:.]\d|\d[ap]m|^(?:19|20)\d\d$"


def find_addresses(scan: Scan) -> Iterator[Finding]:
    spans = [*find_streets(scan), *_by_shape(scan), *_corners(scan), *_without_numbers(scan)]
    if scan.digit_count and not scan.kinds.isdisjoint(PLACED):
        covered = {position for span in spans for position in range(*span)}
        spans += [span for span in _announced(scan) if span[0] not in covered]
    for start, end in spans:
        address = Finding(_start_of_units(scan, start), _end_of_units(scan.low, end), ADDRESS)
        yield address
        if postcode := postcode_after(scan, address.end):
            yield postcode


def _start_of_units(scan: Scan, start: int) -> int:
    for _ in range(_MOST_UNITS):
        if (building := scan.before(_BUILDING_BEFORE, start, 45)) and can_be_name(scan, *building.span(1)):
            start = building.start()
        if not (unit := scan.before(_UNIT_BEFORE, start, 50)):
            break
        start = unit.start()
    return start


def _without_numbers(scan: Scan) -> Iterator[Span]:
    """A street with no house number, where a flat before it or a postcode after it shows an address."""
    for start, end in unnumbered_streets(scan):
        is_numbered = compiled(r"\d").search(scan.low, _start_of_units(scan, start), start)
        if is_numbered or precedes_lettered_postcode(scan.low, end):
            yield start, end


def _end_of_units(low: str, end: int) -> int:
    for _ in range(_MOST_UNITS):
        if not (tail := compiled(f"{UNITS_AFTER}|{_BARE_UNITS}|{_SECOND_LINE}").match(low, end)):
            break
        end = tail.end()
    return end


def _by_shape(scan: Scan) -> Iterator[Span]:
    low = scan.low
    patterns = []
    if "box" in low or "post" in low or "apartado" in low or "s.l.p" in low:
        patterns.append(_BOX)
    if not low.isascii() and compiled(EAST_ASIAN_SIGN).search(low):
        patterns.append(EAST_ASIAN)
    if not low.isascii() and compiled("u.?d").search(scan.outline):
        patterns.append(_UNITS_ALONE)
    yield from (match.span() for pattern in patterns for match in compiled(pattern).finditer(low))
    # A flat or a postcode shows that what stands before it is a street, in whatever language.
    for sign in compiled(_AFTER_ANY_STREET).finditer(scan.text) if scan.digit_count > 1 else ():
        line = compiled(_ANY_STREET).search(scan.text, max(0, sign.start() - 60), sign.start())
        if line and _is_street_line(scan, line) and (line["house"] or line[0][0].isdigit()):
            yield line.span("street")
        elif sign["flat"]:
            yield sign.span("flat")


def _corners(scan: Scan) -> Iterator[Span]:
    """Two streets that meet place a home as a house number does."""
    for corner in () if scan.kinds.isdisjoint(LIVED_AT) else compiled(_CORNER).finditer(scan.low):
        for group in ("one", "other"):
            names = compiled(WORD).finditer(scan.low, *corner.span(group))
            if named := list(takewhile(lambda word: can_be_name(scan, *word.span()), names)):
                yield named[0].start(), named[-1].end()


def _is_street_line(scan: Scan, line: re.Match[str]) -> bool:
    names = compiled(WORD).finditer(scan.low, *line.span("street"))
    is_named = any(can_be_name(scan, *word.span()) and word[0] not in words.UNIT_WORDS for word in names)
    return (
        is_named
        and not any(find_dates(plain(line["street"])))
        and not scan.is_announced(*line.span("street"), (IMPERSONAL,), closely=True)
    )


def _announced(scan: Scan) -> Iterator[Span]:
    """An address with no street word, after "my address is" or in answer to the question."""
    cues = scan.cues_of(LIVED_AT)
    positions = [cue.end for cue in cues if cue.kind == HOME or compiled(_TIE).match(scan.low, cue.end)]
    if ADDRESS in scan.asked or HOME in scan.asked:
        positions.append(0)
        if len(scan.asked) == 1 and (house := compiled(_HOUSE_ALONE).fullmatch(scan.low)):
            yield house.span(1)
    for position in positions:
        lead_in = compiled(_LEAD_IN).match(scan.low, position)
        if lead_in and (span := _free_form(scan, lead_in.end())):
            yield span
    for match in compiled(_DESTINATION).finditer(scan.text) if DELIVERY in scan.kinds else ():
        is_date = any(find_dates(plain(match[1])))
        if not is_date and scan.is_announced(*match.span(1), (DELIVERY,)):
            yield match.span(1)


def _free_form(scan: Scan, start: int) -> Span | None:
    """Read words and numbers up to the comma or the everyday word that ends a name with a number."""
    end, has_name, has_number = start, False, False
    for count, token in enumerate(compiled(r"[^\s,]+|,").finditer(scan.low, start, start + 120)):
        word = token[0].rstrip(".!?;")
        span = token.start(), token.start() + len(word)
        if word == ",":
            if has_name and has_number:
                break
            continue
        if word in words.UNIT_WORDS or word in words.ALL_ENDINGS:
            has_name = has_name or has_number  # "House 24, Road 7" has no other name.
        if not word or any(cue.start == span[0] and cue.kind == ID for cue in scan.cues_before(span[1])):
            break
        if compiled(f"[\0{UNSPACED}]").search(word) or not (
            can_be_name(scan, *span) or (count < 2 and word in _OPENINGS)
        ):
            break
        if compiled(r"\d").search(word):
            is_by_town = has_name or scan.low.endswith(" in ", 0, span[0])
            is_postcode = len(word) > 4 and word.isdigit() and is_by_town
            if is_postcode or is_quantity(scan.low, *span) or compiled(_TIME_OR_YEAR).search(word):
                break
            if compiled(_PHONE_NUMBER).match(scan.low, span[0]):
                break
            has_number = True
        elif len(word) > 2 and word not in words.UNIT_WORDS and word not in words.NUMBER_WORDS:
            has_name = (
                has_name or scan.text[span[0]].isupper() or word in SUFFIXES or not is_common_word(word)
            )
        end = span[1]
        if word != token[0] and len(word) > 4:  # A full stop, not an abbreviation.
            break
    return (start, end) if has_name and has_number else None
