"""Tells from a value's own form how to read it, where its field leaves that open."""

import re
from functools import lru_cache

from anonymizer.detect.fields import label_of_field
from anonymizer.detect.not_names import ROLES
from anonymizer.detect.typed_fields import CHANNEL
from anonymizer.formats.rules import CODE, ID, PROSE, THING_ID, TURN, Read, Rule
from anonymizer.formats.vocabulary import labelled, rule_of, words_of
from anonymizer.models.lexicon import WordStats, shipped_lexicon
from anonymizer.records import EMAIL, PASSWORD, PERSON, PHONE, URL, USERNAME
from anonymizer.text import Unmasked

_ROLE = re.compile(rf"(?i)(?:{ROLES})(?:[ _-]?message)?|[a-z]|(speaker|spk|agent|person)[ _-]?\d{{1,2}}")
_PARTY_ID = re.compile(
    rf"(?i)(?:{ROLES}|member|cust|channel|[a-z]?)[-_:]?\d[a-z0-9:_-]*|(?=\D*\d)[0-9a-f-]{{12,}}"
)
_SLACK_ID = re.compile(r"[UWB](?=[A-Z]*[0-9])[A-Z0-9]{8,12}")
_PHONE = re.compile(rf"{CHANNEL}\+\d[\d\s().\u2011-]{{6,24}}")
_HANDLE = re.compile(r"@\S+|\S*(?:[\d_#]|[^\W\d]{2}\.[^\W\d]|[a-z]\.[a-z])\S*")
_OPTION = re.compile(r"[a-z]+(?:[_-][a-z]+)*")
_THING = re.compile(r"(?i)(?:(?:san|santa|são|saint|st\.?|fort|port|lake|mount) )?[a-zà-ɏ'-]+")
_FIELD_NAME = re.compile(r"[A-Za-z _.-]{1,40}:?")
_MARKS_OF_TYPE = {
    EMAIL: "@",
    PASSWORD: r"^\S+$|^[\d ]+$",
    PERSON: r"^\D",
    PHONE: r"(?:\d\D{0,3}){6}",
    URL: "/",
    USERNAME: r"^\S+$",
}
_SENTENCE = re.compile(r"[?!\n，。？！]")

#: Timestamps, small numbers and formulas of nothing but cells: nothing in them can be personal.
INERT = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)?"
    r"|1\d{9}(\d{3}|\d{6})?\.\d+|-?\d{1,3}(\.\d+)?|true|false|null"
    r"|=(?=[A-Z.]+\()(?:[A-Z][A-Z.]{1,20}\(|\$?(?:[A-Z]{1,2}\$?\d{1,5}|\d{1,2})\b|[-+*/^&:,;() <>=]){1,200}"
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
    if read is Read.THING and _THING.fullmatch(text):
        return CODE
    if read is Read.OPTION and _is_option(text):
        return CODE
    is_code = read in (Read.CODE, Read.SYMBOL) or (read is Read.REFERENCE and not text.isalpha())
    return CODE if (is_code and " " not in text) or _is_keyword(text) else PROSE


def is_field_name(text: str) -> bool:
    """Whether a text names a known field, and nobody besides, as "Amara's phone" does."""
    if not _FIELD_NAME.fullmatch(text) or not (label_of_field(text) or rule_of(text)):
        return False
    stats = {word: shipped_lexicon().stats(word) for word in words_of(text)}
    return all(is_plain_word(each) or (each.given < 0.5 and rule_of(word)) for word, each in stats.items())


def fits(label: str | None, text: str) -> bool:
    """Whether a text could be a value of that type, and is not just about one."""
    return not _is_option(text) and re.search(_MARKS_OF_TYPE.get(label or "", r"\d"), text) is not None


def _is_option(text: str) -> bool:
    if not _OPTION.fullmatch(text):
        return False
    return all(is_plain_word(shipped_lexicon().stats(word)) for word in re.split("[_-]", text))


def _is_keyword(text: str) -> bool:
    """A lone English word in lower case that hardly anyone is called, such as "prod"."""
    if not (text.isalpha() and text.islower() and text.isascii()):
        return False
    stats = shipped_lexicon().stats(text)
    return stats.english >= 3 and stats.commonness < 0.25 and not stats.only_capital


def is_plain_word(stats: WordStats) -> bool:
    """An English word that is neither a usual given name nor one of the commonest surnames."""
    return stats.english >= 3.5 and not stats.only_capital and stats.given < 0.5 and stats.family < 0.85


def rule_of_number(digits: str, rule: Rule) -> Rule | None:
    """For a whole number in a field that does not say what it is; None if it can be nothing personal."""
    is_reference = rule.read is Read.REFERENCE
    is_time = len(digits) in (10, 13, 16, 19) and digits[0] == "1"
    if is_time or len(digits) < (11 if is_reference else 5) or (is_reference and len(digits) > 13):
        return None
    if rule is THING_ID and not _dials(digits):
        return None
    return labelled(PHONE) if 11 <= len(digits) <= 13 and not is_reference and _dials(digits) else CODE


def _dials(digits: str) -> bool:
    import phonenumbers

    try:
        return phonenumbers.is_valid_number(phonenumbers.parse("+" + digits))
    except phonenumbers.NumberParseException:
        return False
