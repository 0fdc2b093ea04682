"""Cuts a mention into the pieces that change and those that give it its structure."""

from collections.abc import Container
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import regex

from anonymizer.memo import by_word
from anonymizer.models.camel_case import joined_names
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.name_features import UNSPACED, script_of, tidy, without_accents
from anonymizer.notation.clitics import KOREAN_PARTICLE
from anonymizer.notation.titles import HONORIFIC, HYPHENATED, between_titles, is_mixed_case
from anonymizer.replace.names.kana import TO_HIRAGANA
from anonymizer.text import fold


class Kind(Enum):
    PART = auto()
    INITIAL = auto()
    DIGITS = auto()
    PARTICLE = auto()
    #: Titles, possessives, spaces and punctuation.
    KEPT = auto()


class Piece(NamedTuple):
    text: str
    kind: Kind


_LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]]"
_CLITIC = r"['’](?i:s|ll|d|n?[iıuü]n|y?[aeiı]|[dt][ae]n?|y?l[ae])(?!\p{L})"
_TOKEN = regex.compile(
    rf"(?V1)(?P<kept>(?<=\p{{L}}{{2}}){_CLITIC}|(?<=.)(?:さん|さま|ちゃん|くん)$"
    rf"|(?<=\p{{L}}{{4}})-(?:{'|'.join(sorted(HYPHENATED))})$|(?<= )(?i:[sdw]/o|a/[lp])(?= ))"
    rf"|(?P<word>\p{{Han}}[\p{{Han}}ヶノ]*|\p{{Hiragana}}+?(?=(?:さん|ちゃん|くん)$|\P{{Hiragana}}|$)"
    rf"|\p{{Katakana}}[\p{{Katakana}}ー]*|\p{{Hangul}}+"
    rf"|(?:عبد )?{_LETTER}+(?:(?:\p{{Cf}}+|(?!(?<=\p{{L}}{{2}}){_CLITIC})['’`´]){_LETTER}+)*)"
    r"|(?P<digits>\d+)|(?s:.)"
)
_HONORIFIC = regex.compile(f"(?<=.){HONORIFIC}$")
_KOREAN_TITLE = regex.compile(f"(?=[님씨]){KOREAN_PARTICLE}")
# Xi and Vi are names.
_NUMERAL = regex.compile("(?!XI$|VI$|.$)X{0,2}(?:IX|IV|V?I{0,3})")
# The second pattern's words are names too, so they are particles only where their place or case says so.
_PARTICLE = regex.compile(
    "von|der|de|del|dos|bint[ie]?|bte|ibn|ould|zu|ó|ní|uí|ferch|thị|بن|بنت|ابن|[أا]بو|آل|фон"
)
_MAYBE_PARTICLE = regex.compile(
    "van|den|das?|d[oiu]|las?|le|los|dell?a|te[nr]|[aeu]l|b[ie]n|abu|y|e|a[fp]|thi|văn"
)
_TWO_PARTICLES = regex.compile(r"(?i)van de[nr]? \p{L}{2}")
_SYLLABLES = regex.compile(r"\p{L}{1,5}-\p{L}{1,5}")


@by_word
def key_of(word: str) -> str:
    """What spellings of one part share, within a script."""
    if script_of(word) == "Latin":
        return fold(word) or word
    return without_accents(tidy(word)).replace(" ", "").translate(TO_HIRAGANA) or word


@lru_cache(maxsize=20_000)
def cut(mention: str, syllabic: bool = False) -> tuple[Piece, ...]:
    """`syllabic` says that a hyphen may join the syllables of one given name, as in Min-Jun."""
    kinds = {"word": Kind.PART, "digits": Kind.DIGITS}
    pieces: list[Piece] = []
    for match in _TOKEN.finditer(mention):
        text, kind = match[0], kinds.get(match.lastgroup, Kind.KEPT)
        hyphenated = kind is Kind.PART and len(pieces) > 1 and pieces[-1].text == "-"
        if hyphenated and _are_syllables(pieces[-2].text, text, syllabic):
            text = f"{pieces[-2].text}-{text}"
            del pieces[-2:]
        if honorific := kind is Kind.PART and not text.isascii() and _HONORIFIC.search(text):
            pieces += Piece(text[: honorific.start()], kind), Piece(honorific[0], Kind.KEPT)
        else:
            pieces += (Piece(word, kind) for word in joined_names(text))
    words = [place for place, piece in enumerate(pieces) if piece.kind is Kind.PART]
    mixed_case, marked = is_mixed_case(mention), list(pieces)
    named = [words[each] for each in between_titles([pieces[place].text for place in words], mixed_case)]
    for place in words:
        text, after = pieces[place].text, "".join(piece.text for piece in pieces[place + 1 : place + 2])
        first, last = place == words[0], place == words[-1]
        is_title = not named[0] <= place <= named[-1]
        marked[place] = Piece(text, Kind.KEPT if is_title else _kind(text, after, first, last, mixed_case))
        if first and _TWO_PARTICLES.match(mention):
            marked[place] = Piece(text, Kind.PARTICLE)
    return tuple(marked if any(piece.kind in (Kind.PART, Kind.INITIAL) for piece in marked) else pieces)


def is_particle(word: str) -> bool:
    """Whether the word only ever links or begins a name."""
    return word == "عبد" or _PARTICLE.fullmatch(word.lower()) is not None


def _are_syllables(left: str, right: str, syllabic: bool) -> bool:
    if not _SYLLABLES.fullmatch(f"{left}-{right}") or left.lower() in ("al", "el"):
        return False
    return (syllabic and len(right) > 1) or (left.istitle() and right.islower())


def _kind(word: str, after: str, first: bool, last: bool, mixed_case: bool) -> Kind:
    lower = word.lower()
    if not first and (_NUMERAL.fullmatch(word) or _KOREAN_TITLE.fullmatch(word)):
        return Kind.KEPT
    if not last and after != ".":
        plainly = (mixed_case and word.islower()) or (after == "-" and lower in ("al", "el"))
        # "Mary Ben Smith" and "Le Van An" hold names where "jan van der berg" holds particles.
        by_place = not first and lower in (
            "van",
            "văn",
            "thi",
            "da",
            "la",
            "bin",
            "al",
            "el",
            "dela",
            "della",
        )
        if _PARTICLE.fullmatch(lower) or (_MAYBE_PARTICLE.fullmatch(lower) and (plainly or by_place)):
            return Kind.PARTICLE
    if script_of(word) in UNSPACED:
        return Kind.PART
    capitals = word.isascii() and word.isupper() and len(word) <= 3 and not set(word) & set("AEIOUY")
    return Kind.INITIAL if len(word) == 1 or (capitals and word != "NG") else Kind.PART


def split_unspaced(run: str, known: Container[str]) -> list[str]:
    """A run of Han or Hangul as family and given name, or whole if it is only one of them."""
    if len(run) == 1 or run in known or script_of(run) not in ("Han", "Hangul"):
        return [run]
    if len(run) > 6:
        return [
            part for start in range(0, len(run), 3) for part in split_unspaced(run[start : start + 3], known)
        ]
    cuts = range(min(3, len(run) - 1), 0, -1)
    for at in cuts:
        if run[at:] in known or (at > 1 and run[:at] in known):
            return [run[:at], run[at:]]
    stats = shipped_lexicon().stats
    whole = stats(run).commonness
    if len(run) == 2:
        return list(run) if not whole and stats(run[0]).family > 0 else [run]
    if len(run) == 3 and stats(run).family:
        return [run]
    usual = 1 if len(run) == 3 else 2
    at = max(
        cuts, key=lambda at: at * stats(run[:at]).family + stats(run[at:]).given / 2 + 0.3 * (at == usual)
    )
    return [run[:at], run[at:]]
