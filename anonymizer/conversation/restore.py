"""Puts real values back where a reply mentions their stand-ins."""

from collections.abc import Iterable

from anonymizer.detect.patterns import find_patterns
from anonymizer.detect.scanner import any_phrase
from anonymizer.models.lexicon import Lexicon
from anonymizer.records import PERSON, Finding, Replacement
from anonymizer.replace.values import canonical
from anonymizer.text import Unmasked, match_case, merge_overlaps, outside, splice


def restore(reply: str, pairs: Iterable[tuple[str, str, str]], lexicon: Lexicon) -> str:
    """`pairs` are (label, stand-in, real value); where two have one stand-in, the first counts."""
    exact: dict[str, str] = {}
    any_case: dict[str, tuple[str, str]] = {}
    any_spelling: dict[tuple[str, str], str] = {}
    for label, stand_in, real in pairs:
        exact.setdefault(stand_in, real)
        any_case.setdefault(stand_in.casefold(), (label, real))
        if label != PERSON:
            any_spelling.setdefault((label, canonical(label, stand_in)), real)
    view = Unmasked(reply)
    text, swaps = view.text, list[Replacement]()
    respelt = merge_overlaps(
        finding
        for finding in find_patterns(text)
        if text[finding.start : finding.end] not in exact
        and (finding.label, canonical(finding.label, text[finding.start : finding.end])) in any_spelling
    )
    for start, end, label, _ in respelt:
        if real := any_spelling.get((label, canonical(label, text[start:end])), ""):
            swaps.append(Replacement(*view.original_span(start, end), label, real, 1))
    phrases = any_phrase(exact)
    for match in phrases.finditer(text) if phrases else ():
        written = match[0]
        label, real = any_case.get(written.casefold(), (PERSON, written))
        if written in exact:
            real = exact[written]
        elif label == PERSON:
            if written.islower() and lexicon.stats(written).english >= 4.5 and lexicon.is_everyday(written):
                continue
            real = match_case(real.title() if real.islower() or real.isupper() else real, written)
        if outside([Finding(*match.span(), label)], respelt):
            swaps.append(Replacement(*view.original_span(*match.span()), label, real, 1))
    return splice(reply, sorted(swaps, key=lambda swap: swap.start))
