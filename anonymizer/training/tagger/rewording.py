"""Changes the words around names, so that the corpora's small vocabularies are not all the tagger knows."""

import random
import re
from functools import cache
from itertools import chain, islice

import regex

from anonymizer.models.lexicon import Lexicon
from anonymizer.models.words import is_unspaced
from anonymizer.records import PERSON
from anonymizer.training.tagger.examples import MAYBE_PERSON, PLAIN, RELATION, Run

_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|him|[Ss]omeone|[Ss]omebody|them|[Tt]hey)\b(?!['’])")
_CONTENT_WORD = regex.compile(r"(?<![\p{L}\p{M}])[\p{L}\p{M}]{4,}")
_VOCABULARY = 80_000
_VOWELS, _CONSONANTS = "aeiou", "bcdfghjklmnprstvwyz"


def name_for_pronoun(runs: list[Run], rng: random.Random) -> list[Run]:
    """English sentences about anything at all gain a name."""
    index = rng.randrange(len(runs))
    if runs[index].kind != PLAIN or not (match := _PRONOUN.search(text := runs[index].text)):
        return runs
    named = [Run(text[: match.start()], PLAIN), Run("", PERSON, "name"), Run(text[match.end() :], PLAIN)]
    return runs[:index] + named + runs[index + 1 :]


def name_for_somebody(runs: list[Run], rng: random.Random) -> list[Run]:
    """A name stands where a singer or a band did, and beside or in place of "mum", in any language."""
    reworded = []
    for run in runs:
        if run.kind == RELATION and rng.random() < 0.6:
            reworded.append(Run(run.text + " " * (not is_unspaced(run.text)), PLAIN))
        if run.kind in (RELATION, MAYBE_PERSON):
            run = Run("", PERSON, "given" if run.kind == RELATION else "name")
        reworded.append(run)
    return reworded


def in_unknown_language(runs: list[Run], rng: random.Random) -> list[Run]:
    """Where no word is known, not every word is a name."""
    plain = _VOWELS + _CONSONANTS
    cipher = "".join(rng.sample(_VOWELS, len(_VOWELS)) + rng.choices(_CONSONANTS, k=len(_CONSONANTS)))
    table = str.maketrans(plain + plain.upper(), cipher + cipher.upper())
    return [run._replace(text=run.text.translate(table)) if run.kind == PLAIN else run for run in runs]


@cache
def _listed_languages() -> dict[str, str]:
    """Our code and wordfreq's, for its languages that are written with spaces."""
    import wordfreq

    codes = sorted(set(wordfreq.available_languages("small")) - {"zh", "ja"})
    return {{"sh": "hr", "fil": "tl"}.get(code, code): code for code in codes}


@cache
def _vocabulary(language: str) -> list[str]:
    """The commonest first. The last are not in the lexicon, like much that people type."""
    if language not in _listed_languages():
        return []
    import wordfreq

    bands = wordfreq.read_cBpack(wordfreq.available_languages()[_listed_languages()[language]])
    return list(islice(chain.from_iterable(bands), 200, _VOCABULARY))


def read_vocabularies() -> None:
    for language in _listed_languages():
        _vocabulary(language)


def with_other_words(runs: list[Run], language: str, lexicon: Lexicon, rng: random.Random) -> list[Run]:
    """Ordinary words give way to any others of their language."""
    vocabulary, share = _vocabulary(language), rng.uniform(0.1, 0.8)

    def swapped(old: regex.Match[str]) -> str:
        if not vocabulary or rng.random() > share:
            return old[0]
        new = vocabulary[int(len(vocabulary) * rng.random() ** 3)]
        stats = lexicon.stats(new)
        might_be_name = stats.commonness >= 0.15 or (stats.commonness and not stats.everyday)
        if might_be_name or not _CONTENT_WORD.fullmatch(new):
            return old[0]
        return new.title() if old[0].istitle() else new

    return [Run(_CONTENT_WORD.sub(swapped, run.text), PLAIN) if run.kind == PLAIN else run for run in runs]
