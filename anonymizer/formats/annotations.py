"""Rasa's inline entity annotations: [text](type), [text](type:value) and [text]{"entity": ...}."""

import re
from collections.abc import Iterator
from typing import Any

from anonymizer.formats import jsontext
from anonymizer.text import splice

_ANNOTATION = re.compile(
    r"\[(?P<text>[^][\n]+)\]"
    r"(?:\((?P<entity>[\w.-]+)(?::(?!//)(?P<value>[^)\n]+))?\)|(?P<json>\{[^{}\n]*\}|\[\s*\{[^][\n]*\}\s*\]))"
)


def _annotations(example: str) -> Iterator[tuple[re.Match[str], Any]]:
    """Each annotation with what it says: one entity, or a list of them."""
    for match in _ANNOTATION.finditer(example):
        if not match["json"]:
            yield match, {"entity": match["entity"], "value": match["value"]}
        elif (parsed := jsontext.parse_at(match["json"], 0)) and all(
            isinstance(entity, dict) for entity in _listed(parsed[0])
        ):
            yield match, parsed[0]


def _listed(said: Any) -> list[Any]:
    return said if isinstance(said, list) else [said]


def to_parse_data(example: str) -> dict[str, Any]:
    """The example as Rasa would parse it: plain text, and entities with offsets."""
    text, entities, position = "", [], 0
    for match, said in _annotations(example):
        text += example[position : match.start()]
        span = {"start": len(text), "end": len(text) + len(match["text"])}
        entities += [{**entity, **span} for entity in _listed(said)]
        text += match["text"]
        position = match.end()
    return {"text": text + example[position:], "entities": entities}


def from_parse_data(example: str, parse_data: dict[str, Any]) -> str:
    """The rewritten text with the annotations of `example` put back."""
    text, entities = parse_data["text"], iter(parse_data["entities"])
    written, position = "", 0
    for match, said in _annotations(example):
        news = [next(entities) for _ in _listed(said)]
        start, end = max(news[0]["start"], position), news[0]["end"]
        if start >= end:  # One surrogate now covers this annotation and the one before.
            continue
        if match["json"]:
            new = [{key: each[key] for key in old} for old, each in zip(_listed(said), news, strict=True)]
            edits = jsontext.edits(match["json"], said, new if isinstance(said, list) else new[0])
            label = splice(match["json"], edits)
        else:
            label = f"({match['entity']}:{news[0]['value']})" if match["value"] else f"({match['entity']})"
        # Brackets would end the annotation early, and placeholders have them.
        written += f"{text[position:start]}[{text[start:end].replace('[', '<').replace(']', '>')}]{label}"
        position = end
    return written + text[position:]
