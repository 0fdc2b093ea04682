"""Handles, passwords and keys."""

import re
from collections.abc import Iterator

from anonymizer.detect.patterns.cues import Cue
from anonymizer.detect.patterns.scan import Scan, is_common_word
from anonymizer.detect.patterns.vocabulary import (
    COPULAS,
    FILLERS,
    FUNCTION_WORDS,
    PLATFORM,
    TOKEN,
    UNITS,
)
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.notation.handles import KEY_PREFIX
from anonymizer.notation.plain import LETTER, UNSPACED, compiled, plain, spaced, word_set
from anonymizer.records import PASSWORD, USERNAME, Finding

_KEY = (
    rf"(?<![A-Za-z\d_-])(?:{KEY_PREFIX}(?=[\w.-]{{0,200}}[\dA-Z])[A-Za-z\d_-]{{12,}}(?:\.[A-Za-z\d_-]{{6,}})*"
    r"|\d{8,10}:AA[A-Za-z\d_-]{30,})"
)
_PRIVATE_KEY = r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s*((?:[A-Za-z\d+/=]+(?:\s|\\n)*)+)"
_MENTION = rf"(?<![a-z\d_@.+/-])(?:@|/?u/)((?:{LETTER}|[\d_])(?:{LETTER}|[\d_]|[.-](?=[a-z\d_])){{1,63}})"
_DISCORD_TAG = r"(?<![\w#/.])(?!(?:bug|issue|pr|order|case|ticket)#)[a-z][\w.]{2,31}#\d{4}\b"
_NOT_A_HANDLE = word_set(
    """everyone here channel all team home work noon midnight night school least once param return returns property
    override media import staticmethod classmethod dataclass deprecated test types latest reboot daily mention
    mentions username user"""
)
_CLOCK = r"\d{1,4}(?:[.-]\d+)*(?:am|pm|h|x|k|hz|ghz|mhz|fps|ish)?"
_WORD = rf"[^\s{UNSPACED}，。、「」\0]+"
_QUOTED = r"[\"“„«‘'`「]([^\n\"“”«»’'`」]{3,80})[\"“”»’'`」](?!\w)"
_MARK = r"[\"']? ?(?:[:=]+>?|->|-(?= )|是|为|為|は|는|은)\s?"
_LINKS = word_set("as to como comme als auf en a на")
_OWNER = word_set("for of on para pour für de do da от для")
# What people say of a password or a handle without giving it.
_STATES = word_set(
    """wrong incorrect invalid expired correct valid weak strong secure insecure lost forgotten forgot locked
    blocked disabled broken missing empty blank reset required mandatory optional unknown unavailable taken
    compromised stolen hacked leaked saved stored sent changed rejected accepted refused denied hidden visible case
    case-sensitive private confidential secret temporary outdated unchanged different gone down slow fine dunno idk
    nope nah none n/a unsure skip cancel okay thx ok hmm sorry protected recovery manager policy login incorrecta
    incorrecto invalida caducada olvidada olvide incorrecte invalide expire oublie bloque falsch ungültig
    abgelaufen vergessen gesperrt incorreta errada esqueci sbagliata scaduta dimenticata onjuist verlopen
    vergeten неверный неправильный забыл забыла yanlış hatalı unuttum salah lupa nimesahau 2fa wpa2 wi-fi"""
)
_WORDS_IN_REACH = 7


def find_keys(scan: Scan) -> Iterator[Finding]:
    for match in compiled(_KEY).finditer(scan.text):
        yield Finding(*match.span(), PASSWORD)
    for match in compiled(_PRIVATE_KEY).finditer(scan.text):
        yield Finding(match.start(1), match.start(1) + len(match[1].rstrip()), PASSWORD)


def find_mentions(scan: Scan) -> Iterator[Finding]:
    for match in compiled(_MENTION).finditer(scan.low):
        is_code = scan.low.startswith(("(", "/"), match.end())
        if not (is_code or match[1] in _NOT_A_HANDLE or compiled(_CLOCK).fullmatch(match[1])):
            yield Finding(*match.span(1), USERNAME)
    for match in compiled(_DISCORD_TAG).finditer(scan.low) if "#" in scan.low else ():
        yield Finding(*match.span(), USERNAME)


def find_announced_credentials(scan: Scan) -> Iterator[Finding]:
    for cue in scan.cues_of((PASSWORD, TOKEN, USERNAME, PLATFORM)):
        if finding := _after_cue(scan, cue) or _before_platform(scan, cue):
            yield finding
    for kind in scan.asked:
        if kind in (PASSWORD, TOKEN, USERNAME, PLATFORM):
            yield from _in_answer(scan, kind)


def _after_cue(scan: Scan, cue: Cue) -> Finding | None:
    """Read on from a cue. The less a word looks like a value, the more plainly it must be tied to the cue."""
    text, position = scan.text, cue.end
    label = PASSWORD if cue.kind in (PASSWORD, TOKEN) else USERNAME
    if not compiled(rf"[\s:=,?\"'’)({UNSPACED}-]").match(text, position):
        return None
    tied, strayed, has_owner = scan.low.endswith((" as", " is"), 0, position), False, False
    for _ in range(_WORDS_IN_REACH):
        gap = compiled(rf"['’]s\b|{_MARK}|[\s,，?)]{{1,9}}|[{UNSPACED}]")
        limit = position + 12
        while position < limit and (skipped := gap.match(text, position)):
            if compiled(f"['’]s|{_MARK}").fullmatch(skipped[0]):
                tied = True
            elif skipped[0].isalpha() and skipped[0] not in "号號名の":
                tied, strayed = False, True
            position = skipped.end()
        quoted = compiled(_QUOTED).match(text, position)
        if quoted and cue.kind != TOKEN and (tied or not strayed) and plain(quoted[1]) not in _STATES:
            if label == PASSWORD and (tied or " " not in quoted[1]) or " " not in quoted[1]:
                return Finding(*quoted.span(1), label)
        word = compiled(_WORD).match(scan.low, position, position + 2000)
        if not word:
            return None
        start, end = _trimmed(text, *word.span(), label)
        value, low = text[start:end], scan.low[start:end]
        if (
            word[0][0] in "<{" or value in ("root", "admin") and label == USERNAME
        ):  # A template, or nobody's own.
            return None
        if _looks_chosen(value, cue.kind, tied or not strayed):
            return Finding(start, end, label)
        is_direct = tied and (not strayed or has_owner)
        if is_direct and cue.kind != TOKEN and (last := _plain_value_end(scan, cue, start, end)):
            return Finding(start, last, label)
        if word[0].endswith((".", "!")):
            return None
        has_owner = has_owner or (low in _OWNER and not tied)
        if low in COPULAS and value != "e":  # Without its accent, "e" is "and".
            tied = (
                low not in _LINKS
                or compiled(r"\b(?:changed?|set|reset|in as)\b").search(scan.low, max(0, cue.start - 20), end)
                is not None
            )
        elif low not in FILLERS:
            tied, strayed = False, True
        elif low not in ("now", "still", "just", "actually"):
            tied = False
        position = word.end()
    return None


def _trimmed(text: str, start: int, end: int, label: str) -> tuple[int, int]:
    """Leave out the sentence's punctuation. A final `!` may be part of a password."""
    word = text[start:end]
    opened = word.lstrip("\"'“‘«`([<" + ("@$" if label == USERNAME else ""))
    closed = opened.rstrip("\"'”’»`)]}>.,;:?،" + ("!" if label == USERNAME or opened[:-1].isalpha() else ""))
    start += len(word) - len(opened)
    return start, start + len(closed)


def _looks_chosen(value: str, kind: str, is_close: bool) -> bool:
    """Whether a word is unlike ordinary words, as handles and passwords mostly are."""
    low = plain(value)
    has_digit, has_letter = bool(compiled(r"\d").search(low)), bool(compiled(LETTER).search(low))
    if kind == TOKEN:
        is_random = (
            len(compiled(r"\d[a-z]|[a-z]\d").findall(low)) > 1
            or len(compiled("[a-z][A-Z]").findall(value)) > 4
        )
        is_long = len(low) >= (10 if is_close else 20) and compiled(r"[\w+/=.~:-]+").fullmatch(low)
        return bool(
            is_long
            and "://" not in low
            and (is_random or (is_close and compiled(r"\d{4}").search(low) and has_letter))
        )
    if len(low) < 4 or not has_letter or low in _STATES or "://" in low:
        return False
    measure = compiled(
        r"\d[\d.:-]*-?([a-z]+)|v?\d[\d.]+\w?|e\d{3}|[\w.-]+\.(?:com|org|net|py|txt|conf|exe|php|html)"
    ).fullmatch(low)
    if measure and (
        measure[1] is None
        or measure[1] in UNITS
        or len(measure[1]) < 3
        or measure[1] in ("digit", "character", "step", "factor")
    ):
        return False
    if kind == PASSWORD:
        has_sign = compiled(r"[!@#$%^&*+=?~_]").search(low)
        is_mixed = compiled(r"[a-z]{2}[A-Z][a-z]").search(value) and not is_common_word(value)
        return bool(has_digit or has_sign or is_mixed) if is_close else len(low) > 6 and has_digit
    if not compiled(rf"(?:{LETTER}|[\d._#-])+").fullmatch(low):
        return False
    if is_close:
        return has_digit or "_" in low or bool(compiled(r"\w\w\.\w|\w\.\w\w").search(low))
    return "_" in low and kind == PLATFORM or bool(compiled(r"[a-z.]{4}\d{2,4}").search(low[-8:]))


def _plain_value_end(scan: Scan, cue: Cue, start: int, end: int) -> int | None:
    """Where a value made of plain words ends: "my password is sunflower"."""
    word = scan.low[start:end]
    if word in FUNCTION_WORDS or not _is_wordlike(word):
        return None
    if cue.kind == PASSWORD:
        phrase = compiled(r"(?:[ -](?!(?:and|but|so|or|if|for|please|thanks)\b)[a-z\d]+){1,11}").match(
            scan.low, end
        )
        words = phrase[0].split() if phrase else []
        is_phrase = "phrase" in scan.low[cue.start : cue.end] or not (
            word in _STATES or _is_said_of_it(word, cue.kind)
        )
        if phrase and is_phrase and FUNCTION_WORDS.isdisjoint(words) and _STATES.isdisjoint(words):
            return phrase.end()
    return None if word in _STATES or word in FILLERS or _is_said_of_it(word, cue.kind) else end


def _is_wordlike(word: str) -> bool:
    return len(word) > 2 and "'" not in word and bool(compiled(rf"{LETTER}(?:{LETTER}|-)+").fullmatch(word))


def _is_said_of_it(word: str, kind: str) -> bool:
    stats = shipped_lexicon().stats(word)
    frequency = max(stats.english, stats.foreign)
    if kind == PLATFORM or word.endswith(("ing", "ed", "ly", "ble", "ive", "ous", "ful", "less")):
        return frequency > 2.5
    return frequency >= (4.9 if kind == PASSWORD else 4.0)


def _before_platform(scan: Scan, cue: Cue) -> Finding | None:
    """As in "I'm pip_92 on Discord", and "hunter2 is my password"."""
    before = (
        r"(?<!\S)(\S{4,40}) (?:on|en|sur|auf|no|su|op|в) \Z"
        if cue.kind == PLATFORM
        else r"(?<!\S)(\S{4,40}) is (?:my|the) \Z"
    )
    match: re.Match[str] | None = compiled(before).search(scan.low, max(0, cue.start - 50), cue.start)
    if match and _looks_chosen(scan.text[slice(*match.span(1))], cue.kind, is_close=True):
        return Finding(*match.span(1), PASSWORD if cue.kind in (PASSWORD, TOKEN) else USERNAME)
    return None


def _in_answer(scan: Scan, kind: str) -> Iterator[Finding]:
    label = PASSWORD if kind in (PASSWORD, TOKEN) else USERNAME
    spans = [_trimmed(scan.text, *word.span(), label) for word in compiled(_WORD).finditer(scan.low, 0, 2000)]
    chosen = [span for span in spans[:20] if _looks_chosen(scan.text[slice(*span)], kind, len(spans) < 9)]
    rest = [span for span in spans if not FILLERS.issuperset(spaced(scan.low[slice(*span)]).split())]
    if not chosen and kind in (PASSWORD, USERNAME) and 0 < len(rest) < (6 if kind == PASSWORD else 2):
        words = [scan.low[slice(*span)] for span in rest]
        is_reply = any(word in _STATES or word in FUNCTION_WORDS or not _is_wordlike(word) for word in words)
        said = [_is_said_of_it(word, kind) for word in words]
        if not is_reply and (not any(said) or (len(words) > 3 and sum(said) < 3)):
            chosen = [(rest[0][0], rest[-1][1])]
    yield from (Finding(*span, label) for span in chosen)
