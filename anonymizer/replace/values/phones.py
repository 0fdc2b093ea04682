"""Phone numbers that ring nowhere: from a range kept for fiction, or else from no assigned range."""

from random import Random
from typing import NamedTuple

from anonymizer.notation.plain import compiled, digits_of, plain
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import characters_of, pour, redraw, reshape

# By calling code, the ranges that regulators keep for drama.
_FICTIONAL = {
    33: "19900#### 26191#### 35301#### 46571#### 53649#### 63998####",
    44: "1632960### 1144960### 1214960### 1314960### 1414960### 1514960### 2079460### 3069990### "
    "7700900### 8081570###",
    46: "70174061# 8465004##",
    47: "6805####",
    49: "3023125### 4066969### 6990009### 8999998### 17139200## 176040690##",
    61: "25550#### 35550#### 75550#### 85550#### 49157015*",
    353: "2091##### 890110###",
}
_US_AREAS = (
    "202 203 206 207 208 212 213 214 215 216 217 301 302 303 304 305 307 312 313 314 401 402 404 406 415 503"
)
_CANADIAN_AREAS = "204 250 306 403 416 418 506 514 519"
# Where a number without a calling code may be from, likeliest first. Nearly any number is valid in Germany.
_LIKELY_REGIONS = "US GB FR AU ES IN CN BR RU IT MX NL TR ID JP KE NG ZA SA EG PL PT DE"
_EXTENSION = r"(?i)(?<=\d) ?(?:x|ext\.?|extension) ?\d{1,5}$"
_FICTIONAL_ATTEMPTS = 25


class _Number(NamedTuple):
    calling_code: int | None
    #: The digits after the calling code and the trunk prefix.
    national: str


def canonical_phone(value: str) -> str:
    national = _parse(value).national
    # A leading 1 may be the North American calling code or part of the number, so it cannot count.
    return (national.removeprefix("1") if len(national) == 11 else national) or characters_of(value)


def phone(request: Request) -> str:
    number, random = _parse(request.first), request.random()
    extension = compiled(_EXTENSION).search(request.value)
    value = request.value[: extension.start()] if extension else request.value
    # A field can say "tel:" or "whatsapp:" first.
    start = 0 if characters_of(value).isdecimal() else len(compiled(r"\d").split(value, 1)[0])
    old = characters_of(value[start:])
    if not 7 <= len(number.national) <= 13 or not (old.isascii() and old.isdigit()):
        return reshape(request.value, random)
    codes = [number.calling_code] if number.calling_code else _likely_codes(request.first, number.national)
    is_fictional = codes and request.attempt < _FICTIONAL_ATTEMPTS
    new = _fictional(codes[0], number.national, random) if is_fictional else None
    if new and codes[0] not in (1, 44) and not _is_clearly_from(codes[0], request.first, number.national):
        new = (
            None if any(_is_valid(code, new) for code in codes[1:]) else new
        )  # It would ring in another country.
    new = (new or _unassigned(codes, number.national, random))[-len(old) :]
    ending = extension[0].rstrip("0123456789") if extension else ""
    ending += reshape(request.value[len(value) + len(ending) :], random)
    return value[:start] + pour(old[: -len(new)] + new, value[start:]) + ending


def _parse(value: str) -> _Number:
    import phonenumbers

    low = compiled(_EXTENSION).sub("", plain(value))
    digits = digits_of(characters_of(low))
    is_marked = bool(compiled(r"\D*(?:\+|plus )").match(low)) or (
        digits.startswith("00") and len(digits) > 10
    )
    if is_marked or (11 <= len(digits) <= 15 and digits[0] != "0" and not low.startswith("(")):
        whole = digits.lstrip("0")
        for length in (1, 2, 3):
            code, national = int(whole[:length] or 0), whole[length:].lstrip("0")
            is_known = code in phonenumbers.COUNTRY_CODE_TO_REGION_CODE
            if is_known and (is_marked or (_is_in_use(code, national) and not _is_long_national(low))):
                return _Number(code, national)
    if len(digits) == 11 and digits[0] == "8" and _is_in_use(7, digits[1:]):  # Russia's trunk prefix is 8.
        return _Number(7, digits[1:])
    return _Number(None, digits.lstrip("0"))


def _is_long_national(low: str) -> bool:
    """Brazilian and Chinese mobile numbers have eleven digits, and can look like a calling code and ten."""
    return bool(compiled(r"\d\d[ -]9\d{4}[ -]\d{4}|1\d\d[ -]\d{4}[ -]\d{4}").fullmatch(low))


def _is_valid(code: int, national: str) -> bool:
    import phonenumbers

    return len(national) > 3 and phonenumbers.is_valid_number(phonenumbers.PhoneNumber(code, int(national)))


def _is_in_use(code: int, national: str) -> bool:
    return _is_fictional(code, national) or _is_valid(code, national)


def _is_fictional(code: int, national: str) -> bool:
    ranges = _FICTIONAL.get(code, "###55501##" if code == 1 else "").replace(" ", "|")
    return bool(national and compiled(ranges.replace("#", ".").replace("*", ".")).fullmatch(national))


def _is_clearly_from(code: int, value: str, national: str) -> bool:
    import phonenumbers

    return _is_fictional(code, national) or _is_grouped_as(
        phonenumbers.region_code_for_country_code(code), value
    )


def _is_grouped_as(region: str, value: str) -> bool:
    import phonenumbers

    groups = compiled(r"\d+").findall(plain(value))
    number = phonenumbers.PhoneNumber(phonenumbers.country_code_for_region(region), int("".join(groups) or 0))
    written = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    return len(groups) > 1 and compiled(r"\d+").findall(written) == groups


def _likely_codes(value: str, national: str) -> list[int]:
    """The calling codes under which a national number is in use, likeliest first."""
    import phonenumbers

    if len(national) == 7:
        return [1]
    has_trunk = digits_of(characters_of(value)).startswith("0")
    regions = [
        region
        for region in _LIKELY_REGIONS.split()
        if (
            region == "IN"
            or has_trunk == (phonenumbers.ndd_prefix_for_region(region, True) == "0")
            or region in ("CN", "BR")
        )
        and _is_in_use(phonenumbers.country_code_for_region(region), national)
    ]
    codes = [phonenumbers.country_code_for_region(region) for region in regions]
    codes.sort(key=lambda code: not _is_clearly_from(code, value, national))
    return [1] if len(national) == 10 and not has_trunk and not codes else codes


def _fictional(code: int, national: str, random: Random) -> str | None:
    if code == 1:
        ranges = [area + "55501##" for area in _areas(national) if not national.startswith(area)]
        ranges = [random.choice(ranges)[-len(national) :]]
    else:
        ranges = _FICTIONAL.get(code, "").split()
    ranges = [each for each in ranges if len(each) == len(national)]
    if not ranges:
        return None
    chosen = max(ranges, key=lambda each: [one == other for one, other in zip(each, national, strict=True)])
    signs = {"#": "0123456789", "*": "6789"}
    new = national
    while new[-2:] == national[-2:]:
        new = "".join(random.choice(signs.get(sign, sign)) for sign in chosen)
    return new


def _areas(national: str) -> list[str]:
    import phonenumbers

    region = phonenumbers.region_code_for_number(phonenumbers.PhoneNumber(1, int(national)))
    return (_CANADIAN_AREAS if region == "CA" else _US_AREAS).split()


def _unassigned(codes: list[int], national: str, random: Random) -> str:
    """A number of the same length that is valid under none of the codes; its first digit stays if it can."""
    for kept in [1] * 15 + [0] * 45:
        new = national[:kept] + redraw(national, random)[kept:]
        if not any(_is_valid(code, new) for code in codes):
            return new
    return _unassigned(codes[:-1], national, random)  # Together they leave no gap; drop the least likely.
