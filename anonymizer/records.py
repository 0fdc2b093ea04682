"""The plain records that pass between stages. None of them prints chat text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

PERSON = "PERSON"
EMAIL = "EMAIL"
PHONE = "PHONE"
CREDIT_CARD = "CREDIT_CARD"
IBAN = "IBAN"
ID = "ID"
IP_ADDRESS = "IP_ADDRESS"
URL = "URL"
USERNAME = "USERNAME"
ADDRESS = "ADDRESS"
POSTCODE = "POSTCODE"
DATE_OF_BIRTH = "DATE_OF_BIRTH"
PASSWORD = "PASSWORD"
LABELS = (
    PERSON,
    EMAIL,
    PHONE,
    CREDIT_CARD,
    IBAN,
    ID,
    IP_ADDRESS,
    URL,
    USERNAME,
    ADDRESS,
    POSTCODE,
    DATE_OF_BIRTH,
    PASSWORD,
)


class Finding(NamedTuple):
    """Personal data at `text[start:end]`."""

    start: int
    end: int
    label: str
    score: float = 1.0


@dataclass(slots=True, repr=False)
class Mention:
    """A person's name where it was first found."""

    text: str
    #: The words just before it, which may be a title or a question.
    before: str = ""
    #: The text on either side, which shows how its script is written here.
    around: str = ""


@dataclass(slots=True)
class Message:
    """One turn of a conversation, or one string field that belongs to it."""

    text: str = field(repr=False)
    speaker: str | None = field(default=None, repr=False)
    #: The field says what it holds (an author, an `email` slot), so the whole text is such a value.
    label: str | None = None
    #: False for a field that nobody said: it is scanned, but is neither a question nor an answer.
    turn: bool = True
    #: False for a machine's vocabulary (keys, enums): it gets patterns and known values, but no tagger.
    prose: bool = True
    #: What another recognizer found in `text`.
    found: Sequence[Finding] = ()


@dataclass(slots=True)
class Transcript:
    """A finished conversation. Without an id, one is derived from its content."""

    messages: Sequence[Message]
    id: str | None = field(default=None, repr=False)


@dataclass(slots=True)
class Replacement:
    """`surrogate` stands for `text[start:end]` of the input."""

    start: int
    end: int
    label: str
    surrogate: str
    score: float
    #: For a name, the country its surrogate was drawn from.
    origin: str | None = None


@dataclass(slots=True)
class Result:
    """A rewritten message."""

    text: str = field(repr=False)
    replacements: Sequence[Replacement] = ()
    #: Words that were left in but scored close to the threshold; offsets are in the input.
    near_misses: Sequence[Finding] = ()
