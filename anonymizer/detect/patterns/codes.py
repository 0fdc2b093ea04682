"""Ids that mix letters and digits: IBANs, national numbers, and whatever a cue calls an id."""

from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan, frequency, is_quantity
from anonymizer.detect.vocabulary import (
    FILLERS,
    FUNCTION_WORDS,
    IMPERSONAL,
    NUMBER,
    PIN,
    RECORD,
    UNITS,
)
from anonymizer.notation.plain import compiled, digits_of, word_set
from anonymizer.notation.schemes import SCHEMES, iban_check_digits, scheme_of
from anonymizer.records import CREDIT_CARD, IBAN, ID, PASSWORD, POSTCODE, Finding

_IBAN_START = r"(?:(?<![a-z\d])|(?<=iban))([a-z]{2}) ?(\d\d)(?=(?:[ -]?[a-z\d]){11})"
_IBAN_BODY = r"(?:[ -]?[a-z\d]){%d}(?![a-z\d])"
_IBAN_COUNTRIES = {
    15: "no",
    16: "be",
    18: "dk fi fo gl nl sd",
    19: "mk si",
    20: "at ba ee kz lt lu mn xk",
    21: "ch hr li lv",
    22: "bg bh cr de gb ge ie me rs va",
    23: "ae gi il iq om so tl",
    24: "ad cz es md pk ro sa se sk tn vg",
    25: "ly pt st",
    26: "ir is tr",
    27: "bi dj fr gr it mc mr sm",
    28: "al az by cy do gt hu lb ma ni pl sv",
    29: "br eg ps qa ua",
    30: "jo kw mu ye",
    31: "mt sc",
    32: "lc",
    33: "ru",
}
IBAN_LENGTHS = {country: length for length, names in _IBAN_COUNTRIES.items() for country in names.split()}
_MISTYPED_IBAN_BODY = r"(?:[ -]?[a-z]{4})?(?:[ -]?\d){8,30}(?![a-z\d])"
_SHAPES = "|".join(scheme.shape for scheme in SCHEMES)
# Three groups of four may be a national number, unless they are part of four.
_NATIONAL = (
    rf"(?<![a-z\d_+])(?<![a-z\d][-.:/])(?!(?<=\d{{4}} )\d{{4}} \d{{4}} )(?:{_SHAPES})"
    r"(?![a-z\d_]|[-.:/]\d|(?<=\d{4} \d{4}) \d{4}\b)"
)
_MAY_BE_NATIONAL = r"\d[\d .:-]{5}|[a-z]\d{3}|:..:"
_PART = r"(?:[a-z]{1,10}[-/_]){0,3}[a-z]{0,20}\d[a-z\d]{0,40}(?:[-./_][a-z\d]{1,20}){0,8}"
_CODE = rf"(?<![a-z\d]){_PART}(?: (?=[a-z]{{0,4}}\d)[a-z\d-]{{1,12}}(?![a-z\d:]|[./]\d)){{0,5}}"
_CYRILLIC_CODE = r"(?<!\w)[а-я]{1,3}-?\d{3}[\dа-я]{0,12}(?: \d{2,3}\b)?"
_LETTERS_BEFORE = r"(?<![a-zα-ωа-яі\d'])([a-zα-ωа-яі]{1,4})[ -]\Z"
_LETTERS_AFTER = r" ([a-z]{1,3})(?![a-z\d]|'[a-z])(?: \d{2,4}\b(?![.:,]\d))?"
_MEASURE = r"\d{1,5}(?:[.x-]\d+)*-?([a-z]+)$"
# Days, ages, years, versions, files and standards.
_NOT_A_CODE = (
    r"\b\d\d?(?:st|nd|rd|th)\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d-|^20\d\d-\d\d-\d\dt"
    r"|^\d{1,3}-[a-z]{4}|^(?:19|20)\d\d$|^\d+x\d+$|^\d+\.\d+\.\d+-|^v\d+\.[\d.]*$"
    r"|\.(?:pdf|png|jpe?g|docx?|xlsx?|csv|txt|zip)$|^(?:cve|iso|rfc|covid|x{4}|xxx-xx)-"
)
# Capitals with a long number, as on a case or a parcel, but no date or amount; French and Indian plates.
_REFERENCE = (
    r"(?!KB|ERR|IMG|DSC|VID|SKU|CVE|ISBN|PMC|XX|C000)\d{0,3}(?P<series>[A-Z]{1,6})-?"
    r"(?!20[0-3]\d[01]\d(?:[0-3]\d)?\b)\d{6,14}(?<!000)[A-Z]{0,3}"
    r"|[A-Z]{2}(?:-\d{3}-[A-Z]{2}|\d\d[A-Z]{1,2}\d{4})"
)
# GU10 LED looks the same, so this needs a word of vehicles too.
_BRITISH_PLATE = r"[A-Z]{2}[0-2567]\d ?[A-HJ-PR-Z]{3}"
_VEHICLES = word_set("car van vehicle reg registration plate lorry truck motorbike driver parking parked")
_CURRENCIES = word_set("usd eur gbp inr cad aud jpy chf brl mxn ngn kes idr rs rp")
_NOT_A_SERIES = FILLERS | FUNCTION_WORDS | UNITS | {"pls", "plz", "thx"}
_MOST_SERIES = 2
_CAPITALS = r"(?<![A-Za-z\d])[A-Z]{6}(?![A-Za-z\d])"
# For each kind of cue: the label, and the fewest letters and digits close to the cue and further off.
_LENGTHS = {
    ID: (ID, 4, 6),
    RECORD: (ID, 5, 8),
    CREDIT_CARD: (ID, 8, 12),
    NUMBER: (ID, 5, 7),
    IBAN: (IBAN, 10, 15),
    PIN: (PASSWORD, 4, 6),
    POSTCODE: (POSTCODE, 3, 5),
}
CODE_KINDS = frozenset(_LENGTHS)


def find_ibans(scan: Scan) -> Iterator[Finding]:
    for start in compiled(_IBAN_START).finditer(scan.low):
        if start[1] not in IBAN_LENGTHS:
            continue
        body = compiled(_IBAN_BODY % (IBAN_LENGTHS[start[1]] - 4)).match(scan.low, start.end())
        if body and iban_check_digits(start[1], body[0].replace("-", "")) == start[2]:
            yield Finding(start.start(), body.end(), IBAN)
            continue
        body = compiled(_MISTYPED_IBAN_BODY).match(scan.low, start.end()) if " " not in start[0] else None
        if body and abs(sum(map(str.isalnum, body[0])) + 4 - IBAN_LENGTHS[start[1]]) < 3:
            yield Finding(start.start(), body.end(), IBAN)


def find_national_ids(scan: Scan) -> Iterator[Finding]:
    if not compiled(_MAY_BE_NATIONAL).search(scan.low):
        return
    for match in compiled(_NATIONAL).finditer(scan.low):
        # Bare digits are left to `find_numbers`, which weighs what announces them.
        is_bare = compiled(r"(?!\d{3} \d\d |\d{4} \d{4} )[\d ]{1,14}").fullmatch(match[0])
        if is_bare or is_quantity(scan.low, *match.span()) or not scheme_of(match[0]):
            continue
        if not scan.is_announced(*match.span(), (IMPERSONAL,), closely=True):
            yield Finding(*match.span(), ID)


def find_references(scan: Scan) -> Iterator[Finding]:
    shapes = _REFERENCE if _VEHICLES.isdisjoint(scan.words) else f"{_REFERENCE}|{_BRITISH_PLATE}"
    for match in compiled(rf"(?<![\w./\\=#-])(?:{shapes})(?![\w-]|\.\w)").finditer(scan.text):
        is_other = "\0" in scan.low[slice(*match.span())] or (match["series"] or "").lower() in _CURRENCIES
        if not is_other and not scan.is_announced(*match.span(), (IMPERSONAL,)):
            yield Finding(*match.span(), ID)


def find_announced_codes(scan: Scan) -> Iterator[Finding]:
    for match in compiled(f"{_CYRILLIC_CODE}|{_CODE}").finditer(scan.low):
        start, end = _with_loose_letters(scan, *match.span())
        code = scan.low[start:end]
        if (
            not compiled("[a-zα-ωа-я]").search(code)
            or _is_measure(match[0])
            or is_quantity(scan.low, *match.span())
        ):
            continue
        length = sum(map(str.isalnum, code))
        for kind, close in scan.announced(start, end):
            if kind == IMPERSONAL and close:
                break
            label, fewest_close, fewest_far = _LENGTHS.get(kind, (None, 0, 0))
            is_enough = length >= fewest_close if close else length >= fewest_far and len(digits_of(code)) > 3
            if label and is_enough and (label != POSTCODE or length < 9):
                yield Finding(start, end, label)
                break


def find_announced_capitals(scan: Scan) -> Iterator[Finding]:
    """Booking references, which can lack a digit."""
    for match in compiled(_CAPITALS).finditer(scan.text):
        is_shouting = scan.text[max(0, match.start() - 20) : match.start()].isupper()
        is_announced = scan.is_announced(*match.span(), (ID, NUMBER), closely=True)
        if is_announced and not is_shouting and frequency(match[0]) < 2.5:
            yield Finding(*match.span(), ID)


def _is_measure(code: str) -> bool:
    measure = compiled(_MEASURE).match(code.rpartition(" ")[2]) if len(digits_of(code)) < 6 else None
    return bool(compiled(_NOT_A_CODE).search(code) or (measure and measure[1] in UNITS | {"s", "x"}))


def _with_loose_letters(scan: Scan, start: int, end: int) -> tuple[int, int]:
    """Take in a series or check letter that stands apart, as in "qq 12 34 56 c"."""
    for _ in range(_MOST_SERIES):
        before = scan.before(_LETTERS_BEFORE, start, 5)
        if before and _is_series(scan, *before.span(1)) and not _ends_cue(scan, before.end(1)):
            start = before.start()
    after = compiled(_LETTERS_AFTER).match(scan.low, end)
    if after and _is_series(scan, *after.span(1)) and not _ends_cue(scan, after.end(1)):
        end = after.end()
    return start, end


def _is_series(scan: Scan, start: int, end: int) -> bool:
    letters = scan.low[start:end]
    if len(letters) == 1 and (end == len(scan.low) or (scan.text[start].isupper() and letters != "i")):
        return True
    if letters in _NOT_A_SERIES:
        return False
    is_unsayable = letters.isascii() and not compiled("[aeiouy]").search(letters[len(letters) == 2 :])
    return scan.text[start:end].isupper() or is_unsayable


def _ends_cue(scan: Scan, position: int) -> bool:
    return any(cue.end == position for cue in scan.cues_before(position)[:1])
