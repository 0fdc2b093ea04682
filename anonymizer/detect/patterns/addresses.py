"""Street addresses and postcodes. The city and the country stay."""

import re
from collections.abc import Iterator
from functools import cache

from anonymizer.detect.patterns.scan import Scan, is_common_word, is_quantity
from anonymizer.detect.patterns.vocabulary import COPULAS, DELIVERY, FILLERS, FUNCTION_WORDS, HOME, UNITS
from anonymizer.notation import street_words as words
from anonymizer.notation.dates import CARDINALS
from anonymizer.notation.plain import LETTER, any_of, compiled, spaced, word_set
from anonymizer.records import ADDRESS, POSTCODE, Finding

_PREFIXES = frozenset().union(*words.PREFIXES.values())
_WEAK_PREFIXES = frozenset().union(*words.WEAK_PREFIXES.values())
_ENDINGS = frozenset(words.ALL_ENDINGS)
_ALL_SUFFIXES = words.SUFFIXES | words.WEAK_SUFFIXES
_ALL_PREFIXES = _PREFIXES | _WEAK_PREFIXES
_NOT_A_NAME = (FUNCTION_WORDS | UNITS) - words.COMPASS - {"star", "may", "second"} | word_set(
    "hard usb flash disk google wheel test thumb ssd different lane way"
)
_PLACED = (ADDRESS, HOME, DELIVERY)

_NUMBER = r"\d{1,6}(?: ?(?:bis|ter)\b|[a-zа-я]\b)?(?:[-/]\d{1,4}[a-z]?){0,2}(?![a-z\d]|[:.]\d)"
_NUMBER_WORD = rf"(?:{any_of(words.NUMBER_WORDS)}[.:°]{{0,2}} ?|# ?|№ ?)"
_UNIT = rf"(?<!\w)(?:{any_of(words.UNIT_WORDS)}[.:]? ?{_NUMBER_WORD}?|# ?)(?:[a-z]-?)?\d{{1,5}}(?:-?[a-z])?\b"
_UNITS_AFTER = rf"(?:[,/]? ?(?:{_UNIT}|(?:apt|flat|unit)\.? [a-h]\b|\d{{1,2}}(?:st|nd|rd|th) floor|\d{{1,2}}[°ª] ?[a-d]?\b)){{1,4}}"
_WORD = rf"(?:{LETTER}(?:{LETTER}|['-]){{0,30}}|\d{{1,3}}(?:st|nd|rd|th))"
_NAME_WORD = rf"{_WORD}(?:(?<=\b\w)\.|(?<=\b\w\w)\.)?"
_SAID_NUMBER = rf"(?:(?:{any_of(CARDINALS)}|hundred)[ -]){{1,4}}"
_HOUSE_BEFORE = rf"(?<![\w$£€:.])(?<!\d,)(?:{_NUMBER},? |{_SAID_NUMBER})\Z"
_HOUSE_AFTER = rf"\.?,? ?{_NUMBER_WORD}?(?P<house>{_NUMBER})(?: ?# ?\d+ ?- ?\d+)?"
_BOX = r"\b(?:p\.? ?o\.? ?box|post office box|postfach|postbus|apartado(?: postal)?|caixa postal|boite postale|s\.l\.p\.?|psc \d+,? box) ?#?\d{1,6}\b"
_HAN = r"(?:(?![市区區县縣省都府在是到住址往至的于])[\u4e00-\u9fffヶケノ])"
_COUNT = r"[\d一二三四五六七八九十百]{1,5}"
_EAST_ASIAN = (
    rf"{_HAN}{{2,6}}(?:路|街|大道|巷|胡同)(?:{_COUNT}[段巷弄]){{0,3}} ?{_COUNT}[号號]院?(?:{_COUNT}(?:号楼|单元|[楼樓室栋幢层])){{0,4}}"
    rf"|{_HAN}{{2,6}}(?:{_COUNT}(?:号楼|单元|[栋幢])){{1,2}}(?:{_COUNT}室?)?"
    rf"|{_HAN}{{1,6}}{_COUNT}丁目(?:{_COUNT}(?:番地?|号|[-ー])?){{0,3}}"
    rf"|(?<=[区市郡]){_HAN}{{1,6}} ?\d{{1,4}}(?:(?:[-ー]\d{{1,4}}){{1,3}}|番地\d*)"
    r"|(?<=[구시군] )[가-힣\d]{2,10}[로길] ?\d{1,4}(?:번?길 ?\d{1,4})?(?:-\d+)?"
)
_COORDINATES = r"(?<![\d.])-?\d{1,2}\.\d{4,15}°? ?[ns]?, ?-?\d{1,3}\.\d{4,15}"
_STATES = """AL AK AZ AR CA CO CT DE DC FL GA HI IL IA KS KY LA MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH PA RI
    SC SD TN TX UT VT VA WA WV WI WY"""
_POSTCODE = (
    r"(?<![\w#./-])(?:[a-pr-uwyz][a-hk-y]?\d[a-z\d]?(?: |(?<=[a-z]{2}\d)|(?<=\d\d)|(?<=\d[a-z]))\d(?!(?:st|nd|rd|th|pm|am|gb|tb|hr|ft|lb)\b)[abd-hjlnp-uw-z]{2}"
    r"|[abceghj-nprstvxy]\d[a-z][ -]\d[a-z]\d)(?![\w-])"
)
_STATE_AND_ZIP = rf"(?:(?:[a-z],? |, )(?:{'|'.join(_STATES.split())}|(?<=, )(?:IN|OR|OK|ME|ID)),? (\d{{5}}(?:-\d{{4}})?)|\b(?:NSW|VIC|QLD|TAS) (\d{{4}})|\b(\d{{4}} ?(?!AD|BC|GB|MB|PM|AM|US|UK|EU|TV)[A-Z]{{2}}) (?=Amsterdam|Rotterdam|Utrecht|Den |[A-Z][a-z]+(?:dam|ven|gen|burg|recht|lem|den)\b))\b"
_POSTCODE_AFTER = rf"(?P<town>(?:[\s,-]{{1,3}}{LETTER}{{1,20}}\.?){{0,5}}?)[\s,(-]{{1,3}}(?P<code>\d{{4}} ?(?!in|is|of|on|to|at|so|or|if|de|en|et)[a-z]{{2}}\b|\d{{2,5}}-\d{{3,4}}|\d{{3}} \d\d\b|\d{{4,6}}|[a-z]\d[\dw] [a-z\d]{{4}})(?![\w]|[:./-]\d)"


def find_addresses(scan: Scan) -> list[Finding]:
    streets = list(_streets(scan))
    if not streets and scan.digit_count and not scan.kinds.isdisjoint((ADDRESS, HOME)):
        streets = list(_announced(scan))
    findings = []
    for start, end in streets:
        before = compiled(
            rf"(?:{_UNIT},? (?:{_WORD} {_WORD}, )?|\b(?:h\.? ?|house |plot |door )no[.:]? ?|\b{any_of(words.UNIT_WORDS)} )\Z"
        ).search(scan.low, max(0, start - 50), start)
        after = compiled(rf"\.?{_UNITS_AFTER}").match(scan.low, end)
        findings.append(Finding(before.start() if before else start, after.end() if after else end, ADDRESS))
        findings += _postcode_after(scan, findings[-1].end)
    return findings


def find_postcodes(scan: Scan) -> Iterator[Finding]:
    """Postcodes that need no cue."""
    if compiled(r"[a-z]\d\w? ?\d[a-z]|[a-z]\d[a-z][ -]\d").search(scan.low):
        yield from (Finding(*match.span(), POSTCODE) for match in compiled(_POSTCODE).finditer(scan.low))
    if scan.digit_count > 3 and compiled(r"[A-Z],? \d{4}|\d ?[A-Z]{2} ").search(scan.text):
        for match in compiled(_STATE_AND_ZIP).finditer(scan.text):
            yield Finding(*match.span(match.lastindex or 0), POSTCODE)


@cache
def _anchor(anchors: frozenset[str], inside_word: bool = False) -> re.Pattern[str]:
    start = "" if inside_word else rf"(?<!{LETTER})"
    return re.compile(rf"{start}{any_of(anchors)}(?:(?<=/)|(?!{LETTER}))")


def _streets(scan: Scan) -> Iterator[tuple[int, int]]:
    low = scan.low
    spans: list[tuple[int, int] | None] = []
    if not _ALL_SUFFIXES.isdisjoint(scan.words):
        spans += [_before_suffix(scan, match) for match in _anchor(_ALL_SUFFIXES).finditer(low)]
    if not _ALL_PREFIXES.isdisjoint(scan.words) or "c/" in low or "пр-т" in low:
        spans += [_after_prefix(scan, match) for match in _anchor(_ALL_PREFIXES).finditer(low)]
    if scan.digit_count:
        if any(word.rstrip("0123456789").endswith(words.ALL_ENDINGS) for word in scan.words):
            spans += [_around_ending(scan, match) for match in _anchor(_ENDINGS, True).finditer(low)]
        if "box" in low or "post" in low or "apartado" in low or "s.l.p" in low:
            spans += [match.span() for match in compiled(_BOX).finditer(low)]
        if scan.digit_count > 9:
            spans += [match.span() for match in compiled(_COORDINATES).finditer(low)]
    if not low.isascii() and compiled(r"[号號丁番栋幢]|[로길] ?\d|\d[-ー]\d").search(low):
        spans += [match.span() for match in compiled(_EAST_ASIAN).finditer(low)]
    return filter(None, spans)


def _name_starts(scan: Scan, end: int, most: int) -> list[int]:
    """Where each of the words before `end` starts, nearest first, as long as they can be in a name."""
    starts: list[int] = []
    while len(starts) < most:
        word = compiled(rf"(?<![\w'-])({_NAME_WORD}) \Z").search(scan.low, max(0, end - 34), end)
        if not word or word[1] in _NOT_A_NAME:
            break
        starts.append(end := word.start())
    return starts


def _before_suffix(scan: Scan, suffix: re.Match[str]) -> tuple[int, int] | None:
    """As in "48 Mill Lane", or "Mill Lane" where someone lives."""
    low, text, end = scan.low, scan.text, suffix.end()
    starts = _name_starts(scan, suffix.start(), 4)
    if low.endswith(" the ", 0, suffix.start()) and text[suffix.start() - 4] == "T":
        starts = [suffix.start() - 4]
    if compass := compiled(r" (?:[NS][EW]?|[EW]|North|South|East|West)\b(?!['’])").match(text, end):
        end = compass.end()
    for start in starts:
        if house := compiled(_HOUSE_BEFORE).search(low, max(0, start - 40), start):
            is_titled = not text[start].islower() and text[suffix.start() : suffix.end()].istitle()
            is_placed = scan.is_announced(house.start(), end, _PLACED, closely=True)
            if (
                not house[0][0].isdigit()
                and not is_placed
                and not low.endswith((" at ", " to "), 0, house.start())
            ):
                return None
            is_certain = (
                suffix[0] in words.SUFFIXES
                or is_titled
                or is_placed
                or compiled(_UNITS_AFTER).match(low, end)
            )
            is_rare = not is_certain and low.endswith((" at ", " to ", " is "), 0, house.start())
            if is_certain or (is_rare and not is_common_word(low[starts[0] : suffix.start() - 1])):
                return house.start(), end
            return None
    if suffix[0] == "broadway" and (
        house := compiled(_HOUSE_BEFORE).search(low, max(0, suffix.start() - 9), suffix.start())
    ):
        return house.start(), end
    starts = [start for start in starts if text[start].islower() == text[starts[0]].islower()]
    if (
        starts
        and (suffix[0] in words.SUFFIXES or text[suffix.start()].isupper())
        and suffix[0] not in ("park", "heights", "hill")
    ):
        if scan.is_announced(starts[-1], end, (ADDRESS, HOME), closely=True):
            house = compiled(_HOUSE_AFTER).match(low, end)
            return starts[-1], house.end() if house and len(house["house"]) < 5 else end
    return None


def _after_prefix(scan: Scan, prefix: re.Match[str]) -> tuple[int, int] | None:
    """As in "Calle Mayor 12" and "12 rue des Lilas"."""
    low, text = scan.low, scan.text
    start, end, position, is_titled = prefix.start(), None, prefix.end(), None
    for _ in range(6):
        word = compiled(rf"(?:\. ?| |(?<=/))(?:[ld]')?({_WORD}|\d\d?(?= de | [a-z]+,? \d))").match(
            low, position
        )
        if not word or word[1] in words.NUMBER_WORDS:
            break
        if word[1] not in words.PARTICLES:
            is_capital = not text[word.start(1)].islower()
            is_other = word[1] in _NOT_A_NAME and not (
                word[1] == "sur" and prefix[0] in words.PREFIXES["es_ES"]
            )
            if is_other or word[1] in words.UNIT_WORDS or (is_titled and not is_capital):
                break
            end, is_titled = word.end(), is_capital and text[word.start(1)].isupper()
        position = word.end()
    after = compiled(_HOUSE_AFTER).match(low, end or prefix.end())
    if after and (
        len(after["house"]) > 4 and after["house"].isdigit() or is_quantity(low, *after.span("house"))
    ):
        after = None
    if end is None:
        return (start, after.end()) if after and "#" in after[0] else None
    before = compiled(_HOUSE_BEFORE).search(low, max(0, start - 12), start)
    is_home = scan.is_announced(before.start() if before else start, end, (ADDRESS, HOME), closely=False)
    is_weak = prefix[0] in _WEAK_PREFIXES
    if prefix[0] in words.WEAK_PREFIXES["fr_FR"] and not before:
        return None
    if is_weak and not (
        is_home
        or (is_titled and (after or prefix[0] != "via"))
        or (before and word and " de" in low[start:end])
    ):
        return None
    if before or after or (is_home and (is_titled or not is_weak)):
        return before.start() if before else start, after.end() if after else end
    return None


def _around_ending(scan: Scan, ending: re.Match[str]) -> tuple[int, int] | None:
    """As in "Lindenweg 4", "Berliner Straße 4" and "Gül Sokak No: 4"."""
    low, text = scan.low, scan.text
    stem = compiled(rf"(?<![\w-])(?:{LETTER}|-){{1,40}}\Z").search(
        low, max(0, ending.start() - 41), ending.start()
    )
    is_turkish = ending[0] in words.ENDINGS["tr_TR"]
    if stem and (len(stem[0]) < 3 or is_turkish or not ending[0].isascii() and ending[0] != "straße"):
        return None
    starts = [stem.start()] if stem else _name_starts(scan, ending.start(), 1)
    if (
        not stem
        and is_turkish
        and (numbered := compiled(r"\b\d{1,4}\. ?\Z").search(low, max(0, ending.start() - 6), ending.start()))
    ):
        starts = [numbered.start()]
    if not starts:
        return None
    start = starts[0]
    house = compiled(_HOUSE_AFTER).match(low, ending.end())
    if house and not is_quantity(low, *house.span("house")):
        is_ordinary = ending[0] in (
            "weg",
            "platz",
            "cd",
            "sk",
            "cad",
            "str",
            "gade",
            "gata",
            "katu",
            "kade",
            "damm",
            "laan",
        )
        is_place = scan.is_announced(start, house.end(), _PLACED) or (
            stem and text[start].isupper() and not is_common_word(text[start : ending.end()])
        )
        is_labelled = bool(compiled(_NUMBER_WORD).search(house[0])) or (
            ending[0] in ("str", "laan") and (stem or text[ending.start()].isupper())
        )
        return (start, house.end()) if not is_ordinary or is_place or is_labelled else None
    if ending[0] in words.ENDINGS["hi_IN"]:
        for start in _name_starts(scan, ending.start(), 3):
            if before := compiled(_HOUSE_BEFORE).search(low, max(0, start - 12), start):
                return before.start(), ending.end()
    return (
        (start, ending.end())
        if ending[0] in ("mahallesi", "mah", "caddesi")
        and compiled(r" \w+ (?:sok|sk|cad|cd)|\. \w+\.? (?:sok|sk|cad|cd)").match(low, ending.end())
        else None
    )


def _announced(scan: Scan) -> Iterator[tuple[int, int]]:
    """An address of any form, after "my address is" or in answer to the question."""
    tie = compiled(rf"\w{{0,4}} ?(?:[:=-]|'s|{any_of(COPULAS)} |\d)|\w* \w+ (?:is|es|est|ist) ")
    starts = [
        cue.end for cue in scan.cues_of((ADDRESS, HOME)) if cue.kind == HOME or tie.match(scan.low, cue.end)
    ]
    if ADDRESS in scan.asked or HOME in scan.asked:
        starts.append(0)
    for position in starts:
        lead = compiled(
            rf"(?:[\s:,'-]{{0,3}}{any_of(FILLERS - words.NUMBER_WORDS - {'4', 'am'})}(?!\w)){{0,4}}[\s:,-]{{0,3}}"
        ).match(scan.low, position)
        assert lead
        if span := _free_form(scan, lead.end()):
            yield span


def _free_form(scan: Scan, start: int) -> tuple[int, int] | None:
    end, has_name, has_number = start, False, False
    for count, word in enumerate(compiled(r"[^\s,]+|,").finditer(scan.low, start, start + 120)):
        bare = word[0].rstrip(".!?;")
        if bare == ",":
            if has_name and has_number:
                break
            continue
        is_opening = (count == 0 and bare in ("am", "im", "an")) or (count < 2 and bare == "the")
        if "\0" in bare or (bare in _NOT_A_NAME and bare not in words.NUMBER_WORDS and not is_opening):
            break
        if compiled(r"\d").search(bare):
            if is_quantity(scan.low, word.start(), word.end()) or compiled(
                r"[:.]\d|\d[ap]m|^(?:19|20)\d\d$"
            ).search(bare):
                break
            if len(bare) > 4 and has_name and bare.isdigit():
                break
            has_number = True
        elif (
            bare not in words.UNIT_WORDS and bare not in words.NUMBER_WORDS and len(spaced(bare).strip()) > 2
        ):
            has_name = (
                has_name
                or scan.text[word.start()].isupper()
                or not is_common_word(bare)
                or bare in _ALL_SUFFIXES
            )
        end = word.start() + len(bare)
        if bare != word[0] and len(bare) > 4:
            break
    return (start, end) if has_name and has_number else None


def _postcode_after(scan: Scan, end: int) -> list[Finding]:
    match = compiled(_POSTCODE_AFTER).match(scan.low, end)
    if not match or is_quantity(scan.low, *match.span("code")):
        return []
    town = spaced(scan.text[slice(*match.span("town"))]).split()
    if any(word in FUNCTION_WORDS for word in town if word not in ("in", "a", "am", "en", "em")):
        return []
    if town[-1:] == ["in"] and len(match["code"]) == 4:
        return []
    return [Finding(*match.span("code"), POSTCODE)]
