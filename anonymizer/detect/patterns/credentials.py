"""Passwords, keys and handles that a cue or the question announces."""

from collections.abc import Iterator
from dataclasses import dataclass

from anonymizer.detect.patterns.chosen_words import (
    describes,
    is_wordlike,
    looks_chosen,
    looks_like_strong_password,
)
from anonymizer.detect.patterns.cues import Cue
from anonymizer.detect.patterns.scan import Scan, is_quantity
from anonymizer.detect.vocabulary import (
    COPULAS,
    FILLERS,
    FUNCTION_WORDS,
    GAP_WORDS,
    PLATFORM,
    REQUEST_WORDS,
    STATES,
    TIES,
    TOKEN,
)
from anonymizer.notation.plain import UNSPACED, compiled, plain, spaced, word_set
from anonymizer.records import PASSWORD, USERNAME, Finding

#: The label for each kind of cue.
LABELS = {PASSWORD: PASSWORD, TOKEN: PASSWORD, USERNAME: USERNAME, PLATFORM: USERNAME}

_WORD = rf"[^\s{UNSPACED}，。、「」\0]+"
_QUOTED = r"[\"“„«‘'`「]([^\n\"“”«»’'`」]{3,80})[\"“”»’'`」](?!\w)"
_MARK = r"['’]s\b|[\"']? ?(?:[:=]+>?|->|-(?= )|是|为|為|は|는|은|คือ|เป็น)\s?"
_GAP = rf"(?P<mark>{_MARK})|[\s,，?)|]{{1,30}}|[号號名の]|(?P<other>[{UNSPACED}])"
_CUE_END = rf"[\s:=|,?\"'’)({UNSPACED}-]"
_REST_OF_PHRASE = r"(?:[ -](?!(?:and|but|so|or|if|for|please|thanks)\b)[a-z\d]+){1,11}"
_NUMBER_APART = r" (\d{2,12})(?: [a-z]{1,2})?(?=[.,!]?\Z|[.,!] | and )"  # "piano 2334"
_NO_VALUES = STATES | FUNCTION_WORDS | FILLERS | {"max", "min", "minimum", "maximum"}
_SHORT_LABEL = r"\bpass ?[:=] \Z"
_BEFORE_PLATFORM = r"(?<!\S)(\S{4,40}) (?:on|en|sur|auf|no|su|op|в) \Z"
_BEFORE_OTHER = r"(?<!\S)(\S{4,40}) (?:is|as|was) (?:my|the) (?:new |old )?\Z"
# So like a handle that it can stand anywhere in a message about one.
_HANDLE = r"[a-z]{3,20}(?:_|\.(?!mp\d|bz2|[hx]26))[a-z]{0,3}\d{1,4}"
_CHANGE = r"\b(?:changed?|set|reset)\b"
_TIES_OF_CHANGE = word_set("as to")  # These tie a value only after a verb such as "change".
_OWNERS = word_set("for of on in with para pour für de do da от для")
_KEEPS_TIE = word_set("now still just actually")
_SHARED_LOGINS = ("root", "admin")
_WORDS_IN_REACH = 7
_LONGEST_VALUE = 2000


@dataclass
class _Path:
    """What lies between a cue and the word being read."""

    #: A copula or a colon comes just before the word.
    is_tied: bool
    #: Words other than fillers lie between.
    has_strayed: bool = False
    #: Those words say whose it is: "the password for my account is".
    has_owner: bool = False

    def step_over(self, word: str, is_change: bool) -> None:
        self.has_owner = self.has_owner or (word in _OWNERS and not self.is_tied)
        if word in COPULAS:
            self.is_tied = is_change or word not in _TIES_OF_CHANGE
        elif word not in _KEEPS_TIE:
            self.is_tied = False
            self.has_strayed = self.has_strayed or word not in GAP_WORDS or word in _OWNERS


def find_announced_credentials(scan: Scan) -> Iterator[Finding]:
    for cue in scan.cues_of(LABELS):
        if span := _after_cue(scan, cue) or _before_cue(scan, cue):
            yield Finding(*span, LABELS[cue.kind])
    for kind in scan.asked:
        if kind in LABELS:
            yield from (Finding(*span, LABELS[kind]) for span in _in_answer(scan, kind))
    if scan.digit_count and (PASSWORD in scan.kinds or USERNAME in scan.kinds or "pass" in scan.words):
        for word in compiled(_WORD).finditer(scan.low):
            start, end = _trimmed(scan, word.span(), PASSWORD)
            value, is_labelled = scan.text[start:end], scan.before(_SHORT_LABEL, start, 8)
            if looks_like_strong_password(value) or (is_labelled and looks_chosen(value, PASSWORD, True)):
                yield Finding(start, end, PASSWORD, 0.9)
            elif USERNAME in scan.kinds and compiled(_HANDLE).fullmatch(scan.low, start, end):
                yield Finding(start, end, USERNAME, 0.9)


def _after_cue(scan: Scan, cue: Cue) -> tuple[int, int] | None:
    """Read on from a cue. The less a word looks like a value, the more plainly it must be tied to the cue."""
    position, label = cue.end, LABELS[cue.kind]
    if not compiled(_CUE_END).match(scan.text, position):
        return None
    path = _Path(is_tied=scan.low[cue.start : cue.end].split()[-1] in TIES)
    is_change = scan.before(_CHANGE, cue.start, 20) is not None
    for _ in range(_WORDS_IN_REACH):
        position = _past_gap(scan.text, position, path)
        is_close = path.is_tied or not path.has_strayed
        quoted = compiled(_QUOTED).match(scan.text, position)
        if quoted and is_close and cue.kind != TOKEN and plain(quoted[1]) not in STATES:
            is_sentence = " " in quoted[1] and not (label == PASSWORD and path.is_tied)
            return None if is_sentence or quoted[1] in _SHARED_LOGINS else quoted.span(1)
        word = compiled(_WORD).match(scan.low, position, position + _LONGEST_VALUE)
        if not word or word[0][0] in "<{":  # A template's slot.
            return None
        start, end = _trimmed(scan, word.span(), label)
        value = scan.text[start:end]
        is_close = is_close or scan.low.endswith(("i'm ", "i am ", " im "), 0, start)
        if (is_close or not path.has_owner) and looks_chosen(value, cue.kind, is_close):
            return start, end
        is_direct = path.is_tied and (path.has_owner or not path.has_strayed)
        if is_direct and (plain_end := _plain_value_end(scan, cue, start, end)):
            return start, plain_end
        if word[0].endswith((".", "!")):
            return None
        path.step_over("and" if value == "e" else scan.low[start:end], is_change)  # Only "é" means "is".
        position = word.end()
    return None


def _past_gap(text: str, position: int, path: _Path) -> int:
    limit = position + 12
    while position < limit and (gap := compiled(_GAP).match(text, position)):
        if gap["mark"]:
            path.is_tied = True
        elif gap["other"]:
            path.is_tied, path.has_strayed = False, True
        position = gap.end()
    return position


def _trimmed(scan: Scan, span: tuple[int, int], label: str) -> tuple[int, int]:
    """Leave out the sentence's punctuation. A final `!` may be part of a password."""
    word = scan.text[slice(*span)]
    opened = word.lstrip("\"'“‘«`([<" + ("@$" if label == USERNAME else ""))
    closed = opened.rstrip("\"'”’»`)]}>.,;:?،|" + ("!" if label == USERNAME or opened[:-1].isalpha() else ""))
    start = span[0] + len(word) - len(opened)
    return start, start + len(closed)


def _plain_value_end(scan: Scan, cue: Cue, start: int, end: int) -> int | None:
    """Where a value made of plain words ends: "my password is sunflower"."""
    word = scan.low[start:end]
    pieces = compiled(_NUMBER_APART).match(scan.low, end) if cue.kind in (PASSWORD, USERNAME) else None
    if pieces and word.isalpha() and word not in _NO_VALUES and not is_quantity(scan.low, *pieces.span(1)):
        return pieces.end()
    if cue.kind == TOKEN or not is_wordlike(word) or (word in _SHARED_LOGINS and cue.kind != PASSWORD):
        return None
    is_value = not describes(word, cue.kind)
    if cue.kind == PASSWORD and (is_value or "phrase" in scan.low[cue.start : cue.end]):
        rest = compiled(_REST_OF_PHRASE).match(scan.low, end)
        if rest and FUNCTION_WORDS.isdisjoint(rest[0].split()) and STATES.isdisjoint(rest[0].split()):
            return rest.end()
    second = compiled(r" ([a-z]+\d+)\b").match(scan.low, end)  # "Heron Slayer99"
    if is_value and second:
        return second.end()
    return end if is_value else None


def _before_cue(scan: Scan, cue: Cue) -> tuple[int, int] | None:
    """As in "I'm pip_92 on Discord" and "hunter2 is my password"."""
    match = scan.before(_BEFORE_PLATFORM if cue.kind == PLATFORM else _BEFORE_OTHER, cue.start, 60)
    span = _trimmed(scan, match.span(1), LABELS[cue.kind]) if match else None
    return span if span and looks_chosen(scan.text[slice(*span)], cue.kind, is_close=True) else None


def _in_answer(scan: Scan, kind: str) -> list[tuple[int, int]]:
    tokens = compiled(_WORD).finditer(scan.low, 0, _LONGEST_VALUE)
    spans = [_trimmed(scan, token.span(), LABELS[kind]) for token in tokens]
    chosen = [span for span in spans[:20] if looks_chosen(scan.text[slice(*span)], kind, len(spans) < 9)]
    rest = [span for span in spans if not FILLERS.issuperset(spaced(scan.low[slice(*span)]).split())]
    if chosen or kind == TOKEN or not 0 < len(rest) < (6 if kind == PASSWORD else 2):
        return chosen
    if scan.cues_of((kind,)) and not REQUEST_WORDS.isdisjoint(scan.words[:1]):  # "Enter a new password"
        return []
    words = [scan.low[slice(*span)] for span in rest]
    if not STATES.isdisjoint(words) or not all(map(is_wordlike, words)):
        return []
    is_value = sum(describes(word, kind) for word in words) < (3 if len(words) > 3 else 1)
    return [(rest[0][0], rest[-1][1])] if is_value else []
