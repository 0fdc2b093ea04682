"""The days and years of dates in words. One function writes them, and a table of all it writes reads them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from anonymizer.notation.number_words import digit_names, number_in_words
from anonymizer.notation.plain import LETTER, compiled, plain, word_set

# What comes before the last two digits in the 1900s and in the 2000s.
_CENTURIES = {
    "en": [("nineteen ", "two thousand "), ("nineteen ", "twenty ")]
    + [(f"{start} hundred ", "two thousand ") for start in ("nineteen", "one thousand nine")],
    "es": [("mil novecientos ", "dos mil ")],
    "fr": [(f"{start} cent ", "deux mille ") for start in ("mille neuf", "mil neuf", "dix-neuf")],
    "de": [
        ("neunzehnhundert", "zweitausend"),
        ("neunzehn", "zwanzig"),
        ("eintausendneunhundert", "zweitausend"),
    ],
    "pt": [("mil novecentos e ", "dois mil e ")],
    "it": [("millenovecento", "duemila")],
    "nl": [("negentienhonderd", "tweeduizend"), ("negentien ", "tweeduizend ")],
    "ru": [("тысяча девятьсот ", "две тысячи ")],
    "tr": [("bin dokuz yüz ", "iki bin ")],
    "zh": [("一九", "二〇")],
}
# The endings that an ordinal can have.
_ENDINGS = {"en": ["h"], "de": ["en", "er", "e"], "nl": ["e"], "ru": ["ого", "ое", "ом"]}
_ORDINAL_STEMS = {
    "de": {"eins": "erst", "drei": "dritt", "sieben": "siebt", "acht": "acht"},
    "nl": {"een": "eerst", "drie": "derd", "acht": "achtst"},
    "ru": {"один": "перв", "два": "втор", "три": "треть", "четыре": "четвёрт", "семь": "седьм"}
    | {"восемь": "восьм", "сорок": "сороков", "девяносто": "девяност"},
}
_ENGLISH_ORDINALS = {1: "first", 2: "second", 3: "third", 5: "fifth", 8: "eighth", 9: "ninth", 12: "twelfth"}
_FIRST_DAYS = {"es": "primero", "fr": "premier", "pt": "primeiro", "it": "primo"}
_DIGIT_BY_DIGIT = "digits"
_LINKS = word_set("and y et e")
_RESPELT = {
    "零": "〇",
    "vingts": "vingt",
    "cents": "cent",
    "quatorze": "catorze",
    "deza": "deze",
    "toott": "tott",
}
_TO_RESPELL = "|".join(_RESPELT)
_YEARS = range(1900, 2040)
_MOST_WORDS = 8
_WORD = rf"{LETTER}+|[〇零一二三四五六七八九十]+"


class Style(NamedTuple):
    language: str
    ending: str
    centuries: tuple[str, str]


class Said(NamedTuple):
    number: int
    style: Style


def say(number: int, style: Style) -> str:
    language, ending, centuries = style
    if number >= 100:
        start, rest = centuries[number >= 2000], number % 100
        if language == "zh":
            return start + say(rest, style._replace(ending=_DIGIT_BY_DIGIT))
        if not rest:
            whole = _CENTURIES[language][0][number >= 2000].removesuffix(" e ").strip()
            return whole.replace("две тысячи", f"двухтысячн{ending}") if ending else whole
        return start + "oh " * (rest < 10 and start in ("nineteen ", "twenty ")) + say(rest, style)
    if ending == _DIGIT_BY_DIGIT:
        return "".join(digit_names(language)[int(digit)] for digit in f"{number:02}").replace("零", "〇")
    words = number_in_words(number, language)
    head, space, last = words.rpartition(" ")
    return head + space + _ordinal(last, number, language, ending) if ending else words


def _ordinal(word: str, number: int, language: str, ending: str) -> str:
    if language == "en":
        return (
            _ENGLISH_ORDINALS.get(number if number < 20 else number % 10)
            or compiled("y$").sub("ie", word) + "th"
        )
    stem = _ORDINAL_STEMS[language].get(word)
    if language == "ru":
        stem = stem or word.removesuffix("ь").replace("ьдесят", "идесят").replace("восеми", "восьми")
        return stem + ("е" + ending[1:] if stem.endswith("ь") else ending)
    return (stem or word + ("st" if number >= 20 else "t" if language == "de" else "d")) + ending


def _key(words: Iterable[str]) -> str:
    key = "".join(word for word in words if word not in _LINKS)
    return compiled(_TO_RESPELL).sub(lambda match: _RESPELT[match[0]], key)


@cache
def _table(language: str) -> dict[str, Said]:
    table: dict[str, Said] = {}
    endings = ["", *_ENDINGS.get(language, ()), *[_DIGIT_BY_DIGIT] * (language == "zh")]
    for ending, centuries in product(endings, _CENTURIES[language]):
        style = Style(language, ending, centuries)
        # Only Russian says its years as ordinals.
        numbers = (
            (*range(1, 100), *_YEARS) if ending in ("", _DIGIT_BY_DIGIT) or language == "ru" else range(1, 32)
        )
        for number in numbers:
            table.setdefault(_key(compiled(_WORD).findall(plain(say(number, style)))), Said(number, style))
    if language in _FIRST_DAYS:
        table[_FIRST_DAYS[language]] = Said(1, Style(language, "", _CENTURIES[language][0]))
    return table


@cache
def _tails(language: str) -> frozenset[str]:
    return frozenset(key[start:] for key in _table(language) for start in range(len(key)))


def find_said(low: str, languages: Iterable[str]) -> Iterator[tuple[int, int, Said]]:
    """Days and years, from the right, so that "twenty nineteen eighty five" is a day and a year."""
    known = [language for language in languages if language in _CENTURIES]
    words = list(compiled(_WORD).finditer(low))
    while words:
        readings = [each for language in known for each in _readings_at_end(low, words, language)]
        count, said = max(readings, key=lambda reading: reading[0], default=(1, None))
        if said:
            yield words[-count].start(), words[-1].end(), said
        del words[-count:]


def _readings_at_end(low: str, words: list[re.Match[str]], language: str) -> Iterator[tuple[int, Said]]:
    """How many of the last words make a number, and which."""
    for count in range(1, min(len(words), _MOST_WORDS) + 1):
        first, key = words[-count], _key(word[0] for word in words[-count:])
        is_apart = count > 1 and low[first.end() : words[1 - count].start()] not in (" ", "-")
        if is_apart or key not in _tails(language):
            return
        if key in _table(language) and first[0] not in _LINKS:
            yield count, _table(language)[key]
