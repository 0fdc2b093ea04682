"""Names spelled out letter by letter: "S-A-M", "sierra alpha mike", or "S as in sierra, A, M for mike"."""

import re
import string
from collections.abc import Iterator

from anonymizer.text import fold, match_case

ASKS_SPELLING = re.compile(r"(?i)spel[lt]|buchstab|épel|epel|deletr|soletr|по буквам|\bname|surname")
_LETTER = r"[^\W\d_]"
_SPELLED = re.compile(rf"(?<![\w'’]){_LETTER}( ?[-–.,/] ?| ){_LETTER}(?:\1{_LETTER}(?![\w'’])){{1,40}}")
_LINKS = "(?:as in|for|like|wie|comme|de)"
_ONE_SOUNDED = re.compile(rf" (?<!\w\w )(?<=\w ){_LINKS} ", re.IGNORECASE)
_SOUNDED = re.compile(rf"(?<![\w'’])({_LETTER})(?:( {_LINKS} )\1{_LETTER}{{1,15}})?(?![\w'’])", re.IGNORECASE)
_SOUNDED_RUN = re.compile(rf"(?:{_SOUNDED.pattern}(?:,? and |[-–.,;] ?| - | |$)){{3,40}}", re.IGNORECASE)
_RADIO_WORDS = {
    word[0]: word
    for word in """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""".split()
}
_RADIO_WORD = "|".join([*_RADIO_WORDS.values(), "alfa", "juliett", "whisky", "x-ray"])
_RADIO_RUN = re.compile(rf"\b(?:{_RADIO_WORD})(?:(,? |-)(?:{_RADIO_WORD})\b){{2,40}}", re.IGNORECASE)
_RADIO_NAMES = frozenset("charlie india juliet lima mike oscar romeo sierra victor".split())
_LETTER_TOKENS = frozenset(string.ascii_letters).union(
    *(case(_RADIO_WORD).split("|") for case in (str.lower, str.title, str.upper))
)


def may_spell(text: str, words: list[str]) -> bool:
    """Spelling takes three letters that stand alone."""
    return not text.isascii() or sum(map(_LETTER_TOKENS.__contains__, words)) > 2


def spelled_runs(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and letters of each run."""
    for match in _SPELLED.finditer(text):
        yield match.start(), match.end(), match[0].replace(match[1], "")
    for run in _SOUNDED_RUN.finditer(text) if _ONE_SOUNDED.search(text) else ():
        items = list(_SOUNDED.finditer(text, *run.span()))
        if any(item[2] for item in items):
            yield run.start(), items[-1].end(), "".join(item[1] for item in items)
    for run in _RADIO_RUN.finditer(text):
        words = re.findall(_RADIO_WORD, run[0].lower())
        if not _RADIO_NAMES.issuperset(words):
            yield *run.span(), "".join(word[0] for word in words)


def letters_of(mention: str) -> str | None:
    """The word that it spells, if the whole mention is spelled out."""
    if mention.isalpha():
        return None
    return next((letters for *span, letters in spelled_runs(mention) if span == [0, len(mention)]), None)


def respell(name: str, mention: str) -> str:
    """`name`, spelled out in the manner of `mention`."""
    letters = [letter for letter in name if letter.isalpha()]
    if plain := _SPELLED.fullmatch(mention):
        return match_case(plain[1].join(letters), mention)
    if radio := _RADIO_RUN.fullmatch(mention):
        said = radio[1].join(_RADIO_WORDS.get(fold(letter), letter) for letter in letters)
        return said.title() if mention.istitle() else match_case(said, mention)
    link = next(item[2] for item in _SOUNDED.finditer(mention) if item[2])
    words = (_RADIO_WORDS.get(fold(letter), "") for letter in letters)
    sounded = (letter.upper() + (word and link + word) for letter, word in zip(letters, words, strict=True))
    return match_case(", ".join(sounded), mention)
