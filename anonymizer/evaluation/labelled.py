"""Reads labelled messages: JSON Lines, Rasa NLU YAML or a spaCy DocBin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from anonymizer.detect.fields import label_of_field
from anonymizer.errors import AnonymizerError
from anonymizer.formats.jsonlines import JsonLines
from anonymizer.formats.opening import open_source
from anonymizer.formats.source import ReadOptions
from anonymizer.records import PERSON, Finding
from anonymizer.schema import read_yaml

SUFFIXES = (".jsonl", ".jsonl.gz", ".yml", ".yaml", ".spacy")
_LAYOUT = 'Write each line like {"text": "i am priya", "spans": [[5, 10, "PERSON"]]}.'
_ANNOTATION = re.compile(
    r"\[([^\]]+)\](?:\(([^:)]+)[^)]*\)|\[?\{[^}]*?\"entity\":\s*\"([^\"]+)\"[^}]*\}(?:,\s*\{[^}]*\})*\]?)"
)


@dataclass(slots=True)
class Labelled:
    text: str = field(repr=False)
    spans: list[Finding]
    language: str = "unknown"
    conversation: str | None = field(default=None, repr=False)
    speaker: str | None = field(default=None, repr=False)


def labelled_files(path: Path) -> list[Path]:
    """The file itself, or a folder's labelled files."""
    if not path.exists():
        raise AnonymizerError(f"{path} does not exist. Check the path.")
    return (
        sorted(file for file in path.iterdir() if file.name.endswith(SUFFIXES)) if path.is_dir() else [path]
    )


def read_labelled(path: Path) -> list[Labelled]:
    reader = {".yml": _read_nlu, ".yaml": _read_nlu, ".spacy": _read_docbin}.get(path.suffix, _read_lines)
    messages = list(reader(path))
    if not messages:
        raise AnonymizerError(f"{path} holds no messages. {_LAYOUT}")
    return messages


def conversations(messages: list[Labelled]) -> list[list[Labelled]]:
    """A message without a conversation id is a conversation by itself."""
    grouped: dict[object, list[Labelled]] = {}
    for index, message in enumerate(messages):
        grouped.setdefault(index if message.conversation is None else message.conversation, []).append(
            message
        )
    return list(grouped.values())


def _label(name: str) -> str:
    return PERSON if name.upper() in ("PER", PERSON) else name.upper()


def _read_lines(path: Path) -> Iterator[Labelled]:
    with open_source(str(path), ReadOptions(format="jsonl", skip_bad=None)) as source:
        assert isinstance(source, JsonLines)
        for number, _, row in source.values():
            if row is None:
                continue
            if fault := _fault(row):
                raise AnonymizerError(f"{path}, line {number}: {fault}. {_LAYOUT}")
            yield Labelled(
                row["text"],
                sorted(Finding(start, end, _label(label)) for start, end, label in row["spans"]),
                str(row.get("lang") or "unknown"),
                None if row.get("conversation") is None else str(row["conversation"]),
                row.get("speaker"),
            )


def _fault(row: object) -> str | None:
    if not (
        isinstance(row, dict) and isinstance(row.get("text"), str) and isinstance(row.get("spans"), list)
    ):
        return "it needs a 'text' and a list of 'spans'"
    for number, span in enumerate(row["spans"], 1):
        if not isinstance(span, list) or list(map(type, span)) != [int, int, str]:
            return f"span {number} is not [start, end, label]"
        if not 0 <= span[0] < span[1] <= len(row["text"]):
            return f"span {number} is empty or lies outside the text (offsets count characters)"
    return None


def _read_nlu(path: Path) -> Iterator[Labelled]:
    content = read_yaml(path)
    if not isinstance(content, dict) or not isinstance(content.get("nlu"), list):
        raise AnonymizerError(f"{path} has no 'nlu' list. Name a Rasa NLU file.")
    for block in content["nlu"]:
        examples = block.get("examples") if isinstance(block, dict) and "intent" in block else None
        if isinstance(examples, str):
            examples = [{"text": line.strip().removeprefix("-")} for line in examples.splitlines()]
        for example in examples or ():
            if not isinstance(example, dict) or not isinstance(example.get("text"), str):
                raise AnonymizerError(
                    f"{path}: an example of '{block['intent']}' has no text. Use 'examples: |'."
                )
            if marked := example["text"].strip():
                yield _without_markup(marked)


def _without_markup(marked: str) -> Labelled:
    text, spans, position = "", [], 0
    for match in _ANNOTATION.finditer(marked):
        text += marked[position : match.start()]
        entity = match[2] or match[3]
        spans.append(Finding(len(text), len(text) + len(match[1]), label_of_field(entity) or _label(entity)))
        text, position = text + match[1], match.end()
    return Labelled(text + marked[position:], spans)


def _read_docbin(path: Path) -> Iterator[Labelled]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        docs = DocBin().from_disk(path)
    except (ValueError, OSError):
        raise AnonymizerError(f"{path} is not a spaCy DocBin. Write it with DocBin.to_disk.") from None
    for doc in docs.get_docs(Vocab()):
        spans = {
            Finding(s.start_char, s.end_char, _label(s.label_))
            for s in (*doc.ents, *doc.spans.get("pii", ()))
        }
        yield Labelled(doc.text, sorted(spans))
