"""Find the words that announce a value, in a message or in the question before it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from anonymizer.detect.vocabulary import (
    AGAIN,
    CALL,
    COMPOUND_ENDINGS,
    CUES,
    DELIVERY,
    DOT,
    HOME,
    IMPERSONAL,
    NUMBER,
    PIN,
    PLATFORM,
    RECORD,
    REQUEST_WORDS,
)
from anonymizer.memo import by_word
from anonymizer.notation.plain import UNSPACED, any_of, compiled, plain, spaced
from anonymizer.records import CREDIT_CARD, ID, PHONE, USERNAME

_LONGEST_WORD = 40
LONGEST_QUESTION = 400
# Of the scripts that have cues, those from here on have no spaces between words.
_THAI = "\u0e00"
_SPACED_AGAIN = tuple(f" {phrase} " for phrase in AGAIN if phrase < _THAI)
_UNSPACED_AGAIN = tuple(phrase for phrase in AGAIN if phrase >= _THAI)
# Arabic and Hebrew join their articles and prepositions to the word.
_PREFIXES = ("وال", "بال", "ال", "لل", "و", "ب", "ل", "וה", "שה", "ה", "ו", "ב", "ל")
_NEVER_JOINED = frozenset((CALL, DELIVERY, DOT, HOME))
_JOINT = r"[ '-]*(?:(?:de|del|da|do|di|du|d|van|ya|la|的|の)[ ']*(?:(?:la|mi|su|tu|votre|seu|sua) )?)?"
_JOINT_AFTER_NUMBER = r" (?:of|on) (?:(?:my|your|the) )?"
_COUNT_OF = r" of (?!my|your|the)"
_SHORT_NUMBER_WORD = r" ?(?:no\b|n°|#|code\b|号|號)"
_LAST_FOUR = r"ast (?:4|four)(?: digits| numbers|\W*$)"
_HOW_MUCH = r"how (?:many|much|long|old)|cuant[oa]s?\b|combien|wie viel|quant[oaie]s?\b|сколько"
_NEW_QUESTION = r"\W*(?:what|when|where|which|who|why|how)\b.*\?"
_CHOICE = r"what\b.*\b(?:like|want|be|to)\W*$"
_SENTENCE = r"(?:[^.!?。\n]|\.(?! )|(?<=\b[a-z])\.|(?<=\bn[or])\.)+[.!?。]*"


class Cue(NamedTuple):
    start: int
    end: int
    kind: str


class _Phrase(NamedTuple):
    words: str
    open_ended: bool
    kind: str


@cache
def _index() -> tuple[dict[str, list[_Phrase]], dict[str, str]]:
    """Phrases by their longest word, and the kinds of the phrases in unspaced scripts."""
    by_word: dict[str, list[_Phrase]] = {}
    unspaced = {}
    for kind, phrases in CUES.items():
        for phrase in dict.fromkeys(map(str.strip, plain(phrases).split(","))):
            words = phrase.split()
            if max(phrase) >= _THAI:
                unspaced[words[0]] = kind
            else:
                entry = _Phrase(" ".join(words).rstrip("*"), words[-1].endswith("*"), kind)
                by_word.setdefault(max(words, key=len), []).append(entry)
    return by_word, unspaced


def _is_unspaced(low: str) -> bool:
    return not low.isascii() and ("〒" in low or bool(compiled(f"[{UNSPACED}]").search(low)))


@cache
def _open_starts() -> frozenset[str]:
    return frozenset(word[:3] for word in _index()[0] if word.endswith("*"))


@by_word
def phrases_with(word: str) -> tuple[_Phrase, ...]:
    if len(word) > _LONGEST_WORD:
        return ()
    by_word = _index()[0]
    stems = [word]
    if word.startswith(_PREFIXES):
        stems += [word[len(prefix) :] for prefix in _PREFIXES if word.startswith(prefix)]
    keys = stems + [
        stem[:length] + "*"
        for stem in stems
        if stem[:3] in _open_starts()
        for length in range(3, len(stem) + 1)
    ]
    found = tuple(chain.from_iterable(filter(None, map(by_word.get, keys))))
    return found or tuple(
        _Phrase(word, False, kind) for ending, kind in COMPOUND_ENDINGS.items() if word.endswith(ending)
    )


@cache
def _unspaced_pattern() -> str:
    return any_of(frozenset(_index()[1]))


def find_cues(low: str, words_only: str, words: list[str]) -> list[Cue]:
    """The cues of a plain text, in order; `words_only` is its spaced form and `words` that form split."""
    found: list[Cue] = []
    padded = f" {words_only} "
    for phrase in set(chain.from_iterable(map(phrases_with, words))):
        if phrase.words in words_only:
            found += _occurrences(phrase, padded)
    if _is_unspaced(low):
        kinds = _index()[1]
        found += [
            Cue(*match.span(), kinds[match[0]]) for match in compiled(_unspaced_pattern()).finditer(low)
        ]
    return _joined(found, low) if found else found


def cues_in(low: str) -> list[Cue]:
    words_only = spaced(low)
    return find_cues(low, words_only, words_only.split())


def _occurrences(phrase: _Phrase, padded: str) -> Iterator[Cue]:
    start = padded.find(phrase.words)
    while start >= 0:
        end = start + len(phrase.words)
        word_end = padded.find(" ", end, end + _LONGEST_WORD)
        word_start = padded.rfind(" ", max(0, start - 4), start) + 1
        starts_word = word_start == start or (word_start and padded[word_start:start] in _PREFIXES)
        if starts_word and (word_end == end or (phrase.open_ended and word_end > 0)):
            yield Cue(word_start - 1, word_end - 1, phrase.kind)
        start = padded.find(phrase.words, end)


def _joined(found: list[Cue], low: str) -> list[Cue]:
    """Drop cues inside longer ones, and read "order number" or "numéro de vol" as one cue."""
    cues: list[Cue] = []
    for cue in sorted(found, key=lambda each: (each.start, -each.end, each.kind)):
        last = cues[-1] if cues else None
        if last and cue.end <= last.end:
            continue
        if last and cue.start < last.end:
            cues[-1] = last._replace(end=cue.end)
            continue
        if cue.end - cue.start < 4 and compiled(r"(?<=\w\w')").match(
            low, cue.start
        ):  # A Turkish case ending.
            continue
        if cue.kind == NUMBER and compiled(_COUNT_OF).match(low, cue.end) and not last:
            continue
        if last and (kind := _kind_of_pair(last, cue, low)):
            cues[-1] = Cue(last.start, cue.end, kind)
        elif cue.kind == RECORD and compiled(_SHORT_NUMBER_WORD).match(low, cue.end):
            cues.append(cue._replace(kind=ID))
        else:
            cues.append(cue)
    return cues


def _kind_of_pair(first: Cue, second: Cue, low: str) -> str | None:
    if second.start - first.end > 12 or not _NEVER_JOINED.isdisjoint((first.kind, second.kind)):
        return None
    gap = low[first.end : second.start]
    if not compiled(_JOINT).fullmatch(gap) and not (
        first.kind == NUMBER and compiled(_JOINT_AFTER_NUMBER).fullmatch(gap)
    ):
        return None
    if second.kind == NUMBER or low[second.start : second.end] == "id":
        thing = first.kind
    elif first.kind == NUMBER:
        thing = second.kind
    else:
        if first.kind == IMPERSONAL and second.kind == RECORD:
            return IMPERSONAL
        return USERNAME if first.kind == PLATFORM and second.kind in (RECORD, USERNAME) else None
    if thing == PLATFORM:
        return PHONE if NUMBER in (first.kind, second.kind) else USERNAME
    return ID if thing in (RECORD, NUMBER) else thing


@lru_cache(maxsize=4096)
def _asked_in(question: str) -> tuple[str, ...]:
    low = plain(question)
    cues = cues_in(low)
    if not cues:
        return ()
    sentences = list(compiled(_SENTENCE).finditer(low))
    requests = [sentence for sentence in sentences if _is_request(sentence[0])] or [
        sentence for sentence in sentences[-1:] if len(sentence[0]) < 40 or sentence[0].rstrip().endswith(":")
    ]
    kinds = [cue.kind for cue in cues if any(each.start() <= cue.start < each.end() for each in requests)]
    if asks_amount(low):
        return (IMPERSONAL,)
    if requests and not kinds and compiled(_CHOICE).search(requests[0][0]):
        # "I'll reset your PIN. What would you like?"
        kinds = [PIN for cue in cues[-1:] if cue.kind == PIN and 0 < requests[0].start() - cue.end < 20]
    return tuple(dict.fromkeys(kinds))


def asks_amount(low: str) -> bool:
    return bool(compiled(_HOW_MUCH).search(low))


@cache
def _unspaced_requests() -> tuple[str, ...]:
    return tuple(filter(_is_unspaced, REQUEST_WORDS))


def _is_request(sentence: str) -> bool:
    if _is_unspaced(sentence) and any(word in sentence for word in _unspaced_requests()):
        return True
    return "?" in sentence or not REQUEST_WORDS.isdisjoint(spaced(sentence).split())


@lru_cache(maxsize=1024)
def asks_again(turn: str) -> bool:
    """Whether a turn asks for nothing new, but for another try: "That doesn't match"."""
    low = plain(turn)
    questions = [each for each in compiled(_SENTENCE).findall(low) if "?" in each] if "?" in low else [low]
    last = "".join(questions[-1:])
    words = f" {spaced(last)} "
    is_said = any(map(words.__contains__, _SPACED_AGAIN)) or any(map(last.__contains__, _UNSPACED_AGAIN))
    return is_said and not compiled(_NEW_QUESTION).match(last) and set(asked_in(turn)) <= {NUMBER}


def asked_in(question: str) -> tuple[str, ...]:
    """The kinds of value that a turn asks for."""
    question = question[-LONGEST_QUESTION:]
    return _asked_in(question) or ((CREDIT_CARD,) if compiled(_LAST_FOUR).search(question) else ())
