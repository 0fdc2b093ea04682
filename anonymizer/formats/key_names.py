"""Keys and column names are mostly a schema, but logs are keyed by people and handles too."""

import re
from collections.abc import Mapping
from typing import Any

from anonymizer.formats.rules import CODE, PROSE, Rule
from anonymizer.formats.scalars import is_plain_word
from anonymizer.formats.vocabulary import flat, labelled, rule_of, words_of
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.records import USERNAME

_IDENTIFIER = re.compile(r"[a-z_$@][A-Za-z0-9_.$-]*")
#: The keywords of OData, JSON-LD and log shippers, which only look like handles.
_ANNOTATION = re.compile(
    r"[A-Za-z]*@(?:odata|microsoft\.graph|search)\.[A-Za-z.]+|@(?:context|graph|value|name|base|vocab|list|set|"
    r"index|container|reverse|metadata|fields|tags|source|class|ref|href|key|xmlns(?::\w+)?)"
)
_HEADING = re.compile(r"[A-Z][A-Za-z _]*")
#: Short forms that head columns, and are given names too.
_ABBREVIATIONS = frozenset("sid len min max mac val var res ans dir lat lon sig ver".split())
_COMMON_NAME, _GIVEN_NAME, _VERY_COMMON_NAME, _RARE_WORD, _FREQUENT_WORD = 0.3, 0.5, 0.8, 2.4, 5


def key_rules(known: Mapping[Any, Rule | None]) -> tuple[tuple[Any, Rule], ...]:
    """How to read those keys that may be personal data, given the rules that are known for their values."""
    rules = {key: rule for key, value_rule in known.items() if (rule := _key_rule(str(key), value_rule))}
    unknown = {key: words_of(str(key)) for key, rule in rules.items() if rule is PROSE}
    # Among field names "Bill" is one more, but beside "Priya" he is a person.
    is_schema = bool(unknown) and any(rule_of(str(key)) or flat(key) == "name" for key in known)
    if is_schema and sum(any(map(_is_given_name, words)) for words in unknown.values()) < 2:
        for key, words in unknown.items():
            if _HEADING.fullmatch(str(key)) and _is_heading(words):
                rules[key] = CODE
    return tuple(rules.items())


def _key_rule(name: str, value_rule: Rule | None) -> Rule | None:
    """A known word is no one's name, but "amara_phone" only ends in one."""
    if value_rule and value_rule.named_by == "":
        value_rule = rule_of(name)
    word = name[1:] if name[:1] == "@" and rule_of(name) else name
    if flat(name) == "name" or _ANNOTATION.fullmatch(name):
        return None
    if value_rule and word.isalpha() and word[1:] == word[1:].lower():
        return None
    if value_rule and name.count(" ") < 3:
        return CODE
    return _rule_of_identifier(name) if _IDENTIFIER.fullmatch(name) else PROSE


def _is_given_name(word: str) -> bool:
    return word not in _ABBREVIATIONS and shipped_lexicon().stats(word).given >= _GIVEN_NAME


def _is_heading(words: list[str]) -> bool:
    """Ordinary words that make no full name together, as "Bill Price" does."""
    stats = [shipped_lexicon().stats(word) for word in words if word not in _ABBREVIATIONS]
    return sum(shipped_lexicon().stats(word).commonness >= _GIVEN_NAME for word in words) < 2 and all(
        is_plain_word(each)
        or (each.seen_small and each.english >= _FREQUENT_WORD and each.commonness <= _VERY_COMMON_NAME)
        for each in stats
    )


def _rule_of_identifier(key: str) -> Rule:
    """For a lower-case key. The tagger would rename "mark" and "max", but logs are keyed by handles too."""
    words = re.findall(r"[a-z]+", key.lower())
    if len(key) < 5 or len(words) not in (1, 2) or len(words[-1]) < 4:
        return CODE
    first, last = shipped_lexicon().stats(words[0]), shipped_lexicon().stats(words[-1])
    if first.given < _COMMON_NAME or (first.everyday and first.given < _VERY_COMMON_NAME):
        return CODE
    if len(words) == 1:
        return CODE if first.everyday else PROSE
    is_surname = last.family >= (_VERY_COMMON_NAME if last.everyday else _COMMON_NAME)
    return labelled(USERNAME) if is_surname or (last.english < _RARE_WORD and not first.everyday) else CODE
