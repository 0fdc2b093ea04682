"""Tells from a value's own form how to read it, where its field leaves that open."""

import re
from functools import lru_cache

from anonymizer.detect.mentions import ROLES
from anonymizer.formats.rules import CODE, ID, PROSE, TURN, Read, Rule
from anonymizer.formats.vocabulary import labelled
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.records import EMAIL, PERSON, PHONE, USERNAME
from anonymizer.text import Unmasked

_ROLE = re.compile(rf"(?i){ROLES}|[a-z]|(speaker|spk|agent|person)[ _-]?\d{{1,2}}")
_PARTY_ID = re.compile(
    rf"(?i)(?:{ROLES}|member|cust|channel|[a-z]?)[-_:]?\d[a-z0-9:_-]*|(?=\D*\d)[0-9a-f-]{{12,}}"
)
_SLACK_ID = re.compile(r"[UWB](?=[A-Z]*[0-9])[A-Z0-9]{8,12}")
_PHONE = re.compile(r"\+\d[\d\s().\u2011-]{6,24}")
_HANDLE = re.compile(r"@\S+|\S*(?:[\d_#]|[^\W\d]{2}\.[^\W\d]|[a-z]\.[a-z])\S*")
_COMMON_NAME, _VERY_COMMON_NAME, _RARE_WORD = 0.3, 0.8, 2.4
_SENTENCE = re.compile(r"[?!\n，。？！]")

#: Timestamps, hashes and small numbers: nothing in them can be personal.
INERT = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)?"
    r"|1\d{9}(\d{3}|\d{6})?\.\d+|-?\d{1,3}(\.\d+)?|true|false|null"
)
OPAQUE = re.compile(r"[0-9a-fA-F]{24,}|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
BASE64 = re.compile(r"(?=.{0,200}[a-z])(?=.{0,200}[A-Z])[A-Za-z0-9+/_-]{1000,}={0,2}")
#: Three decimals of a degree are about 100 metres.
EXACT_DEGREES = re.compile(r"[-+]?(?:1[0-7]\d|\d\d?)\.\d{3,20}")
DIGITS = re.compile(r"([0-9]+)(\.0)?")
SYMBOL_FORM = re.compile(r"[\w./+:-]+")


@lru_cache(maxsize=4096)
def rule_of_party(text: str) -> Rule | None:
    """None for a role such as "user", which stays."""
    text = Unmasked(text).text.strip()
    if _ROLE.fullmatch(text.rstrip(".:")):
        return None
    if _PHONE.fullmatch(text):
        return labelled(PHONE)
    if _PARTY_ID.fullmatch(text) or _SLACK_ID.fullmatch(text):
        return ID
    if "@" in text[1:]:
        return PROSE if " " in text else labelled(EMAIL)
    if len(text.split()) > 6 or _SENTENCE.search(text):
        return TURN
    return labelled(USERNAME if _HANDLE.fullmatch(text) else PERSON)


def rule_of_text(text: str, read: Read) -> Rule:
    if read in (Read.TURN, Read.MAYBE_TURN, Read.MAYBE_ID):
        return TURN
    is_code = read in (Read.CODE, Read.SYMBOL) or (read is Read.REFERENCE and not text.isalpha())
    return CODE if is_code and " " not in text else PROSE


def rule_of_identifier(key: str) -> Rule:
    """For a lower-case key. The tagger would rename "mark" and "max", but logs are keyed by handles too."""
    words = re.findall(r"[a-z]+", key.lower())
    if len(key) < 5 or len(words) not in (1, 2) or len(words[-1]) < 4:
        return CODE
    first, last = shipped_lexicon().stats(words[0]), shipped_lexicon().stats(words[-1])
    if first.given < _COMMON_NAME or (first.everyday and first.given < _VERY_COMMON_NAME):
        return CODE
    if len(words) == 1:
        return CODE if first.everyday else PROSE
    is_surname = last.family >= (_VERY_COMMON_NAME if last.everyday else _COMMON_NAME)
    return labelled(USERNAME) if is_surname or (last.english < _RARE_WORD and not first.everyday) else CODE


def rule_of_number(digits: str, is_reference: bool) -> Rule | None:
    """For a whole number in a field that does not say what it is; None if it can be nothing personal."""
    is_time = len(digits) in (10, 13, 16, 19) and digits[0] == "1"
    if is_time or len(digits) < (11 if is_reference else 5) or (is_reference and len(digits) > 13):
        return None
    return labelled(PHONE) if 11 <= len(digits) <= 13 and not is_reference and _dials(digits) else CODE


def _dials(digits: str) -> bool:
    import phonenumbers

    try:
        return phonenumbers.is_valid_number(phonenumbers.parse("+" + digits))
    except phonenumbers.NumberParseException:
        return False
