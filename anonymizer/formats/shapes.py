"""Decides once, for each set of keys, how its fields are read and which of them names the conversation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from anonymizer.detect.fields import label_of_field
from anonymizer.errors import AnonymizerError, suggest
from anonymizer.formats import vocabulary
from anonymizer.formats.key_names import key_rules
from anonymizer.formats.name_parts import name_keys
from anonymizer.formats.profiles import PROFILES
from anonymizer.formats.rules import ID, KEEP, MAYBE_TURN, PROSE, REFERENCE, TURN, Read, Rule
from anonymizer.formats.things import rule_of_thing
from anonymizer.formats.vocabulary import PARTY, THREAD, flat, labelled, rule_of, rule_of_slot
from anonymizer.records import LABELS

_ROLES = {"text": TURN, "speaker": PARTY, "conversation": THREAD, "id": ID, "keep": KEEP}
_ID_LIKE = re.compile(r"(?=\D*\d)[!-~]{1,200}")
_REPLIES = ("answer", "completion", "output", "reply", "response")
_PAIRS = ({"prompt", "completion"}, {"prompt", "response"}, {"instruction", "output"}, {"chosen", "rejected"})

#: The roles that the user gave to fields: pairs of a flat name and a role.
Overrides = tuple[tuple[str, str], ...]


class Belongs(Enum):
    """The conversation of a record that names none."""

    ALONE = auto()  # the record is a whole conversation
    NEARBY = auto()  # with the records around it
    FILE = auto()  # the file is one conversation
    ASIDE = auto()  # a title, header or blank line: with whichever conversation is next to it


@dataclass(frozen=True, eq=False, slots=True)
class Shape:
    #: Each key with its rule, anchors before the offsets that point into them, and replies last.
    fields: tuple[tuple[Any, Rule], ...]
    #: Keys that may themselves be personal data.
    free_keys: tuple[tuple[Any, Rule], ...]
    speaker: Any
    #: For each person whose name comes in parts, the keys of those parts.
    name_keys: tuple[tuple[Any, ...], ...]
    #: Keys that may name the conversation, best first, and whether the value must look like an id.
    threads: tuple[tuple[Any, bool], ...]
    turn_lists: tuple[Any, ...]
    is_exchange: bool


def check_overrides(fields: Mapping[str, str]) -> Overrides:
    for name, role in fields.items():
        if role not in _ROLES and role not in LABELS:
            raise AnonymizerError(f"Field '{name}' has an unknown role. {suggest(role, (*_ROLES, *LABELS))}")
    return tuple((flat(name), role) for name, role in fields.items())


def is_id_like(text: str) -> bool:
    return _ID_LIKE.fullmatch(text) is not None


@lru_cache(maxsize=2048)
def shape_of(parent: Rule, keys: tuple[Any, ...], event: str | None, overrides: Overrides) -> Shape:
    names = {key: flat(key) for key in keys}
    present = set(names.values())
    listed = vocabulary.paired_degrees(present)
    firm: dict[str, Rule] = {}
    for profile in reversed(PROFILES):
        if present.issuperset(profile.needs.split()) and (
            not profile.events or event in profile.events.split()
        ):
            (firm if profile.firm else listed).update(profile.fields)
    chosen = {name: _ROLES.get(role) or labelled(role) for name, role in overrides}
    listed = {**listed, **parent.fields, **firm, **chosen}
    has_text = any(name in vocabulary.TEXTS or chosen.get(name) is TURN for name in present)
    turn_lists = tuple(key for key, name in names.items() if name in vocabulary.TURN_LISTS)
    is_spoken = parent.read in (Read.TURN, Read.MAYBE_TURN)
    if parent.lists_threads and all(vocabulary.thread_rank(name) is None for name in present):
        listed.setdefault("id", ID)
    if "value" in present and not (has_text or parent.rest or "value" in listed):
        listed = {**_named_value(names), **listed}
    if turn_lists and not has_text:
        listed.setdefault("id", ID)
    elif (
        has_text or parent.read is Read.TURN or any(label_of_field(str(key)) for key in keys if key != "name")
    ):
        listed.setdefault("name", vocabulary.PARTY_NAME)

    known = {
        key: listed.get(name) or parent.rest or rule_of(str(key), has_text) for key, name in names.items()
    }
    # In a record with no field that is known to be the text, any field may be.
    sides = sum(rule is TURN and names[key] != "system" for key, rule in known.items())
    sides += not present.isdisjoint((*vocabulary.ROLE_FIELDS, "speaker"))
    unknown = MAYBE_TURN if is_spoken and not (has_text or turn_lists or event or sides > 1) else PROSE
    rules = {key: _named_by_key(key, _guessed(key, rule, parent, unknown)) for key, rule in known.items()}
    speakers = [key for key, name in names.items() if name in vocabulary.ROLE_FIELDS]
    speakers += [key for key, rule in rules.items() if rule.read is Read.PARTY]
    return Shape(
        fields=tuple(sorted(rules.items(), key=lambda field: _urgency(names[field[0]], field[1]))),
        free_keys=() if parent.fixed_keys else key_rules(known),
        speaker=speakers[0] if speakers else None,
        name_keys=name_keys(rules),
        threads=_threads(names, rules, chosen),
        turn_lists=turn_lists,
        is_exchange=any(pair <= present for pair in _PAIRS),
    )


def _named_value(names: Mapping[Any, str]) -> dict[str, Rule]:
    """For {"name": "dob", "value": ...}. Beside an email or the like, "name" is still a person's."""
    keys = {name: key for key, name in names.items() if isinstance(key, str)}
    name = next(filter(keys.__contains__, vocabulary.VALUE_NAMES), None)
    if name is None or any(label_of_field(key) for other, key in keys.items() if other != name):
        return {}
    return {name: vocabulary.VALUE_NAME, "value": Rule(named_by=keys[name], is_property=True)}


def _guessed(key: object, rule: Rule | None, parent: Rule, unknown: Rule) -> Rule:
    if rule is None or rule is REFERENCE:
        rule = parent.guesses.get(flat(key), rule)
    return rule or rule_of_thing(vocabulary.words_of(str(key)), unknown)


def _named_by_key(key: object, rule: Rule) -> Rule:
    return rule_of_slot(str(key)) if rule.named_by == "" else rule


def _urgency(name: str, rule: Rule) -> int:
    if rule is TURN and name.endswith(_REPLIES):  # Sorted keys put "answer" before "question".
        return 3
    return 0 if rule.anchor else 1 if rule.read in (Read.SPANS, Read.TOKENS) else 2


def _threads(
    names: Mapping[Any, str], rules: Mapping[Any, Rule], chosen: Mapping[str, Rule]
) -> tuple[tuple[Any, bool], ...]:
    present = set(names.values())
    # Rasa calls a conversation a sender. Where nothing else says who speaks, a sender is only half of one.
    is_rasa = not present.isdisjoint((*vocabulary.ROLE_FIELDS, "speaker", "events", "tracker", "typename"))
    last_resorts = {"senderid": 100} if is_rasa and present.isdisjoint(("recipientid", "receiverid")) else {}
    if "events" in present:
        last_resorts["name"] = 101
    if present.intersection(vocabulary.TURN_LISTS):
        last_resorts["id"] = 102
    ranked = []
    for key, name in names.items():
        rank = -1 if chosen.get(name) is THREAD else last_resorts.get(name, vocabulary.thread_rank(name))
        if rank is not None and (name not in chosen or rank < 0):
            ranked.append((rank, key, rules[key].read in (Read.MAYBE_ID, Read.CODE)))
    return tuple((key, unsure) for _, key, unsure in sorted(ranked, key=lambda each: each[0]))


def id_text(value: object) -> str:
    """An id as text, alike for 501, "501.0" and " 501"; empty where there is none."""
    if type(value) is str and not value.endswith(".0"):
        return value.strip()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else "" if value != value else repr(value)
    if value is None or isinstance(value, bool | list | dict):
        return ""
    text = str(value).strip()
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def conversation_of(record: object, overrides: Overrides = (), nested: bool = False) -> str | Belongs:
    """The id of a record's conversation, or else where the record belongs."""
    if not isinstance(record, dict):
        return Belongs.ALONE if isinstance(record, list) else Belongs.NEARBY
    shape = shape_of(TURN, tuple(record), None, overrides)
    for key, unsure in shape.threads:
        value = record[key]
        if isinstance(value, dict):
            value, unsure = value.get("id"), False
        text = id_text(value)
        if text and len(text) <= 200 and (not unsure or is_id_like(text)):
            return text
    if shape.is_exchange or any(isinstance(record[key], list) for key in shape.turn_lists):
        return Belongs.ALONE
    if not nested:
        for value in record.values():
            if isinstance(value, dict) and isinstance(found := conversation_of(value, overrides, True), str):
                return found
    return Belongs.NEARBY
