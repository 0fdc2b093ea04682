"""Finds what a message shows by itself and by the question before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import regex

from anonymizer.detect import name_fields, typed_fields
from anonymizer.detect.mentions import (
    read_mentions,
    with_capitalized_neighbours,
    without_addressees,
    without_joined_words,
)
from anonymizer.detect.not_names import (
    cue_words,
    is_common_noun,
    is_field_word,
    is_role_label,
    labels_a_value,
)
from anonymizer.detect.patterns import find_patterns
from anonymizer.detect.spelled import ASKS_SPELLING, may_spell, spelled_runs
from anonymizer.errors import AnonymizerError
from anonymizer.models.tagger import Tagger
from anonymizer.models.words import UNSPACED, Span, token_spans, tokens, tokens_within
from anonymizer.records import ID, PERSON, Finding, Message
from anonymizer.settings import Settings
from anonymizer.text import Unmasked, outside

MAX_CHARACTERS = 5_000_000
# A word that scores this share of the threshold is worth a human look.
_NEAR = 0.35
_SURE = 0.75
_LONGEST_PROMPT = 120


@dataclass(slots=True, repr=False)
class Scan:
    """Offsets are in `view.text`."""

    view: Unmasked
    words: list[str]
    prose: bool
    question: str
    findings: list[Finding]
    #: The tagger's chances for each of `words`, or None if none could be a name.
    chances: np.ndarray | None = None
    spelled: Sequence[tuple[int, int, str]] = ()
    near_misses: Sequence[Finding] = field(default=())
    _spans: list[Span] | None = None

    def spans(self) -> list[Span]:
        """Where each of `words` stands. Few messages need this."""
        self._spans = self._spans or token_spans(self.view.text)
        return self._spans


class Scanner:
    """Holds the models and the settings, and nothing of any conversation."""

    def __init__(self, settings: Settings) -> None:
        self.tagger = Tagger(settings.models.tagger)
        self.threshold = settings.threshold or self.tagger.threshold
        self._settings = settings
        self._allowed = any_phrase(settings.allow)
        self._own = [(label, regex.compile(pattern)) for label, pattern in settings.patterns.items()]
        if denied := any_phrase(settings.deny):
            self._own.append((PERSON, denied))

    def scan(self, messages: Sequence[Message], questions: Sequence[str]) -> list[Scan]:
        distinct: dict[object, Scan] = {}
        scans, to_tag, seen = [], [], dict[str, str]()
        for message, question in zip(messages, questions, strict=True):
            identity = (
                id(message) if message.found else (message.text, question, message.label, message.prose)
            )
            if (scan := distinct.get(identity)) is None:
                scan = distinct[identity] = self._shapes(message, question, seen)
                if message.label == PERSON or (message.prose and not message.label):
                    to_tag.append((name_fields.QUESTION if message.label else question, scan, message.label))
            scans.append(scan)
        scores = self.tagger.score([(question, scan.words) for question, scan, _ in to_tag])
        for (question, scan, label), chances in zip(to_tag, scores, strict=True):
            scan.chances = chances
            if chances is not None or label or scan.spelled:
                self._add_names(scan, question, label)
        if self._settings.spacy_model:
            self._add_entities([scan for _, scan, _ in to_tag])
        return scans

    def wanted(self, text: str, findings: list[Finding]) -> list[Finding]:
        """Without the types that are off and what the allow-list covers."""
        findings = [finding for finding in findings if self._settings.mode_of(finding.label) != "off"]
        if self._allowed and findings:
            return outside(findings, [Finding(m.start(), m.end(), "") for m in self._allowed.finditer(text)])
        return findings

    def _shapes(self, message: Message, question: str, seen: dict[str, str]) -> Scan:
        if len(message.text) > MAX_CHARACTERS:
            raise AnonymizerError(
                f"A message has {len(message.text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it."
            )
        view = Unmasked(message.text)
        text = view.text
        if message.label and message.label != PERSON and text.strip():
            findings = typed_fields.value_in_field(text, message.label)
        else:
            findings = list(find_patterns(text, question))
        for label, pattern in self._own:
            spans = (
                match.span("value" if "value" in pattern.groupindex else 0)
                for match in pattern.finditer(text)
            )
            findings += (Finding(start, end, label) for start, end in spans if end > start)
        for finding in message.found:
            start, end = view.plain_span(finding.start, finding.end)
            if end > start:
                findings.append(finding._replace(start=start, end=end))
        words = tokens(text)
        # One object for each distinct word, so that later stages find it in the processor's cache.
        words = list(map(seen.setdefault, words, words))
        spelled = tuple(spelled_runs(text)) if may_spell(text, words) else ()
        return Scan(view, words, message.prose, question, findings, spelled=spelled)

    def _add_names(self, scan: Scan, question: str, label: str | None) -> None:
        text, names, lexicon = scan.view.text, list[Finding](), self.tagger.lexicon
        shaped = [finding for finding in scan.findings if finding.label != PERSON]
        if scan.chances is not None and scan.chances[:, 0].max() >= self.threshold * _NEAR:
            spans = scan.spans()
            if shaped or len(text) < _LONGEST_PROMPT:
                # With no value to announce, a word that the tagger is sure of is somebody's rare name.
                is_sure = scan.chances[:, 0] > (1 if shaped else _SURE)
                scan.chances[cue_words(text, spans, is_sure, lexicon)] = 0
            for start, end, _, _ in (each for each in shaped if each.label == ID):
                scan.chances[tokens_within(spans, start, end)] = 0
            mentions = read_mentions(text, spans, scan.chances, self.threshold)
            labels_by_start = {each.start: each.label for each in shaped}
            names = [
                with_capitalized_neighbours(text, without_joined_words(text, each), lexicon)
                for each in mentions
                if not is_common_noun(text, each, lexicon)
                and not is_role_label(text, each)
                and not is_field_word(text, each, lexicon)
                and not labels_a_value(text, each, labels_by_start)
            ]
            near = read_mentions(text, spans, scan.chances, self.threshold * _NEAR) if not names else ()
            scan.near_misses = near
        for start, end, letters in scan.spelled:
            stats = lexicon.stats(letters)
            known_name = stats.commonness > 0.3
            if not (stats.everyday and not known_name) and (
                ASKS_SPELLING.search(f"{question[-200:]} {text[max(start - 60, 0) : start]}")
                or (len(letters) > 3 and known_name and not stats.everyday)
            ):
                names.append(Finding(start, end, PERSON))
        if names and shaped:
            scan.findings = list(without_addressees(text, scan.findings, names))
            shaped = [finding for finding in scan.findings if finding.label != PERSON]
        names = outside(names, shaped)
        if label:
            names = name_fields.names_in_field(text, shaped, names, lexicon)
        scan.findings += names

    def _add_entities(self, scans: list[Scan]) -> None:
        size = self._pipeline.max_length // 10
        parts = (
            (s.view.text[at : at + size], (s, at)) for s in scans for at in range(0, len(s.view.text), size)
        )
        for doc, (scan, at) in self._pipeline.pipe(parts, as_tuples=True):
            people = (entity for entity in doc.ents if entity.label_ in ("PERSON", "PER"))
            scan.findings += (Finding(at + each.start_char, at + each.end_char, PERSON) for each in people)

    @cached_property
    def _pipeline(self) -> Any:
        import spacy

        name = str(self._settings.spacy_model)
        try:
            return spacy.load(name, exclude=["anonymizer"])
        except OSError:
            raise AnonymizerError(
                f"The spaCy pipeline '{name}' is not installed. Install it, or name its folder."
            ) from None


def any_phrase(phrases: Iterable[str]) -> "regex.Pattern[str] | None":
    """Matches the longest of `phrases` as whole words, in any case."""
    plain = {Unmasked(phrase).text.strip() for phrase in phrases} - {""}
    inside_word = rf"[[\p{{L}}\p{{M}}\d]--[{UNSPACED}\p{{Katakana}}\p{{Hangul}}]]"
    edge = f"(?:(?<!{inside_word})|(?!{inside_word}))"
    return (
        regex.compile(rf"(?iV1){edge}\L<phrases>{edge}", phrases=plain, cache_pattern=False)
        if plain
        else None
    )
