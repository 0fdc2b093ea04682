"""Street addresses: invented names and other numbers among the same street words."""

import re
from functools import cache
from importlib import import_module
from random import Random

from anonymizer.models.name_features import script_of
from anonymizer.notation import street_words as words
from anonymizer.notation.number_words import CARDINALS, ordinal_ending
from anonymizer.notation.plain import LETTER, compiled, plain, word_set
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import reshape

_BY_LOCALE = [*words.PREFIXES.items(), *words.WEAK_PREFIXES.items(), *words.ENDINGS.items()]
_ENGLISH = words.SUFFIXES | words.WEAK_SUFFIXES
_KEPT = frozenset().union(
    _ENGLISH,
    *(each for _, each in _BY_LOCALE),
    words.UNIT_WORDS,
    words.NUMBER_WORDS,
    words.PARTICLES,
    words.COMPASS,
    word_set(
        """h the of am an der im bis ter po p o box post office
        postfach postbus apartado postal caixa boite hundred izq izqda izda dcha dto esq
        og stock links rechts sal tv th mf em emelet as et οσ οροφοσ"""
    ),
)
_EAST_ASIAN_KEPT = (
    r"大道|胡同|号楼|单元|小区|丁目|番地|번길|หมู่(?:บ้าน|ที่)?|ซอย|ถนน|[มซถ]\.|(?<=\d)[동층호ー]"
    "|[路街巷弄段号號院楼樓室座栋幢层階番町市区區县県省都府로길]"
)
_TOKEN = (
    rf"(?P<number>\d+)(?P<ordinal>(?i:st|nd|rd|th)\b)?|{_EAST_ASIAN_KEPT}|[ºª]|[Cc]/"
    rf"|(?P<name>{LETTER}+|(?:(?!{_EAST_ASIAN_KEPT})(?:[^\W\d_]|[ก-๎]))+)"
)
_COORDINATES = r"(?=.*(?:\.\d\d|['′]))(?:[-\d.°, nsew'′\"″”]|%2c)+"
_FINER_THAN_DEGREES = r"(?<=\.)(?P<decimals>\d+)|\d\d?(?=(?:\.\d+)?['′’\"″”])"
# The Faker locales of each script; the first serves where the street's words suggest no other.
_LOCALES = {
    "Arabic": ("ar_AA", "fa_IR"),
    "Bengali": ("bn_BD",),
    "Cyrillic": ("ru_RU", "uk_UA"),
    "Devanagari": ("hi_IN",),
    "Greek": ("el_GR",),
    "Han": ("zh_CN", "ja_JP"),
    "Hangul": ("ko_KR",),
    "Hebrew": ("he_IL",),
    "Hiragana": ("ja_JP",),
    "Katakana": ("ja_JP",),
    "Tamil": ("ta_IN",),
    "Thai": ("th_TH",),
}
# A cut can part a vowel sign from its letter, or spoil a name of one syllable.
_UNBLENDED = ("bn_BD", "ta_IN", "th_TH", "vi_VN")


def canonical_address(value: str) -> str:
    """Names and numbers alone, so that "Lane" and "Ln." make no difference."""
    low = plain(value)
    tokens = [token[0] for token in compiled(_TOKEN).finditer(low)]
    told = [_split_ending(token)[0] for token in tokens if token not in _KEPT]
    return " ".join(told if any(token[0].isalpha() for token in told) else tokens)


def address(request: Request) -> str:
    low = plain(request.value)
    if compiled(_COORDINATES).fullmatch(low):
        return compiled(_FINER_THAN_DEGREES).sub(lambda part: _moved(part, request), request.value)
    standing_in = set(map(_street_word_as_name, low.split(",")))
    locale = "vi_VN" if compiled("[ơưđẠ-ỹ]").search(request.value) else _locale_of(low)

    def swap(token: re.Match[str]) -> str:
        old = token["name"]
        if token["number"]:
            new = reshape(token["number"], request.random("number", plain(token["number"])))
            return new + (ordinal_ending(int(new[-2:])) if token["ordinal"] else "")
        if not old or (plain(old) in _KEPT and plain(old) not in standing_in):
            return token[0]
        stem, ending = _split_ending(plain(old))
        new = _name_for(stem, locale, request.random("name", stem)) + old[len(old) - len(ending) :]
        return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new.lower()

    return compiled(_TOKEN).sub(swap, request.value)


def _words_of(low: str) -> list[str]:
    return [token["name"] for token in compiled(_TOKEN).finditer(low) if token["name"]]


def _street_word_as_name(line: str) -> str | None:
    """Park, in "4 Park Lane"."""
    names, is_numbered = _words_of(line), compiled(r"\d(?:st|nd|rd|th) (?!floor)").search(line)
    is_nameless = all(name in _KEPT or len(name) == 1 for name in names) and not is_numbered
    return next((name for name in names[:-1] if name in _ENGLISH), None) if is_nameless else None


def _moved(part: re.Match[str], request: Request) -> str:
    """The whole degrees stay, as a city does."""
    random = request.random("decimals", part[0])
    if part["decimals"]:
        return reshape(part[0], random)
    return f"{(int(part[0]) + random.randrange(1, 60)) % 60:0{len(part[0])}}"


def _split_ending(word: str) -> tuple[str, str]:
    ending = next(
        (each for each in words.JOINED_ENDINGS if word.endswith(each) and len(word) > len(each) + 2), ""
    )
    return word[: len(word) - len(ending)], ending


def _locale_of(low: str) -> str:
    names = _words_of(low)
    if "丁目" in low or "番" in low:
        return "ja_JP"
    if not {"marg", "nagar", "colony", "vihar"}.isdisjoint(names):
        return "en_IN"
    if not words.SUFFIXES.isdisjoint(names[-1:]):
        return "en_GB"
    forms = {*names, *(_split_ending(name)[1] for name in names)}
    return next((locale for locale, each in _BY_LOCALE if not each.isdisjoint(forms)), "en_GB")


def _name_for(stem: str, locale: str, random: Random) -> str:
    if stem in CARDINALS.split():
        numbers = CARDINALS.split()
        return random.choice(
            [each for each in (numbers[19:] if stem.endswith("ty") else numbers[:9]) if each != stem]
        )
    if locales := _LOCALES.get(script_of(stem)):
        locale = locale if locale in locales else locales[0]
    elif len(stem) < 3 or script_of(stem) != "Latin":
        return reshape(stem, random)
    elif any(locale in each for each in _LOCALES.values()):
        locale = "en_GB"
    surnames = _surnames(locale)
    new = stem
    while stem in plain(new):
        # Halves of two surnames sound local, yet are unlikely to name a street that exists.
        first, second = random.choice(surnames), random.choice(surnames)
        if locale in _UNBLENDED:
            new = first
            continue
        head = compiled(r".{2}.*?[^aeiouyаеиоуыя](?=[aeiouyаеиоуыя])|.{1,3}").match(first)
        tail = compiled(r"[aeiouyаеиоуыя].{2,4}$|.{1,2}$").search(second, min(1, len(second) - 1))
        new = (head[0] if head else first) + (tail[0] if tail else second)
    return new


@cache
def _surnames(locale: str) -> list[str]:
    try:
        provider = import_module(f"faker.providers.person.{locale}").Provider
    except ModuleNotFoundError:  # An older Faker lacks a few locales.
        provider = import_module("faker.providers.person.en_GB").Provider
    names = getattr(provider, "unisex_last_names", provider.last_names)
    return sorted(name for name in set(names) if compiled(r"[^\s'.-]+").fullmatch(name))
