"""Personal data that has a shape, or that a cue word or the previous turn announces.

Each step runs only if the text has the sign, digits or cue that it needs, and hides what it finds from the
vaguer steps after it.
"""

from anonymizer.detect.patterns import (
    addresses,
    birth_dates,
    codes,
    credentials,
    emails,
    lists,
    logins,
    marked,
    network,
    numbers,
    positions,
    postcodes,
    tables,
)
from anonymizer.detect.patterns.gate import may_hold_value
from anonymizer.detect.patterns.scan import Scan
from anonymizer.detect.vocabulary import DOT, HOME, NUMBER, SEED
from anonymizer.notation.handles import PROVIDERS
from anonymizer.notation.plain import compiled
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, EMAIL, ID, PASSWORD, Finding

_WRITTEN_AT = r"@|[\[({<] ?a[t)]|[ _-]at[ _-]\S{1,64}[._-][a-z]"


def find_patterns(text: str, question: str = "") -> list[Finding]:
    """Everything but names in an unmasked text; `question` is the turn before it. Findings may overlap."""
    if not may_hold_value(text, question):
        return []
    scan = Scan(tables.without_tags(text) if "</" in text else text, question)
    if "\n" in scan.text or "|" in scan.text:
        scan.take(tables.find_in_tables(scan.text, find_patterns))
    _find_technical(scan)
    _find_worded(scan)
    _find_numbered(scan)
    if scan.findings:
        scan.take(logins.find_after_logins(scan))
        scan.take(lists.find_listed(scan))
    return scan.findings


def _find_technical(scan: Scan) -> None:
    low = scan.low
    if compiled(r"[\w-]{16}|-----").search(low):
        scan.take(marked.find_keys(scan))
    if (scan.digit_count > 3 and ("." in low or ":" in low or DOT in scan.kinds)) or "::" in low:
        scan.take(network.find_ip_addresses(scan))
    if "." in low or "°" in low:
        scan.take(positions.find_positions(scan))
    if " -" in low or "_pass" in low:
        scan.take(logins.find_in_commands(scan))
    links = network.find_links(scan) if "/" in low or "www." in low or "=" in low else []
    if links:
        scan.take(part for link in links for part in network.personal_parts(scan, link))
    if "@" in low or "%40" in low:
        scan.take(emails.find_typed_emails(scan))
    if "/" in low or "\\" in low or compiled(r"\.[a-z]").search(low):
        scan.take(network.find_named_places(scan))
    if links:
        scan.hide(link.span() for link in links)
    if scan.digit_count > 7:
        scan.take(codes.find_ibans(scan))


def _find_worded(scan: Scan) -> None:
    low, kinds = scan.low, scan.kinds
    if DOT in kinds or EMAIL in kinds or compiled(_WRITTEN_AT).search(low):
        scan.take(emails.find_said_emails(scan))
    if "com" in low and any(provider in low for provider in PROVIDERS):
        scan.take(emails.find_run_together_emails(scan))
    if len(scan.words) > 11 and (SEED in kinds or PASSWORD in kinds):
        scan.take(logins.find_seed_phrases(scan))
    if not kinds.isdisjoint(credentials.LABELS) or "pass" in scan.words:
        scan.take(credentials.find_announced_credentials(scan))
    if "@" in low or "u/" in low or "#" in low:
        scan.take(marked.find_mentions(scan))
    if "/" in low:
        scan.take(marked.find_passengers(scan))
    if DATE_OF_BIRTH in kinds:
        scan.take(birth_dates.find_birth_dates(scan))
    elif scan.digit_count > 5:
        scan.take(birth_dates.find_among_details(scan))
        scan.take(birth_dates.find_abbreviated(scan))


def _find_numbered(scan: Scan) -> None:
    kinds, digit_count = scan.kinds, scan.digit_count
    if digit_count > 11:
        scan.take(numbers.find_cards(scan))
    if digit_count > 3:
        scan.take(codes.find_national_ids(scan))
    if digit_count or ADDRESS in kinds or HOME in kinds or not scan.low.isascii():
        scan.take(addresses.find_addresses(scan))
    scan.take(numbers.find_dictated(scan))
    if digit_count and not kinds.isdisjoint(codes.CODE_KINDS):
        scan.take(codes.find_announced_codes(scan))
    if digit_count > 1:
        scan.take(postcodes.find_postcodes(scan))
        scan.take(codes.find_references(scan))
    if digit_count > 2:
        scan.take(numbers.find_numbers(scan))
    if ID in kinds or NUMBER in kinds:
        scan.take(codes.find_announced_capitals(scan))
