"""Phones, cards, ids, PINs and postcodes made of digits, by their shape or by what announces them."""

from collections.abc import Iterator

from anonymizer.detect.patterns.cues import asks_amount
from anonymizer.detect.patterns.outline import DICTATED
from anonymizer.detect.patterns.scan import Scan, is_amount_or_year, is_quantity
from anonymizer.detect.vocabulary import CALL, IMPERSONAL, NUMBER, PIN, RECORD
from anonymizer.notation.number_words import find_spoken_numbers
from anonymizer.notation.plain import compiled, digits_of, plain
from anonymizer.notation.schemes import passes_luhn, scheme_of
from anonymizer.records import (
    CREDIT_CARD,
    DATE_OF_BIRTH,
    IBAN,
    ID,
    PASSWORD,
    PHONE,
    POSTCODE,
    USERNAME,
    Finding,
)

# For each kind of cue: the label, the fewest digits close to the cue and further off, and the most.
_LENGTHS = {
    PHONE: (PHONE, 6, 7, 17),
    CALL: (PHONE, 7, 7, 15),
    CREDIT_CARD: (CREDIT_CARD, 4, 12, 19),
    IBAN: (ID, 8, 10, 34),
    ID: (ID, 3, 6, 34),
    RECORD: (ID, 4, 8, 34),
    NUMBER: (ID, 5, 7, 34),
    USERNAME: (ID, 4, 6, 20),
    PIN: (PASSWORD, 3, 4, 12),
    PASSWORD: (PASSWORD, 3, 4, 20),
    POSTCODE: (POSTCODE, 3, 5, 10),
    DATE_OF_BIRTH: (DATE_OF_BIRTH, 6, 8, 8),
}
_RUN = r"(?:\(?\+ ?|\((?=\d+\)))?\d+(?:(?:[ ./-]| [/-] | ?\) ?-?| ?\((?=\d{1,5}\))|  )\d+)*"
_GLUED_BEFORE = r"(?:[a-z\d_#=]|[a-z\d][-./]|\d[:,])\Z"
_GLUED_AFTER = r"(?!x\d|ext)(?:[a-z_]|[-.][a-z]*\d|:\d\d(?!\d)|,\d{2,3}(?!\d))"
_SPACED_CODES = r"\d{6,}(?: \d{6,})+"
_EXTENSION = r" ?(?:x|ext\.?|extension) ?\d{1,5}\b"
_DATE = (
    r"(?<![\d./-])(?:[0-3]?\d([./-])[0-3]?\d\1(?:19|20)?\d\d|(?:19|20)\d\d([./-])[01]?\d\2[0-3]?\d)"
    r"(?!\d|[./]\d|-\d\d(?![./]))"
)
_TIMESTAMP = r"1[4-9]\d{8}(?:\d{3}){0,3}|20[0-3]\d[01]\d[0-3]\d[ -]?(?:\d\d){2,3}"
_NOT_PERSONAL = (
    r".* / .* / .*|\d+\.\d+|\d{1,3}(?:\.\d{3})+|"
    r"\d{1,3}(?:\.\d{1,3}){3}|97[89][\d-]{10,14}|(?:(?:19|20)\d\d[ /-]*)+"
)
_CARD = (
    r"(?<![a-z\d+_])(?<!\d[.,])(?<![a-z\d]-)(?:[2-6]\d{3}([ .-]{1,3})(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})"
    r"|[2-6]\d{12,18}|(?:1800|2131)\d{11})(?![a-z\d_]|-[a-z\d])"
)
_PHONE_LAYOUT = (
    r"(?:1[ .-]?)?\(?[2-9]\d\d[ .)/-]{1,3}\d{3}[ .-]{0,3}\d{4}|\d{3}-\d{4}|\(\d{2,5}\).*"
    r"|(?:[78][ (-]*)?\d{3}[ )-]+\d{2,3}[ -]\d\d[ -]\d\d|(?:\d{1,6}[ -]){1,3}\d{3,8}|(?:\d[ -]){8,}\d"
)
# Nothing but such a number is a code, or the rest of one, even if the question does not say so.
_BARE_REPLY = r"(?!20[0-4]\d[01]\d[0-3]\d)(?:\d{6,8}|(?!19|20)\d{4} \d{4})\.?"
_PRICE = r"\d+\.\d\d?"
_LIST = r"^[1-9] [1-9]\d? \d\d \d\d\b"
_LOCAL_PHONE = r"(?:[2-9]\d\d-|[3-9]\d{3}[ -]|\(\d\d?\d?\) ?[\d -]*)(?!19|20)\d{4}"
_AMERICAN_PHONE = r"\(?\d{3}[)-] ?\d{3}-\d{4}"
_LAST_DIGITS = (
    r"(?:end(?:s|ing)(?: in| with)?|last (?:four|4|three|3)(?: digits)?(?: are| is)?|[*x•]{2}[*x•-][*x•]+)"
    r" ?[:-]? ?\Z"
)
_OF_NUMBER = r"\b(?:number|phone|mobile|account|card)\b"
_UNSPACED_DIGITS = "[零〇一幺二三四五六七八九]{3}|ゼロ|きゅう|なな|はち"
_COUNTING = "01234567890 9876543210"
_LONGEST_PHONE = 15


def find_cards(scan: Scan) -> Iterator[Finding]:
    for match in compiled(_CARD).finditer(scan.low):
        digits = digits_of(match[0])
        in_groups = match[1] and digits[0] != "2" and not _is_round(match[0])
        # Other systems' long ids pass the checksum one time in ten.
        is_checked = len(digits) < 17 and passes_luhn(digits)
        is_card = is_checked or (in_groups and not _continues(scan.low, match.end()))
        if is_card and not scan.is_announced(*match.span(), (IMPERSONAL, ID, IBAN), closely=True):
            yield Finding(*match.span(), CREDIT_CARD)


def _continues(low: str, end: int) -> bool:
    return bool(compiled(r"[ -]\d{3,4}(?![\d/])").match(low, end))


def find_numbers(scan: Scan) -> Iterator[Finding]:
    low = scan.low
    for match in compiled(_RUN).finditer(low):
        if len(match[0]) < 3:
            continue
        for start, end in _numbers_in(low, *match.span()):
            if label := _label_of_written(scan, start, end):
                extension = compiled(_EXTENSION).match(low, end) if label == PHONE else None
                yield Finding(start, extension.end() if extension else end, label)
            elif compiled(_SPACED_CODES).fullmatch(low, start, end):
                for code in compiled(r"\d+").finditer(low, start, end):
                    if label := _label_of_written(scan, *code.span()):
                        yield Finding(*code.span(), label)


def _numbers_in(low: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Part a run of digit groups from a date, a time or a count beside it, and a list into its numbers."""
    last_space = low.rfind(" ", start, end)
    is_count = end - last_space < 4 and is_quantity(low, last_space + 1, end)
    if last_space > 0 and (is_count or compiled(_GLUED_AFTER).match(low, end)):
        end = last_space
    first_space = low.find(" ", start, end)
    if 0 < first_space < start + 3 and compiled(_GLUED_BEFORE).search(low, max(0, start - 2), start):
        start = first_space + 1
    for date in compiled(_DATE).finditer(low, start, end):
        if date.span() != (start, end) and low[start] != "+":
            yield from _listed(low, start, date.start())
            start = date.end()
    yield from _listed(low, start, end)


def _listed(low: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    count = len(digits_of(low[start:end]))
    groups = list(compiled(r"[+(]*\d(?:[^\s/]*\d)?|\+").finditer(low, start, end))
    if count < 20 or (count < 27 and max(len(group[0]) for group in groups) < 9 and low[start] not in "0("):
        yield from [(groups[0].start(), groups[-1].end())] if count else ()
        return
    first, count = None, 0
    for group in groups:
        first = group.start() if first is None else first
        count += len(digits_of(group[0]))
        if count >= 10 or group is groups[-1]:
            yield first, group.end()
            first, count = None, 0


def _label_of_written(scan: Scan, start: int, end: int) -> str | None:
    low = scan.low
    number = low[start:end]
    digits = digits_of(number)
    if len(digits) < 3 or len(digits) > 34 or compiled(_GLUED_AFTER).match(low, end):
        return None
    if number.lstrip("(")[0] == "+" and 8 <= len(digits) <= _LONGEST_PHONE + 2:
        is_amount = compiled(r"\+\d{1,3}(?:[ .]\d{3})*[ .]000|\+\d+\.\d{1,6}").fullmatch(number)
        return None if is_amount or is_quantity(low, start, end) else PHONE
    if is_quantity(low, start, end):
        return None
    is_listed = len(digits) > 8 and compiled(r"(?<=\d{4}[/,])").match(low, start)
    is_glued = not is_listed and scan.before(_GLUED_BEFORE, start, 2)
    is_short = len(digits) == 4 or (len(number) == 3 and scan.before(_OF_NUMBER, start, 40))
    is_card_ending = is_short and scan.before(_LAST_DIGITS, start, 25)
    follows_cue = any(0 <= start - cue.end < 6 for cue in scan.cues_before(start))
    if is_glued and not (is_card_ending or follows_cue or low[start - 1] == "#"):
        return None
    label = announced_label(scan, start, end, number)
    if label == IMPERSONAL:
        if len(digits) > 9 and digits[0] == "0" and " " in number:
            return PHONE
        # Asked about a balance, people give their account number.
        return None if follows_cue or not 9 <= len(number) <= 11 else _label_of_shape(number, digits)
    if label:
        return None if is_amount_or_year(low, end) and not (follows_cue or is_card_ending) else label
    if is_card_ending:
        return None if compiled(r"20[0-4]\d").match(digits) else CREDIT_CARD
    is_bare_reply = scan.question and compiled(_BARE_REPLY).fullmatch(low)
    if is_bare_reply and not (_is_round(number) or asks_amount(plain(scan.question))):
        return _label_of_shape(number, digits) or ID
    if len(digits) < 7 or is_glued:
        return None
    return _label_of_shape(number, digits)


def announced_label(scan: Scan, start: int, end: int, number: str) -> str | None:
    """The label that a cue or the question gives to a number; IMPERSONAL if it is said to be nobody's."""
    count = len(digits_of(number))
    for kind, close in scan.announced(start, end):
        if kind == IMPERSONAL and close:
            return IMPERSONAL
        if kind not in _LENGTHS:
            continue
        label, fewest_close, fewest_far, most = _LENGTHS[kind]
        if not (fewest_close if close else fewest_far) <= count <= most:
            continue
        is_certain = close and kind in (ID, PIN, PASSWORD, POSTCODE, PHONE)
        if not is_certain and (_is_round(number) or compiled(_NOT_PERSONAL + r"|\d+/\d+").fullmatch(number)):
            continue
        is_sort_code = close and count == 6 and kind == ID
        if compiled(_PRICE).fullmatch(number) or (_is_date(number) and not is_sort_code):
            continue
        if not is_certain and compiled(_LIST).search(number):
            continue
        is_phone = kind == NUMBER and 7 <= count <= 12
        return PHONE if is_phone or (not close and compiled(_AMERICAN_PHONE).fullmatch(number)) else label
    return None


def _is_date(number: str) -> bool:
    return bool(compiled(_DATE).fullmatch(number))


def _is_round(number: str) -> bool:
    groups = compiled(r"\d+").findall(number)
    if len(groups) == 1:
        return number.endswith("00" if len(number) < 7 else "0000")
    return groups[-1] == "000" or all(
        group[0] != "0" and group.endswith(("0", "5") if len(group) < 4 else ("00", "50")) for group in groups
    )


def _label_of_shape(number: str, digits: str) -> str | None:
    if _is_date(number) or compiled(_NOT_PERSONAL).fullmatch(number) or len(set(digits)) < 2:
        return None
    if digits[0] == "0" and 9 <= len(digits) <= _LONGEST_PHONE and not number.startswith(("000", "0 ", "0.")):
        return ID if scheme_of(number) else PHONE
    if _is_round(number):
        return None
    if number.isdigit():
        if not 9 <= len(digits) <= 16 or compiled(_TIMESTAMP).fullmatch(number):
            return None
        return PHONE if len(digits) in (10, 11) and not scheme_of(number) else ID
    if (digits in _COUNTING and number[1] == " ") or compiled(_TIMESTAMP).fullmatch(number):
        return None
    if len(digits) <= 13 and compiled(_PHONE_LAYOUT).fullmatch(number):
        is_short = len(digits) < 9 and not compiled(_LOCAL_PHONE).fullmatch(number)
        return None if is_short else ID if scheme_of(number) else PHONE
    if 13 <= len(digits) <= 19 and digits[0] in "3456" and passes_luhn(digits):
        return CREDIT_CARD
    return ID if compiled(r"\d{4}(?:[ -]\d{4}){3,5}").fullmatch(number) else None


def find_dictated(scan: Scan) -> Iterator[Finding]:
    """Numbers said digit by digit."""
    is_spaced = compiled(DICTATED).search(scan.outline)
    if not is_spaced and (scan.low.isascii() or not compiled(_UNSPACED_DIGITS).search(scan.low)):
        return
    for start, end, digits, _ in find_spoken_numbers(scan.low):
        label = announced_label(scan, start, end, digits)
        if label is None and len(digits) >= 7 and digits not in _COUNTING + "12345678910":
            label = PHONE if len(digits) < 14 else CREDIT_CARD if passes_luhn(digits) else ID
        if label and label != IMPERSONAL and (len(digits) > 8 or not is_quantity(scan.low, start, end)):
            plus = scan.before(r"\b(?:plus|mas|mais|piu|плюс) \Z", start, 6)
            yield Finding(plus.start() if plus and label == PHONE else start, end, label)
