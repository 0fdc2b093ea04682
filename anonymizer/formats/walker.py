"""Turns records of any shape into messages for the engine, and puts the results back."""

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from anonymizer.detect.fields import label_of_field
from anonymizer.formats import date_parts, jsontext, name_parts, nodes, scalars
from anonymizer.formats.escapes import Unescaped
from anonymizer.formats.nodes import Node
from anonymizer.formats.profiles import ENTITY, NAMED_VALUES, SLOTS
from anonymizer.formats.rules import (
    CODE,
    ID,
    IDENTIFYING,
    KEEP,
    PROSE,
    REFERENCE,
    SYMBOL,
    TURN,
    BrokenRecord,
    Read,
    Rule,
)
from anonymizer.formats.shapes import Overrides, Shape, id_text, is_id_like, shape_of
from anonymizer.formats.sheet import SHORTEST_ID, Sheet
from anonymizer.formats.vocabulary import labelled, rule_of_property, rule_of_slot
from anonymizer.keys import Key
from anonymizer.records import ADDRESS, DATE_OF_BIRTH, PERSON, Finding

_MAY_BE_ENCODED = re.compile(r"[\x1b<&%\\{\[]|;base64,")
_INTENT = re.compile(r"/[A-Za-z_][\w-]*(?:/[\w-]+)?(?:@[\d.]+)?")
_EMBEDDED = re.compile(rf"\s*(?P<intent>{_INTENT.pattern})?(?=[{{\[])")
_INLINE_FILE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{4}(?:\\?[A-Za-z0-9+/=])*")
_IDENTIFIED = ("conversation", "ticket", "user", "contact", "lead", "admin")
_SYSTEM = ("SYSTEM", "SYSTEM_MESSAGE", "BOT")
_NICKNAME = Rule(label=PERSON, any_word=True)


class Walker:
    """Reads the records of one conversation. `walk` each, give `sheet` its results, then `render` each."""

    def __init__(self, key: Key, overrides: Overrides = ()) -> None:
        self.sheet = Sheet(key)
        self._overrides = overrides
        self._speaker: str | None = None
        self._anchor: nodes.Text | nodes.Embedded | None = None
        self._keys: dict[Shape, list[tuple[Any, Node]]] = {}
        self._spoken_fields: set[str] = set()
        self._repeats: dict[tuple[str, Rule, str], Node | None] = {}

    def walk(self, record: Any, rule: Rule = TURN) -> Node | None:
        """None for a record in which nothing can change."""
        self._speaker = None
        return self._value(record, rule, "text", 0)

    def render(self, record: Any, node: Node | None) -> Any:
        return node.render(self.sheet) if node else record

    def _value(self, value: Any, rule: Rule, field: str, depth: int) -> Node | None:
        if value is None or rule is KEEP:
            return None
        if isinstance(value, str):
            if rule.is_text:
                return self._text(value, rule, field, depth)
            place = (value, rule, field)
            if place in self._repeats:
                return self._repeats[place]
            node = self._string(value, rule, field, depth)
            # A turn that is said again may answer another question.
            if not (isinstance(node, nodes.Text) and self.sheet.messages[node.index].turn):
                self._repeats[place] = node
            return node
        if depth > jsontext.MAX_DEPTH:
            raise BrokenRecord(jsontext.TOO_DEEP)
        if isinstance(value, dict):
            return self._object(value, NAMED_VALUES if rule.read is Read.SPANS else rule, depth + 1)
        if isinstance(value, list):
            return self._list(value, rule, field, depth + 1)
        if isinstance(value, bool):
            return None
        if isinstance(value, int | float | Decimal):
            return self._number(value, rule, field)
        return self._foreign(value, rule, field, depth)

    def _object(self, value: dict[Any, Any], rule: Rule, depth: int) -> Node | None:
        event = value.get("event")
        shape = shape_of(rule, tuple(value), event[:40] if type(event) is str else None, self._overrides)
        outer_speaker = self._speaker
        if shape.speaker is not None:
            speaker = value[shape.speaker]
            if isinstance(speaker, dict):
                speaker = speaker.get("role") or speaker.get("name") or speaker.get("id")
            self._speaker = id_text(speaker) or None
        for keys in shape.name_keys:
            # It is written nowhere, but a full name decides for its parts.
            if name := name_parts.full_name(value[key] for key in keys):
                self.sheet.add(name, labelled(PERSON))
        children: list[tuple[Any, Node]] = []
        for key, field_rule in shape.fields:
            item = value[key]
            if item is None:
                continue
            if field_rule.named_by:
                name = str(value.get(field_rule.named_by))
                named = rule_of_property if field_rule.is_property else rule_of_slot
                field_rule = SYMBOL if name == "requested_slot" else named(name)
            elif key == "id" and value.get("type") in _IDENTIFIED and field_rule is REFERENCE:
                # Beside a text, the type is its speaker's, and the id a message's.
                field_rule = field_rule if any(each.is_text for _, each in shape.fields) else ID
            elif key == "data" and value.get("type") == "base64":
                children.append((key, nodes.Unreadable("")))
                continue
            if field_rule.date_part and (
                date := date_parts.whole_date(value, shape.fields, key, field_rule.date_part)
            ):
                whole = nodes.Text(date[0], self.sheet.add(date[0], field_rule), key)
                children.append((key, date_parts.DatePart(item, whole, date[1])))
            elif node := self._value(item, field_rule, key, depth):
                children.append((key, node))
        self._speaker = outer_speaker
        if not shape.free_keys:
            return nodes.Container(value, children) if children else None
        if shape not in self._keys:
            self._keys[shape] = [(key, node) for key, how in shape.free_keys if (node := self._key(key, how))]
        return nodes.Container(value, children, self._keys[shape])

    def _key(self, key: Any, rule: Rule) -> Node | None:
        if rule is CODE and isinstance(key, str):
            return self._text(key, rule, "(key)", 0)
        return self._value(key, rule, "(key)", 0)

    def _list(self, items: list[Any], rule: Rule, field: str, depth: int) -> Node | None:
        if rule.read is Read.TOKENS and self._anchor and all(map(_is_span, items)):
            return nodes.Tokens(items, self._anchor)
        item_rule = rule.items or rule
        children = []
        for index, item in enumerate(items):
            if rule.read is Read.SPANS and isinstance(item, dict):
                node = self._entity(item, field, depth)
            else:
                node = self._value(item, item_rule, field, depth)
            if node:
                children.append((index, node))
        return nodes.Container(items, children) if children else None

    def _entity(self, entity: dict[str, Any], field: str, depth: int) -> Node | None:
        anchor = self._anchor
        node = self._value(entity, ENTITY, field, depth)
        if anchor and "start" not in entity and _is_span([entity.get("offset"), entity.get("length")]):
            return nodes.TelegramSpan(entity, node, anchor)
        if anchor is None or not _is_span([entity.get("start"), entity.get("end")]):
            return node
        start, end = int(entity["start"]), int(entity["end"])
        label = rule_of_slot(str(entity.get("entity") or entity.get("label"))).label
        if label and isinstance(anchor, nodes.Text) and not anchor.view and start < end <= len(anchor.text):
            message = self.sheet.messages[anchor.index]
            message.found = (*message.found, Finding(start, end, label))
        return nodes.Span(entity, node, anchor)

    def _string(self, text: str, rule: Rule, field: str, depth: int) -> Node | None:
        """A string whose field leaves open what it is."""
        read = rule.read
        if not text or text.isspace() or (read is Read.SYMBOL and scalars.SYMBOL_FORM.fullmatch(text)):
            return None
        if (rule.names_field and scalars.is_field_name(text)) or (rule.label == PERSON and text in _SYSTEM):
            return None
        if rule.must_fit and not scalars.fits(rule.label, text):
            rule = PROSE
        if rule.kept and (kept := rule.kept.match(text)):
            rest = text[kept.end() :]
            node = self._string(rest, replace(rule, kept=None), field, depth) if rest else None
            return node and nodes.Converted(text, rest, node, lambda _, new: kept[0] + new)
        if (read is Read.ID and len(text) <= 200) or (read is Read.MAYBE_ID and is_id_like(text)):
            return self._identifier(text, field)
        if read is Read.PARTY or read is Read.MAYBE_PARTY:
            party = scalars.rule_of_party(text) if len(text) < 200 else TURN
            if party and read is Read.MAYBE_PARTY and (party.label == PERSON or len(text) < 4):
                party = TURN
            if party and party.label == PERSON and rule.any_word:
                party = _NICKNAME
            return self._string(text, party, field, depth) if party else None
        if number := scalars.DIGITS.fullmatch(text):
            digits = number[1]
            node = self._digits(digits, rule, field)
            return node and nodes.Converted(text, digits, node, lambda old, new: new + old[len(digits) :])
        if rule.label:
            return self._text(text, rule, field, depth)
        if read is Read.DEGREES and scalars.EXACT_DEGREES.fullmatch(text):
            return self._text(text, labelled(ADDRESS), field, depth)
        if scalars.INERT.fullmatch(text):
            return None
        if text.startswith("wamid."):  # WhatsApp's message ids hold the phone number, in base64.
            return self._identifier(text, field)
        if read is Read.REFERENCE and scalars.OPAQUE.fullmatch(text):
            return nodes.Reference(text)
        if read is Read.BYTES or scalars.BASE64.fullmatch(text):
            return nodes.Unreadable("")
        if read is Read.MAYBE_TURN:
            # Of several unknown columns, the one that has sentences is what was said.
            if " " in text or not text.isascii():
                self._spoken_fields.add(field)
            read = read if field in self._spoken_fields or not self._spoken_fields else Read.PROSE
        return self._text(text, rule if rule.names_intent else scalars.rule_of_text(text, read), field, depth)

    def _identifier(self, value: Any, field: str) -> Node | None:
        identifier = id_text(value)
        if not identifier:
            return None
        # An id that is an address, a number or a name tells the engine what to look for in the text.
        if "@" in identifier or identifier[0] == "+" or " " in identifier:
            self.sheet.add(identifier, PROSE)
        return nodes.Pseudonym(nodes.typed_like(value, self.sheet.pseudonym(identifier)), field)

    def _text(self, text: str, rule: Rule, field: str, depth: int) -> Node | None:
        node: nodes.Text | nodes.Embedded | None
        if not text or (rule.names_intent and _INTENT.fullmatch(text)):
            node = None
        elif not _MAY_BE_ENCODED.search(text):
            node = nodes.Text(text, self.sheet.add(text, rule, self._speaker), field)
        elif (rest := _INLINE_FILE.sub("", text)) != text:
            return nodes.Unreadable(rest, self._text(rest, rule, field, depth))
        elif not (node := self._embedded(text, rule, field, depth)):
            view = Unescaped(text)
            index = self.sheet.add(view.text, rule, self._speaker)
            node = nodes.Text(text, index, field, view if view.text != text else None)
        if rule.anchor:
            self._anchor = node
        return node

    def _embedded(self, text: str, rule: Rule, field: str, depth: int) -> nodes.Embedded | None:
        opening = _EMBEDDED.match(text)
        parsed = opening and jsontext.parse_at(text, opening.end())
        if not opening or not parsed or text[parsed[1] :].strip():
            return None
        inner = SLOTS if opening["intent"] else PROSE if rule.anchor else rule
        try:
            node = self._value(parsed[0], inner, field, depth + 1)
        except BrokenRecord:  # Whatever someone typed is at least text.
            return None
        return nodes.Embedded(text, opening.end(), parsed[0], node)

    def _number(self, number: int | float | Decimal, rule: Rule, field: str) -> Node | None:
        if rule.read is Read.DEGREES and scalars.EXACT_DEGREES.fullmatch(shown := str(number)):
            node = self._text(shown, labelled(ADDRESS), field, 0)
            return node and nodes.Converted(number, shown, node, nodes.typed_like)
        if not -1e30 < float(number) < 1e30 or number != int(number):
            return None
        if rule.kept and rule.kept.fullmatch(str(number)):
            return None
        if rule.read in IDENTIFYING:
            return self._identifier(number, field)
        digits = str(int(number))
        if rule.must_fit and not scalars.fits(rule.label, digits):
            rule = PROSE
        node = self._digits(digits, rule, field)
        return node and nodes.Converted(number, digits, node, nodes.typed_like)

    def _digits(self, digits: str, rule: Rule, field: str) -> Node | None:
        if rule.read is Read.MAYBE_TURN and field in self._spoken_fields:
            rule = TURN
        chosen = rule if rule.label or rule.is_text else scalars.rule_of_number(digits, rule)
        node = self._text(digits, chosen, field, 0) if chosen else None
        is_reference = rule.read is Read.REFERENCE and len(digits) >= SHORTEST_ID
        return nodes.Reference(digits, node) if is_reference else node

    def _foreign(self, value: Any, rule: Rule, field: str, depth: int) -> Node | None:
        """A value from a table or a Python caller that JSON has no type for."""
        shown: Any
        restore: Callable[[Any, Any], Any] = nodes.typed_like
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            if rule.label != DATE_OF_BIRTH or value != value:
                return None
            shown = str(value)[:10]
        elif isinstance(value, bytes):
            try:
                shown, restore = value.decode(), lambda _, text: text.encode()
            except UnicodeDecodeError:
                return nodes.Unreadable(b"")
        elif isinstance(value, tuple) and len(value) == 2 and _is_label(value[0]):
            # An entry of a Parquet map.
            shown, restore = {"key": value[0], "value": value[1]}, lambda _, new: tuple(new.values())
        elif isinstance(value, tuple | set | frozenset):
            shown, restore = list(value), lambda old, new: tuple(new) if isinstance(old, tuple) else set(new)
        elif isinstance(value, Mapping) or hasattr(value, "tolist"):
            shown, restore = dict(value) if isinstance(value, Mapping) else value.tolist(), lambda _, new: new
        else:
            shown = str(value)
        node = self._value(shown, rule, field, depth + 1)
        return node and nodes.Converted(value, shown, node, restore)


def _is_label(name: object) -> bool:
    return isinstance(name, str) and label_of_field(name) is not None


def _is_span(pair: Any) -> bool:
    return (
        isinstance(pair, Sequence)
        and len(pair) == 2
        and all(type(offset) in (int, float) and 0 <= offset < 1e9 for offset in pair)
    )
