"""Postcodes that need no cue: those with a shape of their own, and those after a street or a town."""

import re
from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan, is_common_word, is_quantity
from anonymizer.detect.vocabulary import DELIVERY, FUNCTION_WORDS, LIVED_AT, TOWN
from anonymizer.notation.plain import LETTER, any_of, compiled, spaced, word_set
from anonymizer.records import POSTCODE, Finding

_BRITISH = r"[a-pr-uwyz][a-hk-y]?\d[a-z\d]?(?: |(?<=[a-z]{2}\d)|(?<=\d\d)|(?<=\d[a-z]))\d[abd-hjlnp-uw-z]{2}"
_CANADIAN = r"[abceghj-nprstvxy]\d[a-z][ -]\d[a-z]\d"
_LETTERED = rf"(?<![\w#./-])(?:{_BRITISH}|{_CANADIAN})(?![\w-])"
_TOWN_AND_LETTERED = rf"\.?(?:[\s,]{{1,3}}{LETTER}{{2,20}}){{0,3}}[\s,]{{1,3}}{_LETTERED}"
_MEASURE = r"(?:1st|2nd|3rd|[4-9]th|\d(?:gb|tb|hr|ft|lb))$"  # As in "A4 2nd class".
_STATES = """AL AK AZ AR CA CO CT DE DC FL GA HI IL IA KS KY LA MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND
    OH PA RI SC SD TN TX UT VT VA WA WV WI WY"""
_BY_REGION = (
    rf"(?:[a-z],? |, )(?:{'|'.join(_STATES.split())}|(?<=, )(?:IN|OR|OK|ME|ID)),? (\d{{5}}(?:-\d{{4}})?)\b"
    r"|\b[ADF]PO A[AEP] (\d{5})\b"
    r"|\b(?:NSW|VIC|QLD|TAS) (\d{4})\b"
    r"|\b(\d{4} ?(?!AD|BC|US|UK|EU)[A-Z]{2}) (?=Den |[A-Z][a-z]+(?:dam|ven|gen|burg|recht|lem|den)\b)"
)
_ALSO_WORDS = {"al", "de", "hi", "la", "mi", "ms", "ne", "oh"}
_BY_SMALL_STATE = rf"[a-z]{{3}},? {any_of(word_set(_STATES) - _ALSO_WORDS)} (\d{{5}}(?:-\d{{4}})?)(?![\w-])"
_STATE_NAMES = word_set(
    """alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho
    illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota
    mississippi missouri montana nebraska nevada hampshire jersey mexico york carolina dakota ohio oklahoma
    oregon pennsylvania island tennessee texas utah vermont virginia washington wisconsin wyoming"""
)
_AFTER_PLACE = (
    rf"(?P<to>\bto (?:{LETTER}{{2,20}} )?)?(?<!{LETTER})(?P<place>{LETTER}{{4,20}})(?: - |,? |-)"
    r"(?P<code>\d{5}(?:\d|-\d{4})?)(?!\w|[.,:/ -]\d)"
)
_BEFORE_PLACE = r"(?<= in )\d{5}(?= [A-ZÄÖÜ][^\W\d]{2})"
_AFTER_STREET = (
    rf"(?:\.(?=,))?(?P<town>(?:[\s,-]{{1,4}}(?:{LETTER}{{1,20}}\.?|[ก-๎][ก-๎.]{{1,30}})){{0,6}}?)[\s,(-]{{1,4}}"
    r"(?P<code>\d{4} ?(?!in|is|of|on|to|at|so|or|if|de|en|et)[a-z]{2}\b|\d{2,5}-\d{3,4}|\d{3} \d\d\b|\d{4,6}"
    r"|[a-z]\d[\dw] [a-z\d]{4}|[a-z]{1,2}\d\d? \d[a-z]{2})(?!\w|[:./-]\d| \d{3})"
)
_BEFORE_TOWN = frozenset(("in", "a", "am", "en", "em"))


def find_postcodes(scan: Scan) -> Iterator[Finding]:
    if compiled(r"[a-z]\d\w? ?\d[a-z]|[a-z]\d[a-z][ -]\d").search(scan.low):
        for match in compiled(_LETTERED).finditer(scan.low):
            is_meant = scan.is_announced(*match.span(), (POSTCODE, *LIVED_AT))
            if is_meant or not compiled(_MEASURE).search(match[0]):
                yield Finding(*match.span(), POSTCODE)
    if scan.digit_count > 3 and compiled(r"[A-Z],? \d{4}|\d ?[A-Z]{2} ").search(scan.text):
        for match in compiled(_BY_REGION).finditer(scan.text):
            yield Finding(*match.span(match.lastindex or 0), POSTCODE)
    for match in compiled(_BY_SMALL_STATE).finditer(scan.text) if scan.digit_count > 4 else ():
        if not is_quantity(scan.low, *match.span(1)):
            yield Finding(*match.span(1), POSTCODE)
    for match in compiled(_AFTER_PLACE).finditer(scan.low) if compiled(r"\d{5}").search(scan.low) else ():
        if _follows_place(scan, match) and not is_quantity(scan.low, *match.span("code")):
            yield Finding(*match.span("code"), POSTCODE)
    if not scan.kinds.isdisjoint((TOWN, *LIVED_AT)):
        yield from (Finding(*match.span(), POSTCODE) for match in compiled(_BEFORE_PLACE).finditer(scan.text))


def _follows_place(scan: Scan, match: re.Match[str]) -> bool:
    """Whether the word before a number is an American state, or a town where someone lives."""
    kind, _ = next(scan.announced(*match.span("code")), (None, False))
    if kind in (None, TOWN, DELIVERY, *LIVED_AT) and match["place"] in _STATE_NAMES:
        return True
    is_name = scan.text[match.start("place")].isupper() or not is_common_word(match["place"])
    return is_name and (kind in (TOWN, *LIVED_AT) or (kind == DELIVERY and bool(match["to"])))


def precedes_lettered_postcode(low: str, street_end: int) -> bool:
    return bool(compiled(_TOWN_AND_LETTERED).match(low, street_end))


def postcode_after(scan: Scan, street_end: int) -> Finding | None:
    match = compiled(_AFTER_STREET).match(scan.low, street_end)
    if not match or is_quantity(scan.low, *match.span("code")):
        return None
    town = spaced(scan.text[slice(*match.span("town"))]).split()
    is_year = town[-1:] == ["in"] and len(match["code"]) == 4
    if is_year or not FUNCTION_WORDS.isdisjoint(set(town) - _BEFORE_TOWN):
        return None
    return Finding(*match.span("code"), POSTCODE)
