"""Puts real values back where a reply mentions their stand-ins."""

from collections.abc import Iterable, Iterator

import regex

from anonymizer.detect.patterns import find_patterns
from anonymizer.detect.scanner import any_phrase
from anonymizer.models.camel_case import humps
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.words import token_spans
from anonymizer.notation.titles import HONORIFIC
from anonymizer.records import CREDIT_CARD, IBAN, PERSON, PHONE, Replacement
from anonymizer.replace.names.endings import case_ending, inflect
from anonymizer.replace.values import canonical
from anonymizer.text import Unmasked, fold, match_case, splice

#: A label, a stand-in and the real value.
Pair = tuple[str, str, str]
Swap = tuple[int, int, str]
# A one-character name is a syllable of many words too: 张 is a name before 先生, and not in 两张票.
_RUN_ON = r"[\p{Han}\p{Hiragana}\p{Hangul}]"
_IN_A_WORD = regex.compile(
    rf"(?<![小老姓])(?:(?<={_RUN_ON}){_RUN_ON}|{_RUN_ON}(?={_RUN_ON}))(?!{HONORIFIC}|さん|さま|ちゃん|くん|[总總哥姐])"
)


def restore(reply: str, given: Iterable[Pair], lexicon: Lexicon) -> str:
    """Where two pairs have one stand-in, the first counts."""
    pairs = list(given)
    pairs += [short for pair in pairs for short in _shortened(*pair)]
    view = Unmasked(reply)
    swaps = [
        *_as_given(view.text, pairs, lexicon),
        *_respelt(view.text, pairs),
        *_inflected(view.text, pairs, lexicon),
        *_joined(view.text, pairs),
    ]
    replacements, position = [], 0
    for start, end, real in sorted(swaps, key=lambda swap: (swap[0], -swap[1])):
        if start >= position:
            replacements.append(Replacement(*view.original_span(start, end), "", real, 1))
            position = end
    return splice(reply, replacements)


def _shortened(label: str, stand_in: str, real: str) -> Iterator[Pair]:
    """As in "I. Kamara" and "the card ending in 4242"."""
    if label == PERSON and " " in stand_in and " " in real:
        yield label, f"{stand_in[0]}. {stand_in.split()[-1]}", f"{real[0]}. {real.split()[-1]}"
    elif label in (CREDIT_CARD, IBAN, PHONE) and (last := fold(stand_in)[-4:]).isdigit():
        yield label, last, fold(real)[-4:]


def _as_given(text: str, pairs: list[Pair], lexicon: Lexicon) -> Iterator[Swap]:
    exact = {stand_in: real for _, stand_in, real in reversed(pairs)}
    any_case = {stand_in.casefold(): (label, real) for label, stand_in, real in reversed(pairs)}
    phrases = any_phrase(exact)
    for match in phrases.finditer(text) if phrases else ():
        written = match[0]
        label, real = any_case.get(written.casefold(), ("", written))
        if len(written) == 1 and _IN_A_WORD.match(text, match.start()):
            continue
        if written in exact:
            real = exact[written]
        elif label == PERSON:
            if written.islower() and lexicon.stats(written).english >= 4.5 and lexicon.is_everyday(written):
                continue
            real = _cased_like(real, written)
        yield match.start(), match.end(), real


def _respelt(text: str, pairs: list[Pair]) -> Iterator[Swap]:
    reals = {
        (label, canonical(label, stand_in)): real
        for label, stand_in, real in reversed(pairs)
        if label != PERSON
    }
    for start, end, label, _ in find_patterns(text) if reals else ():
        if real := reals.get((label, canonical(label, text[start:end]))):
            yield start, end, real


def _inflected(text: str, pairs: list[Pair], lexicon: Lexicon) -> Iterator[Swap]:
    """A case ending, or a possessive without its apostrophe, moves over to the real name."""
    names = {
        stand_in.lower(): real
        for label, stand_in, real in reversed(pairs)
        if label == PERSON and stand_in.isalpha()
    }
    for start, end in token_spans(text) if names else ():
        word = text[start:end]
        for stand_in, real in names.items():
            ending = case_ending(word, stand_in)
            # In plain Latin letters, another last letter or two make another name: Maria, Mario.
            is_telling = not word.isascii() or ending.written in ("s", "es") or len(ending.written) > 2
            if any(ending) and is_telling and not _is_own_word(word, lexicon):
                yield start, end, inflect(_cased_like(real, word), ending)


def _joined(text: str, pairs: list[Pair]) -> Iterator[Swap]:
    """As in IlseKamaraResume.pdf."""
    names = {stand_in.title(): real for label, stand_in, real in reversed(pairs) if label == PERSON}
    for start, end in token_spans(text):
        for first, last in humps(text[start:end]):
            word = text[start + first : start + last]
            if real := names.get(word.title()):
                yield start + first, start + last, _cased_like(real, word)


def _is_own_word(word: str, lexicon: Lexicon) -> bool:
    stats = lexicon.stats(word)
    return stats.english >= 3.5 or stats.surely_word


def _cased_like(real: str, written: str) -> str:
    return match_case(real.title() if real.islower() or real.isupper() else real, written)
