"""Fields that name a thing. Austin, Ruby and joy are no people there, unless the conversation says so."""

import re
from collections.abc import Sequence
from functools import cache

from anonymizer.formats.rules import PROSE, THING, THING_ID, Read, Rule

_NAMED = frozenset(
    """city town country county province region airport plan tier product sku brand colour color flavor
    flavour size cuisine dish pizza topping drink fruit genre breed month stadt ciudad ville cidade""".split()
)
#: Their names may hold a person's, as in "Dana's team", but their numbers are nobody's.
_NUMBERED = frozenset("group team department organization field form category queue inbox macro tag".split())
_NAMED_THING = Rule(Read.THING, guesses={"id": THING_ID, "name": THING})
#: Short codes that are given names too.
_EMOJI_NAMES = re.compile(r"(?:joy|rose|angel|sunny|star|gem|dove|olive|tulip|blossom|santa)$")
_REACTION = Rule(Read.OPTION, kept=_EMOJI_NAMES, guesses={"name": Rule(Read.OPTION, kept=_EMOJI_NAMES)})

#: An intent, flow or page of Dialogflow.
DIALOG_PART = Rule(
    Read.CODE,
    fields={
        "name": Rule(kept=re.compile(r"projects/\S+/(?:intents|flows|pages)/[\w-]+$")),
        "displayname": PROSE,
    },
)
#: A language model: its family and version stay, and what a customer added is scanned.
MODEL = Rule(
    Read.CODE,
    kept=re.compile(
        r"(?:(?:us|eu|anthropic|google|models)[./])*(?:claude|gemma|gemini|llama|mistral|gpt)"
        r"(?:[-.:@](?:v?\d{1,2}[a-z]?|20\d{6}|opus|sonnet|haiku|instant|mini|nano|pro|flash|latest)\b)+"
    ),
)


def rule_of_thing(words: Sequence[str], otherwise: Rule) -> Rule:
    """For the words of a field's name: `plan_name`, `geo-city`, `custom_fields`."""
    last = _singular(words[-1])
    if last in ("reaction", "emoji"):
        return _REACTION
    if last in _NAMED or (last == "name" and not _NAMED.isdisjoint(words[-2:-1])):
        return _NAMED_THING
    return _numbered(otherwise.read, last == "field") if last in _NUMBERED else otherwise


def is_thing(word: str) -> bool:
    return _singular(word) in _NAMED | _NUMBERED


@cache
def _numbered(read: Read, has_options: bool) -> Rule:
    return Rule(read, guesses={"id": THING_ID, **({"value": Rule(Read.OPTION)} if has_options else {})})


def _singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")
