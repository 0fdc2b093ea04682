"""Whether a word is one that somebody chose as a password or a handle, or one that they say about it."""

from anonymizer.detect.patterns.scan import frequency, is_common_word
from anonymizer.detect.vocabulary import FILLERS, FUNCTION_WORDS, PLATFORM, STATES, TOKEN, UNITS
from anonymizer.notation.plain import LETTER, compiled, plain, word_set
from anonymizer.records import PASSWORD

_TECHNICAL = r"v?\d+\.[\d.]+\w?|e\d{3}|.*://.*|[\w.-]+\.(?:com|org|net|py|txt|conf|exe|php|html)"
# Code that fetches a secret, and is none.
_LOOKUP = r"[a-z_.]+[(\[][\"']\w+|(?:get|load|read)_\w+\(\w*|process\.env\.\w+|\$\{?[A-Z]+(?:_[A-Z]+)+"
_MEASURE = r"\d{1,3}(?:[.:-]\d+)*-?([a-z]+)"
_MEASURED = UNITS | word_set("st nd rd th x digit character char step factor")
_DESCRIBING_ENDINGS = ("ing", "ed", "ly", "ble", "ive", "ous", "ful", "less")


def looks_chosen(value: str, kind: str, is_close: bool) -> bool:
    """Whether a word has the digits or signs of a chosen one. Further from its cue, it needs more of them."""
    low = plain(value)
    if (
        len(low) < 4
        or low in STATES
        or not compiled(LETTER).search(low)
        or compiled(_TECHNICAL).fullmatch(low)
        or compiled(_LOOKUP).fullmatch(value)
    ):
        return False
    if (measure := compiled(_MEASURE).fullmatch(low)) and measure[1] in _MEASURED:
        return False
    if kind == TOKEN:
        return _looks_like_key(value, is_close)
    has_digit = bool(compiled(r"\d").search(low))
    if kind == PASSWORD:
        if not is_close:
            return len(low) > 6 and has_digit
        is_mixed = bool(compiled(r"[a-z]{2}[A-Z][a-z]").search(value)) and not is_common_word(value)
        return has_digit or is_mixed or bool(compiled(r"[!@#$%^&*+=?~_]").search(low))
    if not compiled(rf"(?:live:)?(?:{LETTER}|[\d._#-])+").fullmatch(low):
        return False
    if is_close:
        return has_digit or bool(compiled(r"_|\w\w\.\w|\w\.\w\w").search(low))
    return (kind == PLATFORM and "_" in low) or bool(
        compiled(r"[a-z.]{4}\d{2,4}$").search(value[-8:]) and value.islower()
    )


def _looks_like_key(value: str, is_close: bool) -> bool:
    if len(value) < (10 if is_close else 20) or not compiled(r"[\w+/=.~:-]+").fullmatch(value):
        return False
    is_random = len(compiled(r"\d[A-Za-z]|[A-Za-z]\d").findall(value)) > 1
    is_random = is_random or len(compiled("[a-z][A-Z]").findall(value)) > 4
    return is_random or (is_close and bool(compiled(r"\d{4}|[a-z]{8}\d\d").search(value)))


def looks_like_strong_password(value: str) -> bool:
    needs = ("[A-Z]", "[a-z]", r"\d", r".(?:[!#$&*@^]|%(?![\dA-F]{2}))")
    return (
        5 < len(value) < 65
        and all(compiled(need).search(value) for need in needs)
        and "/" not in value
        and value[0] != "@"
    )


def is_wordlike(word: str) -> bool:
    return word not in FUNCTION_WORDS and bool(compiled(rf"{LETTER}(?:{LETTER}|-){{2,40}}").fullmatch(word))


def describes(word: str, kind: str) -> bool:
    """Whether a plain word is more likely said of the thing ("is wrong") than its value ("is sunflower")."""
    if word in STATES or word in FILLERS:
        return True
    if kind == PLATFORM or word.endswith(_DESCRIBING_ENDINGS):
        return frequency(word) > 2.5
    return frequency(word) >= (4.9 if kind == PASSWORD else 4.0)
