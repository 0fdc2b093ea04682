"""Personal data that has a shape, or that a cue word or the previous turn announces.

Each step runs only if the text has the sign, digits or cue that it needs, and hides what it finds from the
vaguer steps after it.
"""

from anonymizer.detect.patterns import addresses, birth_dates, codes, credentials, emails, network, numbers
from anonymizer.detect.patterns.gate import may_hold_value
from anonymizer.detect.patterns.scan import Scan
from anonymizer.detect.patterns.vocabulary import DOT, HOME, NUMBER, PLATFORM, TOKEN
from anonymizer.notation.plain import compiled
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, EMAIL, ID, PASSWORD, USERNAME, Finding

_CREDENTIAL_KINDS = frozenset((PASSWORD, TOKEN, USERNAME, PLATFORM))
_SIGNS = r"[@/\\_#%:\[({<=-]|\.[a-z]"
_SAID_AT = r"[\[({<] ?at|[ _-]at[ _-]\S+[._-][a-z]"


def find_patterns(text: str, question: str = "") -> list[Finding]:
    """Everything but names in an unmasked text; `question` is the turn before it. Findings may overlap."""
    if not may_hold_value(text, question):
        return []
    scan = Scan(text, question)
    kinds, digit_count = scan.kinds, scan.digit_count
    has_signs = compiled(_SIGNS).search(scan.low) is not None
    if has_signs or digit_count:
        _find_technical(scan)
    if (
        DOT in kinds
        or (has_signs and ("@" in scan.low or compiled(_SAID_AT).search(scan.low)))
        or EMAIL in kinds
    ):
        scan.take(emails.find_said_emails(scan))
    if "com" in scan.low and any(provider in scan.low for provider in emails.PROVIDERS):
        scan.take(emails.find_run_together_emails(scan))
    if not _CREDENTIAL_KINDS.isdisjoint(kinds):
        scan.take(credentials.find_announced_credentials(scan))
    if has_signs and ("@" in scan.low or "u/" in scan.low or "#" in scan.low):
        scan.take(credentials.find_mentions(scan))
    if DATE_OF_BIRTH in kinds:
        scan.take(birth_dates.find_birth_dates(scan))
    if digit_count > 3:
        scan.take(codes.find_national_ids(scan))
    if digit_count > 11:
        scan.take(numbers.find_cards(scan))
    if digit_count or ADDRESS in kinds or HOME in kinds:
        scan.take(addresses.find_addresses(scan))
    scan.take(numbers.find_dictated(scan))
    if digit_count:
        _find_numbered(scan)
    if ID in kinds or NUMBER in kinds:
        scan.take(codes.find_announced_capitals(scan))
    return scan.findings


def _find_technical(scan: Scan) -> None:
    low = scan.low
    if len(low) > 15:
        scan.take(credentials.find_keys(scan))
    if scan.digit_count > 3 or "::" in low:
        scan.take(network.find_ip_addresses(scan))
    links = network.find_links(scan) if "/" in low or "www." in low or "=" in low else []
    scan.take(part for link in links for part in network.personal_parts(scan, link))
    if "@" in low or "%40" in low:
        scan.take(emails.find_typed_emails(scan))
    if "/" in low or "\\" in low or compiled(r"\w\.[a-z]").search(low):
        scan.take(network.find_named_places(scan))
    if links:
        scan.hide(link.span() for link in links)
    if scan.digit_count > 7:
        scan.take(codes.find_ibans(scan))


def _find_numbered(scan: Scan) -> None:
    if not codes.CODE_KINDS.isdisjoint(scan.kinds):
        scan.take(codes.find_announced_codes(scan))
    if scan.digit_count > 1:
        scan.take(addresses.find_postcodes(scan))
    if scan.digit_count > 2:
        scan.take(numbers.find_numbers(scan))
