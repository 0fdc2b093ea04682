"""Names kept as a given and a family name. Read together, they are one person of one origin and gender."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from anonymizer.formats.rules import Read, Rule
from anonymizer.formats.scalars import rule_of_party
from anonymizer.formats.vocabulary import flat, labelled
from anonymizer.models.name_features import UNSPACED, script_of
from anonymizer.records import PERSON

_WORDS = {
    "given": """first firstname given givenname forename fname vorname voornaam fornavn förnamn etunimi prenom
        prenume keresztnév imię имя ім'я""",
    "middle": "middle middlename patronymic отчество",
    "family": """last lastname family familyname surname lname nachname familienname achternaam efternavn
        etternavn efternamn sukunimi nomdefamille numedefamilie vezetéknév apellido apellidos apelyido
        sobrenome cognome nazwisko příjmení priezvisko prezime soyad soyadı фамилия прізвище επώνυμο""",
    # Whichever part the record lacks: a "nom" beside a "prénom", a "name" beside a "surname".
    "either": "name nom nombre nome nume naam namn navn jméno meno ime adı όνομα",
}
_PARTS = {flat(word): part for part, words in _WORDS.items() for word in words.split()}
_PART = re.compile("|".join(sorted(_PARTS, key=len, reverse=True)))
_LONGEST_PART = 60


def name_keys(rules: Mapping[Any, Rule]) -> tuple[tuple[Any, ...], ...]:
    """The keys of each person's name, given name first. What else a key says tells whose it is."""
    owners: dict[str, dict[str, Any]] = {}
    for key, rule in rules.items():
        is_name = rule.label == PERSON or rule.read is Read.PARTY
        if is_name and (word := max(_PART.findall(flat(key)), key=len, default="")):
            owners.setdefault(flat(key).replace(word, "", 1), {})[_PARTS[word]] = key
    names = []
    for keys in owners.values():
        given, family = (keys.get(part, keys.get("either")) for part in ("given", "family"))
        if given and family and given != family:
            names.append(tuple(filter(None, (given, keys.get("middle"), family))))
    return tuple(names)


def full_name(values: Iterable[object]) -> str | None:
    """The name as one field would hold it, if the values are at least two of its parts."""
    texts = (value.strip() for value in values if isinstance(value, str) and len(value) <= _LONGEST_PART)
    parts = [text for text in texts if text and rule_of_party(text) is labelled(PERSON)]
    if len(parts) < 2:
        return None
    if script_of(parts[-1]) in UNSPACED:
        parts.insert(0, parts.pop())
    # A "name" beside a "first_name" may be the whole name.
    return " ".join(dict.fromkeys(word for part in parts for word in part.split()))
