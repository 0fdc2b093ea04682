"""File and folder names, which are scanned with the conversation that they hold."""

import re
from difflib import SequenceMatcher
from typing import Any

from anonymizer.formats.rules import ID, IDENTIFYING, PROSE, Rule
from anonymizer.formats.source import Codec, Notes
from anonymizer.formats.vocabulary import rule_of

_ENDING = re.compile(
    r"(?i)(?<=.)(\.[a-z][a-z0-9]{0,3}|\.(jsonl|ndjson|transcript|parquet|sqlite3?))?(\.gz)?$"
)
_WORD = re.compile(r"[A-Z][a-z]+(?=[A-Z])|[^\W\d_]+")
#: Rasa, Slack and Telegram look files up by these names, and exports are named after their platform.
_CONVENTIONAL = frozenset(
    """rasa data nlu stories rules domain config endpoints credentials users channels dms mpims result
    viber twilio zendesk intercom livechat freshchat dialogflow langfuse langsmith chatwoot botpress tidio
    whatsapp telegram wechat discord slack openai anthropic sharegpt""".split()
)
_PARTS = Rule(fields={"id": ID, "partition": PROSE}, rest=PROSE, fixed_keys=True)


def split_ending(name: str) -> tuple[str, str]:
    ending = _ENDING.search(name)
    return (name[: ending.start()], ending[0]) if ending else (name, "")


def _stems(parts: tuple[str, ...]) -> list[str]:
    return [*parts[:-1], split_ending(parts[-1])[0]]


def _readings(stem: str) -> dict[str, Any]:
    if stem in _CONVENTIONAL:
        return {}
    column, _, value = stem.partition("=")
    if value and (rule := rule_of(column, True)) and (rule.label or rule.read in IDENTIFYING):
        return {"partition": {column: value}}
    return {"written": stem, "words": " ".join(_WORD.findall(stem))}


class FileNames(Codec):
    """Takes a path's parts and its conversation's id. Each part is read as it is, and as plain words."""

    def decode(self, content: tuple[tuple[str, ...], str | None]) -> tuple[Any, Rule]:
        parts, conversation = content
        return [{"id": stem} if stem == conversation else _readings(stem) for stem in _stems(parts)], _PARTS

    def encode(self, content: Any, old: Any, new: Any, notes: Notes) -> tuple[str, ...]:
        stems = [
            _rewritten(before, after) if before else stem
            for stem, before, after in zip(_stems(content[0]), old, new, strict=True)
        ]
        stems = [
            stem if stem == was else re.sub(r'[\x00-\x1f/\\:*?"<>|]|^\.+$', "_", stem)
            for was, stem in zip(_stems(content[0]), stems, strict=True)
        ]
        return (*stems[:-1], stems[-1] + split_ending(content[0][-1])[1])


def _rewritten(before: dict[str, Any], after: dict[str, Any]) -> str:
    if "partition" in after:
        return "=".join(*after["partition"].items())
    return after.get("id") or _with_words(after["written"], before["words"].split(), after["words"].split())


def _with_words(stem: str, before: list[str], after: list[str]) -> str:
    """Replace the words that were only recognized with spaces between them."""
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if change == "replace":
            pattern = r"(?<![a-z](?=[a-z]))" + r"([\W_]*)".join(before[start:end]) + r"(?![a-z])"
            if match := re.search(pattern, stem):
                words = (match[1] if match.groups() else "-").join(after[new_start:new_end])
                stem = (
                    stem.replace(match[0], words)
                    if len(match[0]) > 3
                    else stem[: match.start()] + words + stem[match.end() :]
                )
    return stem
