"""Cards, IBANs, ids, postcodes, IP addresses and secrets."""

import ipaddress
from itertools import product
from random import Random
from string import ascii_lowercase, digits

from anonymizer.notation.handles import KEY_PREFIX
from anonymizer.notation.plain import compiled, plain
from anonymizer.notation.schemes import (
    WEAK_SCHEMES,
    Scheme,
    iban_check_digits,
    is_valid,
    passes_luhn,
    scheme_of,
)
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import characters_of, pour, redraw, reshape

# Issuer numbers that payment processors publish for tests, by how a brand's numbers start.
_TEST_ISSUERS = {
    "34": "343434",
    "35": "353011",
    "37": "378282",
    "62": "620000",
    "2": "222300",
    "3": "305693",
    "4": "400000",
    "5": "555555",
    "6": "601111",
}
_DOCUMENTATION_NETWORKS = ("192.0.2.", "198.51.100.", "203.0.113.")
_DOCUMENTATION_ATTEMPTS = 10
_POSTCODE_LETTERS = "abehjlnprtwxy"  # Allowed in every place of British and Canadian codes.
_SIGNS = "!#$%*+?"


def card(request: Request) -> str:
    old = request.canonical
    if not old.isdecimal():
        return reshape(request.value, request.random())
    # "Ending in 1234" must agree with the full number, so the last four follow only from the last four.
    ending = redraw(old[-4:], request.random("ending", old[-4:]))
    if not 12 <= len(old) <= 19:
        return pour(redraw(old[:-4], request.random()) + ending, request.value)
    issuer = _TEST_ISSUERS.get(old[:2]) or _TEST_ISSUERS.get(old[0], "400000")
    start = issuer + redraw(old, request.random())[6:-5]
    return pour(next(filter(passes_luhn, (start + digit + ending for digit in digits))), request.value)


def iban(request: Request) -> str:
    from stdnum.iban import is_valid as is_valid_iban

    old, random = request.canonical, request.random()
    if not compiled(r"[a-z]{2}[0-9]{2}[a-z0-9]{8,30}").fullmatch(old):
        return reshape(request.value, random)
    # Some countries have a second checksum inside, which one draw in a hundred or so passes.
    for _ in range(3000 if is_valid_iban(old) else 1):
        account = redraw(old, random)[4:]
        new = old[:2] + iban_check_digits(old[:2], account) + account
        if is_valid_iban(new):
            break
    return pour(new, request.value)


def identifier(request: Request) -> str:
    old, random = request.canonical, request.random()
    scheme = scheme_of(old) or scheme_of(plain(request.first).strip()) or scheme_of(old, WEAK_SCHEMES)
    if len(old) == 9 and old.isdecimal():  # Perhaps a social security number, however it is written.
        scheme = (scheme_of(old, WEAK_SCHEMES) or Scheme(r"\d{9}"))._replace(layout="9??1")
    if scheme:
        return pour(_in_scheme(scheme, old, random), request.value)
    # A short prefix such as "INV-" names the kind of record, not the person.
    prefix = compiled(r"[a-z]{2,5}(?=[-_#/]\w{4})").match(plain(request.first))
    kept = prefix.end() if prefix and not old.isalpha() and old.startswith(prefix[0]) else 0
    return pour(old[:kept] + redraw(old[kept:], random), request.value)


def _in_scheme(scheme: Scheme, old: str, random: Random) -> str:
    layout = scheme.layout.replace("mm", "0n").replace("dd", "1n").ljust(len(old), "?")
    for _ in range(200):
        signs = zip(layout, old, redraw(old, random), strict=False)
        new = "".join(
            {"=": kept, "?": drawn, "n": random.choice(digits[1:])}.get(sign, sign)
            for sign, kept, drawn in signs
        )
        for ending in _check_characters(old) if scheme.module else [new[-1]]:
            candidate = new[: -len(ending)] + ending
            if is_valid(scheme, candidate):
                return candidate
    return new


def _check_characters(old: str) -> list[str]:
    if old[-1].isalpha():
        return list(ascii_lowercase)
    return [*digits, *map("".join, product(digits, repeat=2))]


def postcode(request: Request) -> str:
    old, random = request.canonical, request.random()
    area = len(old) - len(old.lstrip(ascii_lowercase)) if not old.isalpha() else 0  # Like the city, it stays.
    area = area if area < 3 else 0
    new = [
        random.choice(_POSTCODE_LETTERS) if each in ascii_lowercase else each
        for each in redraw(old[area:], random)
    ]
    return pour(old[:area] + "".join(new), request.value)


def canonical_ip(value: str) -> str:
    address = value.strip().lower().replace(" dot ", ".").replace("[.]", ".")
    try:
        return ipaddress.ip_address(
            compiled(r"(?<![^.])0+(?=\d+(?:\.|$))").sub("", plain(address))
        ).compressed
    except ValueError:
        return characters_of(value)


def ip_address(request: Request) -> str:
    old, random = request.canonical, request.random()
    if ":" in old:
        groups = [f"{random.randrange(0x1000, 0x10000):x}" for _ in range(6)]
        new = "2001:db8::" + ":".join(groups[3:]) if "::" in old else "2001:db8:" + ":".join(groups)
        new = new if "::" in request.value else ipaddress.IPv6Address(new).exploded
        return new.upper() if request.value.isupper() else new
    if "." not in old:
        return reshape(request.value, random)
    if request.attempt < _DOCUMENTATION_ATTEMPTS:
        network = random.choice([each for each in _DOCUMENTATION_NETWORKS if not old.startswith(each)])
    else:  # The documentation ranges are filling up; this one is reserved too.
        network = f"240.{random.randrange(256)}.{random.randrange(256)}."
    dot = next((each for each in (" dot ", "[.]") if each in request.value), ".")
    return f"{network}{random.randrange(1, 255)}".replace(".", dot)


def canonical_secret(value: str) -> str:
    characters = characters_of(value)
    return characters if characters.isdecimal() and not compiled(r"[^\w\s,-]").search(value) else value


def secret(request: Request) -> str:
    value, random = request.value, request.random()
    if not any(map(str.isalnum, value)):
        return "".join(random.choice(_SIGNS) for _ in value)
    prefix = compiled(KEY_PREFIX + r"(?=.{12})").match(value)
    kept = prefix.end() if prefix else 0
    return value[:kept] + reshape(value[kept:], random)
