"""Words that announce a value, surround one or name a field that holds one.

Each language has a file of lines such as `password: hasło, hasła`. A final `*` allows a cue any ending. All
languages apply at once, so a word must not be a frequent one of another language with another meaning.
A line is named after a type, or after one of the kinds and lists below; `fields.py` reads the `field` lines.
"""

import re
from collections import defaultdict
from pathlib import Path

from anonymizer.notation.plain import plain, word_set
from anonymizer.records import (
    ADDRESS,
    CREDIT_CARD,
    DATE_OF_BIRTH,
    EMAIL,
    IBAN,
    ID,
    IP_ADDRESS,
    PASSWORD,
    PHONE,
    POSTCODE,
    USERNAME,
)

# Kinds of cue that are not labels.
NUMBER = "number"  # Says that a number follows, but not of what.
RECORD = "record"  # A thing that has a number, such as an order.
IMPERSONAL = "impersonal"  # A thing whose number identifies nobody, such as a flight.
CALL = "call"
PIN = "pin"
TOKEN = "token"
SEED = "seed"  # The words that restore a wallet.
PLATFORM = "platform"
HOME = "home"
TOWN = "town"  # Says that a town follows, and so no street.
DELIVERY = "delivery"
DOT = "dot"
#: The cues that say where someone lives, and those that say where someone is.
LIVED_AT = (ADDRESS, HOME)
PLACED = (*LIVED_AT, DELIVERY)


def _read_languages() -> dict[str, str]:
    lists: dict[str, list[str]] = defaultdict(list)
    for file in sorted(Path(__file__).parent.glob("*.txt")):
        for name, words in re.findall(r"(?m)^(\w.*?): (.*(?:\n .*)*)", file.read_text(encoding="utf-8")):
            lists[name].append(words)
    return {name: ",".join(words) for name, words in lists.items()}


#: Every language's lines of one name, joined.
LISTS = _read_languages()
_CUE_LABELS = CREDIT_CARD, DATE_OF_BIRTH, EMAIL, IBAN, ID, IP_ADDRESS, PASSWORD, PHONE, POSTCODE, USERNAME
_CUE_KINDS = NUMBER, RECORD, IMPERSONAL, CALL, PIN, TOKEN, SEED, PLATFORM, TOWN, DOT, *PLACED
CUES = {kind: LISTS[kind.lower()] for kind in (*_CUE_LABELS, *_CUE_KINDS)}


def _words(name: str) -> frozenset[str]:
    return word_set(LISTS[name].replace(",", " "))


#: Kinds whose words also end compounds, as in Kundennummer.
COMPOUND_ENDINGS = {"nummer": ID, "nr": ID, "passwort": PASSWORD, "wachtwoord": PASSWORD}

#: Words that tie a cue to its value: "is" in "my pin is 1234".
COPULAS = _words("copula")
#: Words that do so only as part of the cue, since they mean something else in other languages: "heslo je".
TIES = _words("tie")
#: Cues that come right after their number: "5830294 numaralı sipariş".
FOLLOWERS = tuple(_words("follows"))
#: Words that can stand between a cue and its value.
GAP_WORDS = COPULAS | _words("filler") | _words("gap")
#: Those that are never part of a value. "Sam" is "am" in Croatian, and may be a password elsewhere.
FILLERS = GAP_WORDS - _words("gap")
#: After a record, these lead to a time or an amount: "booking at 1930".
PREPOSITIONS = word_set("at on to of in with under am a al en em на в")
#: Words that end a street's name or rule out a handle or a mailbox.
FUNCTION_WORDS = _words("function")
UNITS = _words("unit")
#: What people say of a password or a handle without giving it.
STATES = _words("state")
#: Words that make a sentence a request.
REQUEST_WORDS = _words("request")
#: Phrases that turn an answer down, or ask for one more of its kind.
AGAIN = frozenset(map(str.strip, plain(LISTS["again"]).split(",")))
