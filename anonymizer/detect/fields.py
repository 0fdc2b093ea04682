"""What a slot, entity, key or column holds, going by its name."""

import re
from functools import cache, lru_cache

from anonymizer import records
from anonymizer.detect.vocabulary import LISTS
from anonymizer.models.name_features import script_of
from anonymizer.notation.plain import plain
from anonymizer.text import fold

_OWNERS = """user customer client contact caller guest patient member person author sender recipient receiver
    passenger employee student applicant agent visitor owner holder cardholder payee beneficiary requester
    assignee doctor child parent spouse partner friend tenant donor volunteer lead from to my your emergency
    billing shipping mailing delivery home work personal primary secondary new old current slot value
    cliente usuario kunde kunden contacto paciente клиента"""
_LINKS = frozenset(("de", "del", "da", "do", "di", "du", "d"))
# `has_email` and `confirm_phone` hold a yes or a no.
_FLAGS = frozenset(
    ("has", "is", "use", "ask", "utter", "action", "validate", "show", "wants", "needs", "num")
)
_WORD_BREAK = re.compile(r"[\s_\-./:\[\]()#]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LONGEST_NAME, _SHORT = 80, 3


def _key(word: str) -> str:
    """Other scripts stay as they are: in Latin letters, the Persian for "name" would be `nm`."""
    return fold(word) if script_of(word) == "Latin" else plain(word).replace("'", "")


def _table(prefix: str) -> dict[str, str]:
    table = {}
    for line in (each for each in LISTS if each.startswith(prefix)):
        for name in LISTS[line].split(","):
            key, latin = "".join(map(_key, _WORD_BREAK.split(name))), fold(name)
            # Databases write these in Latin letters too: familiya, xingming.
            is_transcribed = script_of(name) in ("Cyrillic", "Han") and len(latin) > _SHORT
            for each in (key, latin) if is_transcribed else (key,):
                table[each] = line.removeprefix(prefix).upper()
    return table


@cache
def _tables() -> tuple[dict[str, str], dict[str, str], frozenset[str]]:
    """A `field` says what it holds whatever stands before it. A `bare field` does so only alone or beside an
    owner: `guest_name` is a person's, `intent_name` is not."""
    clear = _table("field ")
    return clear, clear | _table("bare field "), frozenset(map(_key, _OWNERS.split()))


@lru_cache(maxsize=4096)
def label_of_field(name: str) -> str | None:
    """The label for `first_name`, `customerEmail` or `Telefon`; None for `intent_name` or `email_sent`."""
    if len(name) > _LONGEST_NAME:
        return None
    clear, every, owners = _tables()
    words = [_key(word) for word in _WORD_BREAK.split(name)]
    words = [word if word in every else word.rstrip("0123456789") for word in words]
    words = [word for word in words if word and word not in _LINKS]
    if not words or words[0] in _FLAGS:
        return None
    if words[-2:] == ["user", "name"]:  # Unlike `username`, this is mostly what the user is called.
        return records.PERSON
    unowned = "".join(word for word in words if word not in owners)
    if label := every.get("".join(words)) or every.get(unowned):
        return label
    if unowned.endswith("name") and unowned[:-4] in owners and unowned != "username":
        return records.PERSON
    if words[-2:] == ["holder", "name"] or words[-2:] == ["account", "holder"]:
        return records.PERSON
    endings = ("".join(words[start:]) for start in range(1, len(words)))
    return next((clear[ending] for ending in endings if ending in clear), None)
