"""A street's name and house number, found from its street word in the three orders that languages use."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from anonymizer.detect.patterns.outline import STREET
from anonymizer.detect.patterns.postcodes import postcode_after
from anonymizer.detect.patterns.scan import Scan, frequency, is_quantity
from anonymizer.detect.vocabulary import FUNCTION_WORDS, LIVED_AT, PLACED, UNITS
from anonymizer.memo import by_word
from anonymizer.notation import street_words as words
from anonymizer.notation.number_words import CARDINALS
from anonymizer.notation.plain import LETTER, any_of, compiled, word_set

Span = tuple[int, int]

SUFFIXES = words.SUFFIXES | words.WEAK_SUFFIXES
_WEAK_PREFIXES = frozenset().union(*words.WEAK_PREFIXES.values())
_PREFIXES = _WEAK_PREFIXES.union(*words.PREFIXES.values())
_WEAK_ENDINGS = word_set(
    "weg platz cd sk cad str gade gata katu kade damm laan hof pad baan tie ring gaten cesta ut ter alle"
)
_ENGLISH_ENDINGS = word_set("pad tie ring ut ter alle")
# Without a house number, other weak suffixes name towns too: "Palm Springs".
_NUMBERLESS = word_set(
    "drive way court place close square circle gardens row walk alley cottage house apartments"
)
_NOT_NAMES = (FUNCTION_WORDS - words.COMPASS - {"may"}) | word_set(
    "hard usb flash disk google wheel test thumb ssd different lane way"
)

HOUSE = r"\d{1,6}(?: ?(?:bis|ter)\b|/?[a-zа-я]\b)?(?:[-/]\d{1,4}[a-z]?){0,2}(?![a-z\d]|[:.]\d)"
_NUMBER_WORD = rf"(?:{any_of(words.NUMBER_WORDS)}[.:°]{{0,2}} ?|# ?|№ ?)"
UNIT = (
    rf"(?<!\w)(?:{any_of(words.UNIT_WORDS)}[.:]? ?{_NUMBER_WORD}?|# ?)"
    r"(?:[a-z]-?)?\d{1,5}(?:[\u0900-\u0dff]{1,3}|(?:-?[a-z]|-\d{1,3})?\b)"
)
UNITS_AFTER = (
    rf"\.?(?: ?[,/\n]? ?(?:{UNIT}|(?:apt|flat|unit)\.? [a-h]\b|\d\d?(?:st|nd|rd|th) floor"
    r"|(?:as|et)\.? \d\d?(?=,|\.?\Z)|h0\d{3}\b|st\. t[hv]\b|\d\d?οσ οροφοσ"
    r"|\d\d?\. ?(?:og|etage|stock|sal|tv|th|mf|em|emelet)\b(?: links| rechts)?"
    r"|\d\d?[°ª](?: ?(?:[a-d]|izqd?a?|izda|dcha|dto|esq)\b)?)){1,4}"
)
WORD = rf"(?:{LETTER}(?:{LETTER}|['-]){{0,30}}|\d{{1,3}}(?:st|nd|rd|th))"
_WORD_BEFORE = rf"(?<![\w'-])({WORD}(?:(?<=\b\w)\.|(?<=\b\w\w)\.)?) \Z"
# A full stop after a long word ends the sentence.
_WORD_AFTER = rf"(?:(?<!\w{{5}})\. ?| |(?<=/))(?:[ld]'|of the |of )?({WORD}|\d\d?(?= de | [a-z]+,? \d))"
_HOUSE_BEFORE = (
    r"(?<![\w$£€:.])(?<!\d,)(?<!\bi - )(?<!\bi-)"  # Not a price, a time or an interstate.
    rf"(?:{HOUSE}(?:,? |,?\n ?)|(?:(?:{any_of(CARDINALS)}|hundred)[ -]){{1,4}})\Z"
)
_HOUSE_AFTER = rf"\.?,? ?{_NUMBER_WORD}?(?P<house>{HOUSE})(?: ?# ?\d+ ?- ?\d+)?"
_AFTER_SUFFIX = (
    r" (?:[NS][EW]?|[EW]|North|South|East|West)\b(?!['’])|(?i:(?<=county road)|(?<=highway)) \d{1,3}\b"
)
_ODD_AMOUNT = r"\d{2,4}[1-9]\b"
_STEM = rf"(?<![\w-])(?:{LETTER}|-){{1,40}}\Z"
_TURKISH_STREET_NEXT = r"\.? \w+\.? (?:sok|sk\b|cad|cd\b)"


def find_streets(scan: Scan) -> Iterator[Span]:
    low = scan.low
    spans: list[Span | None] = []
    if scan.kinds.isdisjoint(LIVED_AT) and not compiled(STREET).search(scan.outline):
        return iter(())
    if not SUFFIXES.isdisjoint(scan.words):
        spans += [_before_suffix(scan, match) for match in _anchor(SUFFIXES).finditer(low)]
    if not _PREFIXES.isdisjoint(scan.words) or "c/" in low or "пр-т" in low:
        spans += [_after_prefix(scan, match) for match in _anchor(_PREFIXES).finditer(low)]
    if scan.digit_count and any(map(_has_ending, scan.words)):
        spans += [
            _around_ending(scan, match)
            for match in _anchor(words.ALL_ENDINGS, inside_word=True).finditer(low)
        ]
    return filter(None, spans)


def unnumbered_streets(scan: Scan) -> Iterator[Span]:
    """Each plain street word with the name before it, in a text with a digit."""
    if scan.digit_count and not words.SUFFIXES.isdisjoint(scan.words):
        for suffix in _anchor(words.SUFFIXES).finditer(scan.low):
            if starts := _in_one_case(scan, _name_starts(scan, suffix.start(), 2)):
                yield starts[-1], suffix.end()


def _in_one_case(scan: Scan, starts: list[int]) -> list[int]:
    return [start for start in starts if scan.text[start].islower() == scan.text[starts[0]].islower()]


@by_word
def _has_ending(word: str) -> bool:
    return word in words.ALL_ENDINGS or word.rstrip("0123456789").endswith(words.JOINED_ENDINGS)


def can_be_name(scan: Scan, start: int, end: int) -> bool:
    """ "Miles" can name a street; in "5 miles" it cannot."""
    word = scan.low[start:end]
    return word not in _NOT_NAMES and (word not in UNITS or scan.text[start:end].istitle())


@cache
def _anchor(anchors: frozenset[str], inside_word: bool = False) -> re.Pattern[str]:
    start = "" if inside_word else rf"(?<!{LETTER})"
    return re.compile(rf"{start}{any_of(anchors)}(?:(?<=/)|(?!{LETTER}))")


def _name_starts(scan: Scan, end: int, most: int) -> list[int]:
    """Where each of the words before `end` starts, nearest first, as long as they can be in a name."""
    starts: list[int] = []
    while len(starts) < most:
        word = scan.before(_WORD_BEFORE, end, 34)
        if not word or not (can_be_name(scan, *word.span(1)) or scan.text.startswith("The ", word.start())):
            break
        starts.append(end := word.start())
    return starts


def _house_after(scan: Scan, position: int) -> re.Match[str] | None:
    match = compiled(_HOUSE_AFTER).match(scan.low, position)
    if not match or is_quantity(scan.low, *match.span("house")):
        return None
    return None if len(match["house"]) > 4 and match["house"].isdigit() else match


def _before_suffix(scan: Scan, suffix: re.Match[str]) -> Span | None:
    """As in "48 Mill Lane", or "Mill Lane" where someone lives."""
    if scan.low.startswith("street address", suffix.start()) and scan.low.endswith("the ", 0, suffix.start()):
        return None
    more = compiled(_AFTER_SUFFIX).match(scan.text, suffix.end())
    end = more.end() if more else suffix.end()
    starts = [suffix.start()] * (suffix[0] == "broadway") + _name_starts(scan, suffix.start(), 4)
    for start in starts:
        if house := scan.before(_HOUSE_BEFORE, start, 40):
            return (house.start(), end) if _is_numbered_street(scan, house, suffix, end) else None
    starts = _in_one_case(scan, starts)
    is_street = suffix[0] in words.SUFFIXES or (
        scan.text[suffix.start()].isupper() and suffix[0] in _NUMBERLESS
    )
    if starts and is_street and scan.is_announced(starts[-1], end, LIVED_AT, closely=True):
        house = _house_after(scan, end)
        return starts[-1], house.end() if house else end
    return None


def _is_numbered_street(scan: Scan, house: re.Match[str], suffix: re.Match[str], end: int) -> bool:
    """Tell "7 Orchard Way" from "a 3 way tie"."""
    if scan.is_announced(house.start(), end, PLACED, closely=True):
        return True
    is_led_to = scan.low.endswith((" at ", " to ", " is "), 0, house.start())
    if not house[0][0].isdigit() and not is_led_to:
        return False
    name = scan.text[house.end() : suffix.start()].split()
    is_titled = not any(word[0].islower() for word in name) and scan.text[slice(*suffix.span())].istitle()
    if suffix[0] in words.SUFFIXES or is_titled or compiled(UNITS_AFTER).match(scan.low, end):
        return True
    is_short = len(name) < 3 and not compiled(r"(?:19|20)\d\d\b").match(house[0])
    is_odd_amount = is_short and compiled(_ODD_AMOUNT).match(house[0])
    if suffix[0] in _NUMBERLESS and (is_odd_amount or postcode_after(scan, end)):
        return True
    return is_short and any(word.isalpha() and frequency(word) < (4.5 if is_led_to else 3) for word in name)


def _after_prefix(scan: Scan, prefix: re.Match[str]) -> Span | None:
    """As in "Calle Mayor 12" and "12 rue des Lilas"."""
    name_end, is_titled = _name_after(scan, prefix)
    after = _house_after(scan, name_end or prefix.end())
    if name_end is None:  # A numbered street: "Carrera 7 # 45-12".
        return (prefix.start(), after.end()) if after and "#" in after[0] else None
    article = 3 * scan.low.endswith((" el ", " la "), 0, prefix.start())
    before = scan.before(_HOUSE_BEFORE, prefix.start() - article, 12)
    span = before.start() if before else prefix.start(), after.end() if after else name_end
    if (
        len(prefix[0]) < 3
        and prefix[0] in _WEAK_PREFIXES
        and prefix[0] not in ("av", "c/")
        and not scan.low.startswith(".", prefix.end())
    ):
        return None
    is_home = scan.is_announced(span[0], name_end, LIVED_AT)
    if prefix[0] not in _WEAK_PREFIXES:
        has_number = before or after or compiled(UNITS_AFTER).match(scan.low, name_end)
        is_street = bool(has_number or is_home or (is_titled and postcode_after(scan, name_end)))
    elif prefix[0] in words.WEAK_PREFIXES["fr_FR"]:
        is_street = bool(before) and (is_titled or is_home or scan.low.startswith(" d", prefix.end()))
    elif prefix[0] in words.WEAK_PREFIXES["vi_VN"]:
        is_street = bool(before) and (is_titled or is_home)
    else:
        is_street = (bool(after) and (is_titled or is_home)) or (is_titled and is_home)
    return span if is_street else None


def _name_after(scan: Scan, prefix: re.Match[str]) -> tuple[int | None, bool]:
    """Where the name after a street word ends, and whether it is written with capitals."""
    end, position, is_titled = None, prefix.end(), False
    for _ in range(6):
        word = compiled(_WORD_AFTER).match(scan.low, position)
        if not word or word[1] in words.NUMBER_WORDS or word[1] in words.UNIT_WORDS:
            break
        if word[1] not in words.PARTICLES:
            initial = scan.text[word.start(1)]
            is_south = word[1] == "sur" and prefix[0] in words.PREFIXES["es_ES"]
            if not (is_south or can_be_name(scan, *word.span(1))) or (is_titled and initial.islower()):
                break
            end, is_titled = word.end(), initial.isupper()
        position = word.end()
    return end, is_titled


def _around_ending(scan: Scan, ending: re.Match[str]) -> Span | None:
    """As in "Lindenweg 4", "Berliner Straße 4" and "Gül Sokak No: 4"."""
    is_turkish = ending[0] in words.ENDINGS["tr_TR"]
    if stem := scan.before(_STEM, ending.start(), 41):
        starts = [stem.start()] if ending[0] in words.JOINED_ENDINGS and len(stem[0]) > 2 else []
    elif is_turkish and (numbered := scan.before(r"\b\d{1,4}\. ?\Z", ending.start(), 6)):
        starts = [numbered.start()]
    else:
        starts = _name_starts(scan, ending.start(), 3)
    if not starts:
        return None
    if house := _house_after(scan, ending.end()):
        is_street = ending[0] not in _WEAK_ENDINGS or _is_meant_as_street(scan, starts[0], ending, house)
        titled = (
            starts[:1]
            if ending[0] in words.ENDINGS["de_DE"]
            else takewhile(lambda start: scan.text[start].isupper(), starts)
        )
        start = min(titled, default=starts[0])
        block = scan.before(r"(?<![\w:.,])\d{1,5} \Z", start, 7)
        return (block.start() if block else start, house.end()) if is_street else None
    if ending[0] in words.ENDINGS["hi_IN"]:
        houses = (scan.before(_HOUSE_BEFORE, start, 12) for start in starts)
        return next(((house.start(), ending.end()) for house in houses if house), None)
    is_quarter = is_turkish and compiled(_TURKISH_STREET_NEXT).match(scan.low, ending.end())
    return (starts[0], ending.end()) if is_quarter else None


def _is_meant_as_street(scan: Scan, start: int, ending: re.Match[str], house: re.Match[str]) -> bool:
    name = scan.text[start : ending.end()]
    if (
        ending[0] in _ENGLISH_ENDINGS
        and scan.text[slice(*ending.span())].isascii()
        and (" " in name or frequency(name) > 2)
    ):
        return name.endswith("in tie") and name[0].isupper()
    if scan.is_announced(start, house.end(), PLACED) or compiled(_NUMBER_WORD).search(house[0]):
        return True
    if " " in name:
        return (name[0].isupper() and ending[0] not in ("platz", "weg", "cd", "sk", "cad")) or (
            name.istitle() and ending[0] == "weg"
        )
    return ending[0] in ("str", "laan") or (name[0].isupper() and frequency(name) < 3.5)
