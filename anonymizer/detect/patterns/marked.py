"""Keys and handles that carry their own mark: an issuer's prefix, an @ or a tag."""

from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan
from anonymizer.notation.handles import KEY_PREFIX
from anonymizer.notation.plain import LETTER, compiled, word_set
from anonymizer.notation.titles import TICKET_TITLE
from anonymizer.records import PASSWORD, PERSON, USERNAME, Finding

_KEY = (
    rf"(?<![A-Za-z\d_-])(?:{KEY_PREFIX}(?=[\w.-]{{0,200}}[\dA-Z])[A-Za-z\d_-]{{12,}}(?:\.[A-Za-z\d_-]{{6,}})*"
    r"|\d{8,10}:AA[A-Za-z\d_-]{30,})"
)
_PRIVATE_KEY = r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s*((?:[A-Za-z\d+/=]+(?:\s|\\n)*)+)"
_MENTION = rf"(?<![a-z\d_@.+/-])(?:@|/?u/)((?:{LETTER}|[\d_])(?:{LETTER}|[\d_]|[.-](?=[a-z\d_])){{1,63}})"
_DISCORD_TAG = r"(?<![\w#/.])(?!(?:bug|issue|pr|order|case|ticket)#)[a-z][\w.]{2,31}#\d{4}\b"
_NOT_A_HANDLE = word_set(
    """everyone here channel all team home work noon midnight night school least once param return returns
    property override media import staticmethod classmethod dataclass deprecated test types latest reboot
    daily mention mentions username user"""
)
_CLOCK = r"\d{1,4}(?:[.-]\d+)*(?:am|pm|h|x|k|hz|ghz|mhz|fps|ish)?"
_PASSENGER = (
    rf"(?<![A-Za-z/])(?!MRS?/|MS/)([A-Z]{{2,30}})/(?!MRS?\b)([A-Z]{{2,30}}?)"
    rf"(?: ?{TICKET_TITLE}| MS)\b(?!\.? [A-Z][a-z])"
)


def find_keys(scan: Scan) -> Iterator[Finding]:
    for match in compiled(_KEY).finditer(scan.text):
        yield Finding(*match.span(), PASSWORD)
    for match in compiled(_PRIVATE_KEY).finditer(scan.text):
        yield Finding(match.start(1), match.start(1) + len(match[1].rstrip()), PASSWORD)


def find_mentions(scan: Scan) -> Iterator[Finding]:
    for match in compiled(_MENTION).finditer(scan.low):
        is_code = scan.low.startswith(("(", "/"), match.end())
        if not (is_code or match[1] in _NOT_A_HANDLE or compiled(_CLOCK).fullmatch(match[1])):
            yield Finding(*match.span(1), USERNAME)
    for match in compiled(_DISCORD_TAG).finditer(scan.low) if "#" in scan.low else ():
        yield Finding(*match.span(), USERNAME)


def find_passengers(scan: Scan) -> Iterator[Finding]:
    """As on a ticket: WHITFIELD/TOBY MSTR."""
    for match in compiled(_PASSENGER).finditer(scan.text):
        yield from (Finding(*match.span(group), PERSON) for group in (1, 2))
