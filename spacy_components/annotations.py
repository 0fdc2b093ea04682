"""What the component reads from a Doc and writes to it."""

import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from anonymizer.records import Message, Result

# English pipelines say PERSON, most others PER, the Polish and Korean ones persName and PS.
PERSON_ENTITIES = frozenset({"PERSON", "PER", "persName", "PS", "PRS"})


def register_extensions() -> None:
    """Not done on import: that would take these names from pipelines that never asked for us."""
    for name in ("conversation_id", "speaker", "anonymized_text", "pii_replacements"):
        if not Doc.has_extension(name):
            Doc.set_extension(name, default=None)
    for name, getter in (("surrogate", _surrogate), ("origin", _origin)):
        if not Span.has_extension(name):
            Span.set_extension(name, getter=getter)


def make_doc(nlp: Language, text: str, conversation_id: str | None = None, speaker: str | None = None) -> Doc:
    """A Doc for one chat message. Half an emoji, which spaCy cannot hold, becomes U+FFFD."""
    if len(text) > nlp.max_length:
        from anonymizer.errors import AnonymizerError

        raise AnonymizerError(
            f"This text has {len(text):,} characters and nlp.max_length is {nlp.max_length:,}. "
            "Raise nlp.max_length, or call Anonymizer.anonymize, which needs no Doc."
        )
    register_extensions()
    doc = nlp.make_doc(re.sub("[\ud800-\udfff]", "\ufffd", text))
    doc._.conversation_id = conversation_id
    doc._.speaker = speaker
    return doc


def read_message(doc: Doc) -> "Message":
    """The Doc's text, with the people that earlier components found in it."""
    from anonymizer.records import PERSON, Finding, Message

    people = [
        Finding(ent.start_char, ent.end_char, PERSON) for ent in doc.ents if ent.label_ in PERSON_ENTITIES
    ]
    return Message(doc.text, doc._.speaker, found=people)


def annotate(doc: Doc, result: "Result", spans_key: str) -> None:
    """Exact offsets go in `pii_replacements`; the spans are a view of them, widened to whole tokens."""
    spans = (
        doc.char_span(each.start, each.end, each.label, alignment_mode="expand", span_id=str(index))
        for index, each in enumerate(result.replacements)
    )
    doc.spans[spans_key] = [span for span in spans if span is not None]
    extensions = doc._
    extensions.pii_replacements = [asdict(each) for each in result.replacements]
    extensions.anonymized_text = result.text


def _replacement(span: Span) -> dict[str, Any]:
    # Stored span extensions are keyed by position, so two findings in one token would share a value.
    replacements = span.doc._.pii_replacements or ()
    index = span.id_
    own = replacements[int(index) : int(index) + 1] if index.isdecimal() else ()
    overlapping = (
        each
        for candidates in (own, replacements)
        for each in candidates
        if each["start"] < span.end_char and span.start_char < each["end"]
    )
    return next(overlapping, {})


def _surrogate(span: Span) -> str | None:
    return _replacement(span).get("surrogate")


def _origin(span: Span) -> str | None:
    return _replacement(span).get("origin")
