"""Turns an example into one of the many ways that people might have typed it."""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from anonymizer.models.words import token_spans
from anonymizer.records import PERSON
from anonymizer.training.tagger import rewording
from anonymizer.training.tagger.examples import DOUBTFUL, MAYBE_PERSON, PLAIN, Example, Run
from anonymizer.training.tagger.name_pools import NamePools

OUTSIDE, INSIDE, FIRST, IGNORED = 0, 1, 2, 3
_SWAPPED_THINGS = ("LOCATION", "ORG", "PRODUCT")
_ENDINGS = (".", ".", "?", "!", "!!", "...", " :)", " 🙏")


class Augmenter:
    def __init__(
        self, names: NamePools, things: dict[tuple[str, str], list[str]], seen: Iterable[Example]
    ) -> None:
        self._names, self._listed = names, things
        found: dict[tuple[str, str], set[str]] = defaultdict(set)
        for example in seen:
            for run in example.runs:
                if run.kind in _SWAPPED_THINGS and len(run.text) < 30:
                    found[example.language, run.kind].add(run.text)
        self._found = {key: sorted(texts) for key, texts in found.items()}

    def __call__(self, example: Example, swap: float, rng: random.Random) -> tuple[str, str, list[int]]:
        """The previous turn, the text, and a label for each of its tokens."""
        language, question = example.language, example.question
        runs = self._reword(example.runs, language, rng) if example.runs else []
        runs = [run if run.kind == PLAIN else self._fill(run, language, swap, rng) for run in runs]
        if "{" in question:
            question = self._fill_question(question, language, rng)
        texts = _recase(runs, rng)
        if texts and rng.random() < 0.12:
            index = rng.randrange(len(texts))
            texts[index] = _mistype(texts[index], rng)
        if rng.random() < 0.04 and language not in ("ja", "ko", "hi", "ru"):
            texts = [_without_accents(text) for text in texts]
        marks = bytearray()
        for text, run in zip(texts, runs, strict=True):
            label = (
                INSIDE if run.kind == PERSON else IGNORED if run.kind in (DOUBTFUL, MAYBE_PERSON) else OUTSIDE
            )
            marks += bytes([label]) * len(text)
            if label == INSIDE and text:
                marks[-len(text)] = FIRST
        text = "".join(texts)
        chance = rng.random()
        if chance < 0.15 and text[-1:].isalpha():
            text += rng.choice(_ENDINGS)
        elif chance > 0.85:
            text = text.rstrip(".?!")
        labels = [max(marks[start:end], default=OUTSIDE) for start, end in token_spans(text)]
        return ("" if rng.random() < 0.2 else question), text, labels

    def _reword(self, runs: list[Run], language: str, rng: random.Random) -> list[Run]:
        if language == "en" and rng.random() < 0.4:
            runs = rewording.name_for_pronoun(runs, rng)
        if rng.random() < 0.35:
            runs = rewording.name_for_somebody(runs, rng)
        if sum(len(run.text) for run in runs) < 25:
            return runs
        chance = rng.random()
        if chance < 0.025 and self._names.script_of(language) == "Latin":
            return rewording.in_unknown_language(runs, rng)
        return rewording.with_other_words(runs, language, self._names.lexicon, rng) if chance < 0.25 else runs

    def _fill(self, run: Run, language: str, swap: float, rng: random.Random) -> Run:
        if run.kind == PERSON and (run.part or rng.random() < swap):
            part = run.part or (
                "full" if " " in run.text else rng.choice(("given", "given", "name", "family"))
            )
            return Run(self._names.draw(language, part, rng), PERSON)
        if run.kind in _SWAPPED_THINGS and (not run.text or rng.random() < swap / 2):
            own = (self._listed.get((language, run.kind)), self._found.get((language, run.kind)))
            english = self._listed.get(("en", run.kind))
            pools = [pool for pool in own if pool]
            if english and (not pools or (self._names.script_of(language) == "Latin" and language != "en")):
                pools.append(english)
            return Run(rng.choice(rng.choice(pools)), run.kind) if pools else run
        return run

    def _fill_question(self, question: str, language: str, rng: random.Random) -> str:
        for slot in ("name", "given", "family", "full"):
            if f"{{{slot}}}" in question:
                question = question.replace(f"{{{slot}}}", self._names.draw(language, slot, rng))
        for slot, kind in (("city", "LOCATION"), ("brand", "ORG")):
            question = question.replace(f"{{{slot}}}", self._fill(Run("", kind), language, 1, rng).text)
        return question


def _recase(runs: list[Run], rng: random.Random) -> list[str]:
    chance = rng.random()
    texts = [run.text for run in runs]
    if chance < 0.33:
        return [text.lower() for text in texts]
    if chance < 0.36:
        return [text.upper() for text in texts]
    if chance < 0.38:
        return [text.title() for text in texts]
    if chance < 0.40:
        return [run.text if run.kind == PLAIN else run.text.upper() for run in runs]
    if chance < 0.50:
        texts = [run.text if run.kind == PLAIN else run.text.lower() for run in runs]
    elif chance < 0.85:
        # Some corpora are all lower case; a capital must not come to mean "person".
        texts = [
            text.title() if run.kind in _SWAPPED_THINGS and text.islower() else text
            for text, run in zip(texts, runs, strict=True)
        ]
    first = next((index for index, text in enumerate(texts) if text), None)
    if first is not None and rng.random() < 0.5:
        texts[first] = texts[first][0].upper() + texts[first][1:]
    return texts


def _mistype(text: str, rng: random.Random) -> str:
    if len(text) < 5:
        return text
    at = rng.randrange(1, len(text) - 1)
    before, letter, following, after = text[:at], text[at], text[at + 1], text[at + 2 :]
    slips = (following, following + letter, letter * 2 + following, rng.choice(text) + following)
    return before + rng.choice(slips) + after if letter.isalpha() and following.isalpha() else text


def _without_accents(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in decomposed if not "\u0300" <= c <= "\u036f"))
