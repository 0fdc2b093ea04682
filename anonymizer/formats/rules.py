"""The terms in which the vocabulary and the profiles say how a field is read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property


class Read(Enum):
    TURN = auto()  # something said
    MAYBE_TURN = auto()  # a turn, unless it is a number or a time
    PROSE = auto()  # any other text
    CODE = auto()  # a machine's vocabulary: patterns and known values, but no tagger
    THING = auto()  # the name of a place or product: code if it is one word, or else prose
    OPTION = auto()  # code if it is an ordinary word in lower case, or else prose
    SYMBOL = auto()  # a name that a bot depends on, such as an intent: it stays
    BYTES = auto()  # an encoded file: it is left out
    KEEP = auto()  # the user asked for it to stay
    REFERENCE = auto()  # the id of a message or a thing, which other records point at
    ID = auto()  # the id of a user or a conversation: it gets a pseudonym
    MAYBE_ID = auto()  # an id if it looks like one, or else a turn
    PARTY = auto()  # who speaks: a role, a name, a handle or an id
    MAYBE_PARTY = auto()  # a party if it looks like a handle or an id, or else a turn
    DEGREES = auto()  # a latitude or longitude, if it is exact enough to place someone
    SPANS = auto()  # entities, with offsets into the latest anchor
    TOKENS = auto()  # pairs of offsets into the latest anchor


#: Where a number is read as an id.
IDENTIFYING = (Read.ID, Read.MAYBE_ID, Read.PARTY, Read.MAYBE_PARTY)


@dataclass(frozen=True, eq=False)
class Rule:
    """How to read a value. A list's items share its rule, unless `items` gives another."""

    read: Read = Read.PROSE
    #: The whole value is personal data of this type.
    label: str | None = None
    #: The label applies only to a value that could be of that type.
    must_fit: bool = False
    #: Rules for an object's fields, by `flat` name. They outrank the profiles and the vocabulary.
    fields: Mapping[str, "Rule"] = field(default_factory=dict)
    #: Rules for fields that would otherwise be plain prose or references. Any other rule outranks them.
    guesses: Mapping[str, "Rule"] = field(default_factory=dict)
    #: The rule for all other fields, in place of the vocabulary's.
    rest: "Rule | None" = None
    items: "Rule | None" = None
    #: The sibling field that holds this value's slot or entity name.
    named_by: str | None = None
    #: That name is a record's property, and no slot that was filled from the text.
    is_property: bool = False
    #: A beginning of the value, or all of it, that is a machine's and stays.
    kept: re.Pattern[str] | None = None
    #: The value is the "day", "month" or "year" of a date of birth.
    date_part: str | None = None
    #: A name here is one even if it is an ordinary word.
    any_word: bool = False
    #: The object's keys are a schema, rewritten elsewhere or not at all.
    fixed_keys: bool = False
    #: The object is a row of a table such as `conversations`.
    lists_threads: bool = False
    #: Offsets in the fields that follow point into this text.
    anchor: bool = False
    #: The value may be the name of a field, and then stays.
    names_field: bool = False
    #: A text such as "/pay_bill" is the name of a Rasa intent.
    names_intent: bool = False

    @cached_property
    def is_text(self) -> bool:
        """A string is read as text whatever it looks like."""
        return self.read is Read.TURN or self.anchor


TURN = Rule(Read.TURN)
MAYBE_TURN = Rule(Read.MAYBE_TURN)
PROSE = Rule(Read.PROSE)
CODE = Rule(Read.CODE)
THING = Rule(Read.THING)
SYMBOL = Rule(Read.SYMBOL)
KEEP = Rule(Read.KEEP)
REFERENCE = Rule(Read.REFERENCE)
#: The id of a group or product, whose digits are no account or card number.
THING_ID = Rule(Read.REFERENCE)
ID = Rule(Read.ID)
DEGREES = Rule(Read.DEGREES)
SPANS = Rule(Read.SPANS)
TOKENS = Rule(Read.TOKENS)


class BrokenRecord(Exception):
    """A record cannot be processed. Whoever knows its file and line makes an `AnonymizerError` of this."""
