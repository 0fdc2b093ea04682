"""Handles, email addresses and links. Their words follow the conversation's names."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from anonymizer.notation.handles import AT, DOT, FILE_ENDINGS, PROVIDERS, SAID_SIGNS, is_opaque
from anonymizer.notation.number_words import digit_names
from anonymizer.notation.plain import any_of, compiled, plain
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import cased_like, reshape

_RUN = r"\d+|(?:[^\W\d_]|[\u0900-\u0963\u0981-\u0d7f])+"
_RESERVED_ENDINGS = ("com", "org", "net")
_LONGEST_HANDLE = 200


class _Email(NamedTuple):
    local: str
    at: str
    domain: str


def canonical_handle(value: str) -> str:
    return plain(value).strip().lstrip("@")


def handle(request: Request) -> str:
    return _renamed(request.value, request)


def _renamed(value: str, request: Request) -> str:
    if len(value) > _LONGEST_HANDLE or is_opaque(value):
        return reshape(value, request.random())

    def swap(run: re.Match[str]) -> str:
        old = run[0]
        if old.isdecimal():
            kept = 2 if compiled(r"(?:19|20)\d\d").fullmatch(old) else 0  # A year stays a year.
            return old[:kept] + reshape(old[kept:], request.random("digits", plain(old)))
        if old in FILE_ENDINGS and value.endswith(".", 0, run.start()):
            return old
        return cased_like(request.word_for(old.lower()), old)

    suffix = str(request.random().randrange(1, 10 ** min(request.attempt + 1, 6))) if request.attempt else ""
    return compiled(_RUN).sub(swap, value) + suffix


def _parse_email(value: str) -> _Email | None:
    low = plain(value)
    signs = list(compiled(AT).finditer(low, 0, _LONGEST_HANDLE))
    sign = next((each for each in signs if "@" in each[0] or "%" in each[0]), signs[-1] if signs else None)
    if sign and sign.start():
        return _Email(value[: sign.start()], value[sign.start() : sign.end()], value[sign.end() :])
    run_together = compiled(rf"( ?){any_of(PROVIDERS)}[ .]?com$").search(low, 1)
    if run_together:
        return _Email(value[: run_together.start()], run_together[1], value[run_together.end(1) :])
    return None


def _typed(said: str) -> str:
    """ "j dot smith eight one" as it would be typed."""
    low = compiled(DOT).sub(".", plain(unquote(said)))
    for sign, names in SAID_SIGNS.items():
        low = compiled(f" (?:{names}) ").sub(sign, low)
    digits = {name: str(digit) for digit, name in enumerate(digit_names("en"))} if " " in low else {}
    return "".join(digits.get(word, word) for word in low.split())


def canonical_email(value: str) -> str:
    parts = _parse_email(value.strip())
    return f"{_typed(parts.local)}@{_typed(parts.domain)}" if parts else canonical_handle(value)


def email(request: Request) -> str:
    value = request.value.strip()
    parts = _parse_email(value)
    if parts is None:
        return handle(request)
    is_typed = compiled(r"[\s%\[({]|[_-]dot[_-]").search(parts.local) is None
    local = _renamed(parts.local if is_typed else _typed(parts.local), request)
    dot = compiled(DOT).search(plain(parts.domain))
    dot_sign = parts.domain[dot.start() : dot.end()] if dot else "." if "@" in parts.at else parts.at[:1]
    if not is_typed and "%" in parts.local:
        local = quote(local)
    elif not is_typed:
        local = local.replace(".", dot_sign or ".")
        for sign, names in SAID_SIGNS.items():
            if said := compiled(f" (?:{names}) ").search(plain(parts.local)):
                local = local.replace(sign, parts.local[said.start() : said.end()])
    old_domain = _typed(parts.domain)
    endings = [ending for ending in _RESERVED_ENDINGS if old_domain != f"example.{ending}"]
    new = f"{local}{parts.at}example{dot_sign}{request.random('domain', old_domain).choice(endings)}"
    return new.upper() if value.isupper() else new


def canonical_link(value: str) -> str:
    return unquote(value.strip())


def link(request: Request) -> str:
    """A part of a link, or a whole one from a field that holds someone's page."""
    whole = compiled(r"(?is)([a-z]{2,12}://|www\.|(?=[\w.-]+\.[a-z]{2,}/))([^/?#]+)(.*)").match(request.value)
    if whole:
        site = _renamed(whole[2].removeprefix("www.").split(".")[0].split("@")[-1], request).lower()
        return f"{whole[1]}{site}.example.com{_renamed(unquote(whole[3]), request)}".replace(" ", "%20")
    value = unquote(request.value)
    if value == request.value:
        return reshape(value, request.random())
    return quote(_renamed(value, request), safe="+", errors="replace")
