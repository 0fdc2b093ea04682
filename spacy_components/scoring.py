"""Scores for `nlp.evaluate`."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example


def score_pii(examples: Iterable[Example], *, spans_key: str = "pii", **_: Any) -> dict[str, Any]:
    """Exact-span precision, recall and F1, beside measures of leaked names that ignore our label."""
    from anonymizer.evaluation.leaks import Tally
    from anonymizer.records import Finding

    def spans(doc: Doc, _attribute: str = "") -> Iterable[Span]:
        return doc.spans.get(spans_key, ())

    # A reference without the span group is unlabelled, not free of names.
    labelled = [example for example in examples if spans_key in example.reference.spans]
    tally = Tally()
    leaks = [
        tally.add(
            example.reference.text,
            [Finding(span.start_char, span.end_char, span.label_) for span in spans(example.reference)],
            [Finding(r["start"], r["end"], r["label"]) for r in example.predicted._.pii_replacements or ()],
        )
        for example in labelled
    ]
    return {
        **Scorer.score_spans(labelled, f"spans_{spans_key}", getter=spans, allow_overlap=True),
        f"{spans_key}_leak_rate": tally.leak_rate,
        f"{spans_key}_false_alarms_per_1000": tally.false_alarms_per_1000,
        f"{spans_key}_docs_without_leak": leaks.count(0) / len(leaks) if leaks else None,
    }
