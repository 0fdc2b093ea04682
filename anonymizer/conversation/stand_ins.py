"""Chooses what stands in for each finding of one conversation, and remembers it."""

from collections.abc import Iterator
from dataclasses import replace

from anonymizer.conversation.renaming import Renamer
from anonymizer.detect.known_names import KnownNames
from anonymizer.detect.spelled import letters_of, respell
from anonymizer.keys import Key
from anonymizer.models.name_features import script_of
from anonymizer.models.words import tokens, with_words_swapped
from anonymizer.records import PERSON, Mention
from anonymizer.replace.names import NameSource, Order, People
from anonymizer.replace.values import ValueSurrogates, canonical
from anonymizer.settings import Settings
from anonymizer.text import fold

# One length for all, since a value's length narrows down what it was.
_MASK = "****"


class StandIns:
    def __init__(self, source: NameSource, key: Key, settings: Settings, names: KnownNames) -> None:
        self._key, self._settings, self._names = key, settings, names
        self._people = People(source, key)
        self._renamer = Renamer(names, self._people, key)
        self._values = ValueSurrogates(key, self._renamer.rename, self._renamer.invent)
        self._given: dict[tuple[str, str, str], tuple[str, str | None]] = {}
        self._numbers: dict[str, dict[str, int]] = {}

    def meet(self, mentions: list[Mention]) -> list[Order]:
        """Introduce people before any is replaced, so that a full name decides for its parts.

        Returns the pools that their surrogates will need.
        """
        if self._settings.mode_of(PERSON) == "mask":
            return []
        forms = {
            word: original
            for mention in mentions
            for word in tokens(mention.text)
            if (original := self._names.original_of(word))
        }
        if forms:
            mentions = [replace(each, text=with_words_swapped(each.text, forms.get)) for each in mentions]
        self._people.meet(mentions)
        for word, original in forms.items():
            self._people.alias(word, original)
        return self._people.new_orders() if self._settings.mode_of(PERSON) == "surrogate" else []

    def of(self, label: str, value: str, before: str, around: str) -> tuple[str, str | None]:
        """The stand-in, and for a name the country that it was drawn from."""
        # A family shares its surrogate, but each member has a placeholder.
        is_member = label == PERSON and self._settings.mode_of(PERSON) == "placeholder"
        place = label, value, before if is_member else ""
        if place not in self._given:
            self._given[place] = self._choose(*place, around)
        return self._given[place]

    def pairs(self) -> Iterator[tuple[str, str, str]]:
        """(label, stand-in, real value): whole values first, then the parts of names."""
        for (label, value, _), (stand_in, _) in self._given.items():
            if stand_in != _MASK:
                yield label, stand_in, value
        if self._settings.mode_of(PERSON) == "surrogate":
            yield from ((PERSON, stand_in, real) for stand_in, real in self._people.pairs())

    def _choose(self, label: str, value: str, before: str, around: str) -> tuple[str, str | None]:
        mode = self._settings.mode_of(label)
        if mode == "mask":
            return _MASK, None
        if label != PERSON:
            if mode == "placeholder":
                return self._placeholder(label, canonical(label, value)), None
            return self._values.surrogate(label, value, around), None
        letters = letters_of(value)
        name = letters or value
        for word in tokens(name):
            if (
                (match := self._names.match(word))
                and match.kind not in ("glued", "joined")
                and fold(word) != fold(match.source)
            ):
                self._people.alias(word, match.source)
        piece = self._names.holding(name) if letters and not self._names.match(name) else None
        if mode == "placeholder":
            person = self._people.person_key(piece[0] if piece else name, before)
            return self._placeholder(label, person), None
        if piece:
            whole = self._people.part(piece[0])
            return respell(whole[piece[1]] or whole[-1], value), None
        if letters:
            return respell(self._surrogate(name.title())[0], value), None
        return self._surrogate(name)

    def _surrogate(self, name: str) -> tuple[str, str | None]:
        match = self._names.match(name) if tokens(name) == [name] else None
        # Renaming writes Latin letters, as handles need.
        is_glued = match and match.kind == "glued" and script_of(name) == "Latin"
        if is_glued and (renamed := self._renamer.rename(name)):
            return (renamed.title() if name[0].isupper() and not name.isupper() else renamed), None
        return self._people.surrogate(name)

    def _placeholder(self, label: str, identity: str) -> str:
        if self._settings.scope == "dataset":
            # Counting would need every conversation in one place; a keyed number does not.
            return f"[{label}_{self._key.number(label, identity) % 10**10}]"
        numbers = self._numbers.setdefault(label, {})
        return f"[{label}_{numbers.setdefault(identity, len(numbers) + 1)}]"
