"""What the entry points in pyproject.toml register with spaCy."""

from collections.abc import Callable
from typing import Any, Literal

from spacy.language import Language
from spacy.util import registry

from spacy_components.component import AnonymizerComponent
from spacy_components.scoring import score_pii

DISPLACY_COLORS = {
    **dict.fromkeys(("EMAIL", "PHONE", "USERNAME"), "#7aecec"),
    **dict.fromkeys(("URL", "IP_ADDRESS"), "#bfe1d9"),
    **dict.fromkeys(("ADDRESS", "POSTCODE"), "#feca74"),
    **dict.fromkeys(("CREDIT_CARD", "IBAN", "ID", "DATE_OF_BIRTH", "PASSWORD"), "#ff9e9e"),
}


@registry.scorers("chat_anonymizer.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_pii


@Language.factory(
    "anonymizer",
    assigns=[
        "doc.spans",
        "doc._.anonymized_text",
        "doc._.pii_replacements",
        "span._.surrogate",
        "span._.origin",
    ],
    default_config={
        "mode": None,
        "origin": None,
        "scope": None,
        "threshold": None,
        "types": None,
        "allow": None,
        "settings_file": None,
        "key_variable": None,
        "spans_key": "pii",
        "set_ents": False,
        "scorer": {"@scorers": "chat_anonymizer.scorer.v1"},
    },
    default_score_weights={"spans_pii_f": 1.0, "spans_pii_p": 0.0, "spans_pii_r": 0.0, "pii_leak_rate": 0.0},
)
def make_anonymizer(
    nlp: Language,
    name: str,
    mode: Literal["surrogate", "placeholder", "mask"] | None,
    origin: Literal["matched", "random"] | None,
    scope: Literal["conversation", "dataset"] | None,
    threshold: float | None,
    types: dict[str, str] | None,
    allow: list[str] | None,
    settings_file: str | None,
    key_variable: str | None,
    spans_key: str,
    set_ents: bool,
    scorer: Callable | None,
) -> AnonymizerComponent:
    from spacy_components.engine_source import EngineSource

    given = {
        "mode": mode,
        "origin": origin,
        "scope": scope,
        "threshold": threshold,
        "types": types,
        "allow": allow,
    }
    options = {option: value for option, value in given.items() if value is not None}
    source = EngineSource(options, settings_file, key_variable)
    return AnonymizerComponent(name, source, spans_key=spans_key, set_ents=set_ents, scorer=scorer)
