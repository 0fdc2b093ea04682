"""Surrogates for everything but names."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import NamedTuple

from anonymizer import records
from anonymizer.keys import Key
from anonymizer.replace.values import birth_dates, handles, numbers, phones, streets
from anonymizer.replace.values.request import Request
from anonymizer.replace.values.shapes import characters_of, pour, redraw, reshape

_ATTEMPTS = 60
_LONGEST_WORD = 30
_LONGEST_VALUE = 500
_NUMBERS = (records.CREDIT_CARD, records.IBAN, records.ID, records.PHONE)
_MOST_RECENT = 50
_VOWELS = frozenset("aeiouy")


class _Type(NamedTuple):
    canonical: Callable[[str], str]
    make: Callable[[Request], str]


_ANY = _Type(characters_of, lambda request: reshape(request.value, request.random()))
_TYPES = {
    records.EMAIL: _Type(handles.canonical_email, handles.email),
    records.PHONE: _Type(phones.canonical_phone, phones.phone),
    records.CREDIT_CARD: _Type(characters_of, numbers.card),
    records.IBAN: _Type(characters_of, numbers.iban),
    records.ID: _Type(characters_of, numbers.identifier),
    records.IP_ADDRESS: _Type(numbers.canonical_ip, numbers.ip_address),
    records.URL: _Type(handles.canonical_link, handles.link),
    records.USERNAME: _Type(handles.canonical_handle, handles.handle),
    records.ADDRESS: _Type(streets.canonical_address, streets.address),
    records.POSTCODE: _Type(characters_of, numbers.postcode),
    records.DATE_OF_BIRTH: _Type(birth_dates.canonical_date, birth_dates.birth_date),
    records.PASSWORD: _Type(numbers.canonical_secret, numbers.secret),
}


def _type_of(label: str, value: str) -> _Type:
    """A labelled field can hold anything; what is too long for its type only keeps its shape."""
    return _TYPES.get(label, _ANY) if len(value) <= _LONGEST_VALUE else _ANY


def canonical(label: str, value: str) -> str:
    """What two spellings of one value share."""
    return _type_of(label, value).canonical(value) or value


class ValueSurrogates:
    """The surrogates of one conversation.

    `rename` gives a run of letters with the conversation's names and all else in it swapped, or None if
    it holds no name; `invent` gives a made-up name for any other run.
    """

    def __init__(self, key: Key, rename: Callable[[str], str | None], invent: Callable[[str], str]) -> None:
        self._key, self._rename, self._invent = key, rename, invent
        self._given: dict[tuple[str, str], str] = {}
        self._choices: dict[tuple[str, str], tuple[str, int]] = {}
        self._taken: set[tuple[str, str]] = set()
        self._words: dict[str, str] = {}

    def surrogate(self, label: str, value: str, around: str = "") -> str:
        if (label, value) not in self._given:
            is_blank = not value.strip() or (label != records.PASSWORD and not characters_of(value))
            self._given[label, value] = value if is_blank else self._choose(label, value, around)
        return self._given[label, value]

    def _choose(self, label: str, value: str, around: str) -> str:
        identity = canonical(label, value)
        if label in _NUMBERS and (ending := self._ending_for(identity)) and ending != identity:
            return pour(ending, value)
        if (label, identity) in self._choices:
            return self._make(label, value, identity, around, *self._choices[label, identity])
        self._taken.add((label, identity))
        attempt = 0
        while True:
            new = self._make(label, value, identity, around, value, attempt)
            if (label, new_identity := canonical(label, new)) not in self._taken:
                self._taken.add((label, new_identity))
                self._choices[label, identity] = value, attempt
                return new
            attempt += 1

    def _ending_for(self, digits: str) -> str | None:
        """The last digits of a number that was given earlier must agree with that number's stand-in."""
        if len(digits) in (3, 4) and digits.isdecimal():
            for (label, value), new in islice(reversed(self._given.items()), _MOST_RECENT):
                if label in _NUMBERS and len(value) > 5 and characters_of(value).endswith(digits):
                    return characters_of(new)[-len(digits) :]
        return None

    def _make(self, label: str, value: str, identity: str, around: str, first: str, attempt: int) -> str:
        request = Request(value, first, identity, self._key, attempt, self._word_for, around)
        if attempt < _ATTEMPTS:
            return _type_of(label, value).make(request)
        # The format has run out of values, so the surrogate grows.
        return reshape(value + "1" * (attempt // _ATTEMPTS), request.random())

    def _word_for(self, word: str) -> str:
        if word not in self._words:
            renamed = self._rename(word) if len(word) <= 2 * _LONGEST_WORD else None
            self._words[word] = renamed.lower() if renamed else self._new_word(word)
        return self._words[word]

    def _new_word(self, word: str) -> str:
        is_initials = len(word) < 3 or (word.isascii() and _VOWELS.isdisjoint(word))
        invented = word if is_initials or len(word) > _LONGEST_WORD else self._invent(word)
        return invented if word not in invented else redraw(word, Random(self._key.number("word", word)))
