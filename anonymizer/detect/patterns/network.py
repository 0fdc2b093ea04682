"""IP addresses, and the personal parts of links and paths."""

import ipaddress
import re
from collections.abc import Iterator
from urllib.parse import unquote

from anonymizer.detect.fields import label_of_field
from anonymizer.detect.patterns.scan import Scan
from anonymizer.detect.vocabulary import IMPERSONAL
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.notation.handles import is_opaque
from anonymizer.notation.plain import LETTER, UNSPACED, compiled, word_set
from anonymizer.records import ID, IP_ADDRESS, PASSWORD, PERSON, PHONE, URL, USERNAME, Finding

_IPV4 = r"(?<![a-z\d])(?<!\d\.)\d{1,3}(?:(?:\.|\[\.\]| dot )\d{1,3}){3}(?![a-z\d]|\.\d)"
_IPV6 = r"(?<![a-z\d])(?<![\da-f:]:)[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?:(?:\.\d{1,3}){3})?(?![a-z\d])"
_PUBLIC_RESOLVERS = ("8.8.8.8", "8.8.4.4", "1.1.1.1", "1.0.0.1", "9.9.9.9")
_VERSION_BEFORE = r"(?:[a-z]{2}[-_/]|[=~^]=|\b(?:v|to|chrome|firefox|windows|app|update|section|chapter) )\Z"

_LINK = (
    r"(?:(?<![a-z])[a-z]{2,12}://|(?<![a-z\d.@-])(?=(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,12}[/?]|www\.))"
    rf"(?:(?P<user>[^\s/:@]{{1,64}})(?::(?P<password>[^\s/]{{1,128}}))?@)?"
    rf"(?P<host>[^\s/?#<>\"'{UNSPACED}]*)"
    r"(?P<path>[^\s?#<>\"|，。]*)(?P<query>[^\s<>\"|，。]*)"
)
_OWN_SITE = (
    r"(?<![a-z\d-])(?!www\.)([a-z\d-]{3,40})\.(?:github\.io|wordpress\.com|blogspot\.com|tumblr\.com|substack\.com"
    r"|medium\.com|wixsite\.com|carrd\.co|bandcamp\.com|bsky\.social)"
)
_HOME_FOLDER = rf"(?:(?<![\w.])/(?:home|Users)/|:\\\\?[Uu]sers\\\\?)((?:{LETTER}|[\d._-]){{2,40}})(?<!\.)"
# Sites whose first path segment is somebody's name.
_PROFILE_SITES = word_set(
    """facebook.com fb.com m.me instagram.com twitter.com x.com tiktok.com github.com gitlab.com t.me
    telegram.me vk.com ok.ru pinterest.com twitch.tv soundcloud.com paypal.me venmo.com cash.app linktr.ee
    calendly.com cal.com about.me behance.net dribbble.com patreon.com ko-fi.com onlyfans.com wa.me weibo.com
    revolut.me monzo.me keybase.io"""
)
_SITE_PAGES = word_set(
    """about help support settings login signup home search explore privacy terms policies legal pricing
    features business ads watch events groups pages marketplace p reel reels stories share i intent hashtag
    orgs topics new edit me account accounts profile profiles password reset index list all public shared
    default guest user users username u in people download docs faq status create view details history track
    tracking confirm"""
)
_OWNER_SEGMENTS = word_set(
    """user users u profile profiles people person member members author authors patient patients customer
    customers client clients student students employee employees staff perfil usuario profil paypalme add"""
)
_RECORD_SEGMENTS = word_set(
    """account accounts order orders case cases claim claims booking bookings invoice invoices application
    applications ticket tickets track tracking reset reset-password verify confirm activate invite unsubscribe
    token share d s j folders"""
)
_OWNER_KEYS = word_set(
    "user u uid usr account acct customer client member patient profile login nick author applicant owner"
)
_WORD_PAIR = rf"(?:(?<=%20)|(?<![a-z\d%]))({LETTER}{{3,20}})(?=(?:[-._+]|%20)({LETTER}{{3,24}})(?!{LETTER}))"
_SECRET_KEY = (
    r"token|secret|passw|session|signature|auth|(?:^|[_-])(?:sid|sig|key|code|jwt|otp|pwd|pass|hash)$"
)
_RECORD_KEY = r"(?:^|[_-])(?:order|case|claim|booking|invoice|ticket|tracking|ref|lat|lon|lng)$"


def find_ip_addresses(scan: Scan) -> Iterator[Finding]:
    for match in compiled(_IPV4).finditer(scan.low):
        octets = [int(octet) for octet in compiled(r"\d+").findall(match[0])]
        if max(octets) > 255 or octets[0] in (0, 127, 255) or match[0] in _PUBLIC_RESOLVERS:
            continue
        if scan.is_announced(*match.span(), (IP_ADDRESS,)) or not _is_version(scan, match, octets):
            yield Finding(*match.span(), IP_ADDRESS)
    for match in compiled(_IPV6).finditer(scan.low) if scan.low.count(":") > 1 else ():
        address = match[0] if match[0].endswith("::") else match[0].rstrip(":")
        if len(address) > 7 and compiled(r"\d").search(address) and _is_ipv6(address):
            yield Finding(match.start(), match.start() + len(address), IP_ADDRESS)


def _is_version(scan: Scan, match: re.Match[str], octets: list[int]) -> bool:
    if compiled(r"\.0\d\d|\.000").search(match[0]) and octets[0] < 100:  # Thousands, written with dots.
        return True
    if sum(octet > 31 for octet in octets) > 1:
        return False
    if octets[0] < 10 and max(octets) < 32:
        return True
    return scan.is_announced(*match.span(), (IMPERSONAL,), closely=True) or bool(
        octets[0] != 10
        and compiled(_VERSION_BEFORE).search(scan.low, max(0, match.start() - 9), match.start())
    )


def _is_ipv6(address: str) -> bool:
    try:
        ipaddress.IPv6Address(address)
    except ValueError:
        return False
    return True


def find_links(scan: Scan) -> list[re.Match[str]]:
    return list(compiled(_LINK).finditer(scan.low))


def find_named_places(scan: Scan) -> Iterator[Finding]:
    """Home folders and personal sites, which carry their owner's handle."""
    for pattern, text in ((_HOME_FOLDER, scan.text), (_OWN_SITE, scan.low)):
        for match in compiled(pattern).finditer(text):
            if match[1].lower() not in _SITE_PAGES:
                yield Finding(*match.span(1), USERNAME)


def personal_parts(scan: Scan, link: re.Match[str]) -> Iterator[Finding]:
    end = link.start() + len(link[0].rstrip(".,;:!?)]}'*"))
    if link["password"]:
        yield Finding(*link.span("user"), USERNAME)
        yield Finding(*link.span("password"), PASSWORD)
    host = link["host"].removeprefix("www.").removeprefix("m.").removeprefix("mobile.")
    previous = "user" if host in _PROFILE_SITES else ""
    for segment in compiled("[^/]+").finditer(scan.low, link.start("path"), min(link.end("path"), end)):
        if finding := _in_segment(segment, previous, host):
            yield finding
        else:
            yield from _full_names(scan, *segment.span())
        previous = "user" if segment[0] == "in" and "linkedin" in host else segment[0]
    path = set(link["path"].split("/"))
    for pair in compiled(r"[?&#;]([^?&#;=]{1,40})=([^&#?]+)").finditer(scan.low, link.start("query"), end):
        yield from _in_parameter(scan, pair, host, path)


def _in_segment(segment: re.Match[str], previous: str, host: str) -> Finding | None:
    name, (start, end) = segment[0], segment.span()
    if "@" in name[1:] or "%40" in name or name.startswith("@\0"):
        return None
    if name[0] in "@~$" and len(name) > 2:
        return Finding(start + 1, end, USERNAME)
    if name in _SITE_PAGES or name.endswith((".php", ".html", ".aspx")) or name[0] in "{:":
        return None
    name = compiled(r"\.(?:json|xml|pdf|png|jpe?g|csv)$").sub("", name) or name
    end = start + len(name)
    if previous in _OWNER_SEGMENTS:
        if name.lstrip("+").isdigit():
            return Finding(start, end, PHONE if host in ("wa.me", "t.me") else ID)
        return Finding(start, end, URL if is_opaque(name) else USERNAME)
    if len(name) > 15 and name.isalnum() and is_opaque(name) and not compiled(r"[\da-f]+").fullmatch(name):
        return Finding(start, end, URL)  # Such a link is its holder's alone.
    if previous in _RECORD_SEGMENTS and len(compiled(r"\d").findall(name)) > (1 if len(name) > 7 else 3):
        return Finding(start, end, ID if name.isdigit() else URL)
    return None


def _in_parameter(scan: Scan, pair: re.Match[str], host: str, path: set[str]) -> Iterator[Finding]:
    key, value, (start, end) = unquote(pair[1]), pair[2], pair.span(2)
    if (
        "@" in value
        or "%40" in value
        or not value.strip("\0")
        or value in ("true", "false", "null", "0", "1")
    ):
        return
    label = (
        PERSON if key in ("first", "last", "fn", "ln") else label_of_field(scan.text[slice(*pair.span(1))])
    )
    if label == PERSON:
        if len(compiled(r"\+|%20").findall(value)) > 3:  # A title.
            return
        for word in compiled(r"%2[0c]|((?:[^\W\d_]|%[c-e][\da-f](?:%[89ab][\da-f])+)+)").finditer(
            scan.low, start, end
        ):
            if word[1]:
                yield Finding(*word.span(), URL if "%" in word[1] else PERSON)
    elif label:
        yield Finding(start + 3 * value.startswith("%2b"), end, URL if "%" in value[3:] else label)
    elif key in _OWNER_KEYS or (key == "id" and (host in _PROFILE_SITES or path & _OWNER_SEGMENTS)):
        yield Finding(start, end, ID if value.isdigit() else USERNAME)
    elif key == "id" and not _RECORD_SEGMENTS.isdisjoint(path):
        yield Finding(start, end, ID if value.isdigit() else URL)
    elif compiled(_SECRET_KEY).search(key) and len(value) > 5:
        yield Finding(start, end, URL)
    elif compiled(_RECORD_KEY).search(key) and len(compiled(r"\d").findall(value)) > 3:
        yield Finding(start, end, ID)
    elif not key.startswith("utm_"):
        yield from _full_names(scan, start, end)


def _full_names(scan: Scan, start: int, end: int) -> Iterator[Finding]:
    """A given name and a word that can only be a surname, as in "/files/ines-valcourt-cv.pdf"."""
    if "%40" in scan.low[start:end] or "@" in scan.low[start:end]:
        return
    for pair in compiled(_WORD_PAIR).finditer(scan.low, start, end):
        first, second = map(shipped_lexicon().stats, pair.groups())
        if (
            first.given >= 0.5
            and not first.everyday
            and (second.english < 2.5 or (second.family >= 0.5 and not second.everyday))
        ):
            yield from (Finding(*pair.span(group), PERSON) for group in (1, 2))
