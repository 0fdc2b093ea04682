"""Changes the words around names, so that the corpora's small vocabularies are not all the tagger knows."""

import random
import re
from functools import cache

import regex

from anonymizer.models.lexicon import Lexicon
from anonymizer.models.words import is_unspaced
from anonymizer.records import PERSON
from anonymizer.training.tagger.examples import MAYBE_PERSON, PLAIN, RELATION, Run

_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|him|[Ss]omeone|[Ss]omebody|them|[Tt]hey)\b(?!['’])")
_CONTENT_WORD = regex.compile(r"(?<![\p{L}\p{M}])[\p{L}\p{M}]{4,}")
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


class RareWords:
    """Swaps an ordinary word for any other of its language."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._vocabulary = cache(self._read_vocabulary)

    def __call__(self, runs: list[Run], language: str, rng: random.Random) -> list[Run]:
        index, vocabulary = rng.randrange(len(runs)), self._vocabulary(language)
        words = list(_CONTENT_WORD.finditer(runs[index].text)) if runs[index].kind == PLAIN else []
        if not words or not vocabulary:
            return runs
        old, new = rng.choice(words), vocabulary[int(len(vocabulary) * rng.random() ** 2)]
        text = (
            old.string[: old.start()] + (new.title() if old[0].istitle() else new) + old.string[old.end() :]
        )
        return [*runs[:index], Run(text, PLAIN), *runs[index + 1 :]]

    def _read_vocabulary(self, language: str) -> list[str]:
        import wordfreq

        if language in ("zh", "ja") or language not in wordfreq.available_languages("small"):
            return []
        words = [
            word
            for word in wordfreq.top_n_list(language, 30_000, "small")[200:]
            if _CONTENT_WORD.fullmatch(word)
        ]
        stats = map(self._lexicon.stats, words)
        return [
            word for word, each in zip(words, stats, strict=True) if each.commonness < 0.15 and each.everyday
        ]
