"""The name behind an inflected word, where the conversation has not shown it: Ольга for Ольгу."""

import re
from functools import lru_cache

from anonymizer.models.lexicon import Lexicon
from anonymizer.models.name_features import script_of
from anonymizer.notation.clitics import KOREAN_PARTICLE, without_clitics
from anonymizer.notation.plain import compiled

# A case ending, and what the base form may have in its place.
_ENDINGS = {
    "Cyrillic": (
        ("а|ом|ові", ("",)),
        ("я|ем|еві", ("й", "ь")),
        ("у|е|ы", ("", "а")),
        ("ю|е|и|і", ("й", "ь", "я")),
        ("и|і|ой|ей|ою|ею", ("а", "я")),
    ),
    "Greek": (("ς", ("",)), ("υ|(?<=[αηοάήό])", ("ς",))),
    # Other endings of languages in Latin script are too often just the end of another name.
    "Latin": (("s|o[wv]i|ll[eaä]|lt[aä]", ("",)), ("ę|ą", ("a",))),
}
# How much commoner as a name the base form must be than the word.
_MARGIN, _LATIN_MARGIN = 0.3, 0.55
_SURNAME = re.compile("(?:[оеё]в|ин|[сц]к).{1,3}$")


@lru_cache(maxsize=8192)
def base_form(word: str, lexicon: Lexicon) -> str | None:
    script = script_of(word)
    if script == "Hangul":
        return _without_particle(word, lexicon)
    lower = word.lower()
    bases = [
        word[: match.start()] + (end.upper() if word.isupper() else end)
        for ending, ends in _ENDINGS.get(script, ())
        if (match := compiled(f"(?<=..)(?:{ending})$").search(lower)) and len(lower) == len(word)
        for end in ends
    ]
    bases += (bare for _, bare in without_clitics(word) if len(bare) > 2)
    if not bases:
        return None
    own = lexicon.stats(word).commonness
    base = max(bases, key=lambda each: lexicon.stats(each).given)
    if lexicon.stats(base).given - own >= (_LATIN_MARGIN if script == "Latin" else _MARGIN):
        return base
    if lower.endswith("s") and lexicon.stats(word[:-1]).family - own >= _LATIN_MARGIN:
        return word[:-1]  # The Hendersons.
    # Surnames in -ov and -sky show their gender and case by themselves.
    if own or script not in ("Cyrillic", "Greek") or _SURNAME.search(lower):
        return None
    base = max(bases, key=lambda each: lexicon.stats(each).commonness)
    return base if lexicon.stats(base).commonness else None


def standing_of(word: str, lexicon: Lexicon) -> tuple[float, float]:
    """How surely the word is a name as it stands. Many a Russian case form is also someone's surname."""
    stats = lexicon.stats(word)
    may_be_case = script_of(word) == "Cyrillic" and not _SURNAME.search(word.lower())
    return stats.given if may_be_case else stats.commonness, stats.commonness


def _without_particle(word: str, lexicon: Lexicon) -> str | None:
    """A given name has two syllables, and a full name one more. 김하은 ends in no particle."""
    if lexicon.stats(word).commonness or (len(word) == 3 and lexicon.stats(word[1:]).given):
        return None
    for size in (3, 2):
        name = word[:size]
        if re.fullmatch(KOREAN_PARTICLE, word[size:]) and (
            lexicon.stats(name[-2:]).given and (size == 2 or lexicon.stats(name[0]).family)
        ):
            return name
    return None
