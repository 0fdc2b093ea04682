"""What each vendor's objects mean, as data. Fields that no profile lists fall to the vocabulary."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from anonymizer.formats.rules import CODE, ID, PROSE, REFERENCE, SPANS, SYMBOL, TOKENS, TURN, Read, Rule
from anonymizer.formats.vocabulary import MAYBE_PARTY, PARTY, labelled
from anonymizer.records import PERSON, USERNAME


@dataclass(frozen=True)
class Profile:
    """Applies to an object that has all the keys in `needs` and, if given, one of these Rasa `events`."""

    needs: str
    fields: Mapping[str, Rule]
    events: str = ""
    #: Its fields outrank even the rule of the field that holds the object.
    firm: bool = False


def _all(rule: Rule, names: str) -> dict[str, Rule]:
    return dict.fromkeys(names.split(), rule)


def _symbols(depth: int) -> Rule:
    inner = _symbols(depth - 1) if depth else None
    return Rule(
        Read.SYMBOL, fields=_all(PROSE, "initialvalue value values text"), rest=inner, fixed_keys=True
    )


_DEFINITIONS = _symbols(5)
_DOMAIN = {
    **_all(_DEFINITIONS, "intents entities slots forms actions"),
    "responses": Rule(rest=PROSE, fixed_keys=True),
}
_SAID = Rule(Read.TURN, anchor=True)
_NAMED = Rule(Read.SYMBOL, fields=_all(SYMBOL, "name actionname"))
_EVENT_METADATA = Rule(
    fields={**_all(SYMBOL, "utteraction template modelid assistantid activeflow stepid"), "name": PARTY}
)
_META_BOX = re.compile(r"(?:inbox|\w+_(?:threads|requests|cutover))/")
_CALL = Rule(fields={"name": SYMBOL})

#: Slot or entity names as keys, with their values.
SLOTS = Rule(Read.SYMBOL, fields={"requestedslot": SYMBOL}, rest=Rule(named_by=""), fixed_keys=True)
#: The same outside Rasa's own structures, where a key may be anything.
NAMED_VALUES = Rule(rest=SLOTS.rest)
ENTITY = Rule(
    fields={
        **_all(SYMBOL, "entity role group extractor processors"),
        **_all(CODE, "type label"),
        **_all(REFERENCE, "start end"),
        "name": PROSE,
        "user": MAYBE_PARTY,
        "value": Rule(named_by="entity"),
    },
    rest=SLOTS.rest,
)
_PARSE_FIELDS = {
    "text": Rule(anchor=True, names_intent=True),
    "entities": SPANS,
    "texttokens": TOKENS,
    **_all(_NAMED, "intent intentranking"),
    "commands": Rule(fields={**_all(SYMBOL, "command name flow"), "value": Rule(named_by="name")}),
}
_PARSE_DATA = Rule(fields=_PARSE_FIELDS)
_LOOP = Rule(Read.SYMBOL, fields={"name": SYMBOL, "triggermessage": _PARSE_DATA})
_STEP_FIELDS = {**_all(SYMBOL, "intent action activeloop checkpoint"), "slotwasset": SLOTS, "entities": SLOTS}
_STEP = Rule(fields={**_STEP_FIELDS, "or": Rule(fields=_STEP_FIELDS), "user": TURN})

RASA_EVENTS = (
    "user bot slot action active_loop form followup reminder cancel_reminder entities agent "
    "action_execution_rejected session_started user_featurization rewind restart reset_slots"
)

#: Where several profiles match, the earlier one wins a field.
PROFILES = (
    # Rasa: events, trackers, webhook calls, the SQL store and training files
    Profile(
        "event",
        {
            "text": Rule(Read.TURN, anchor=True, names_intent=True),
            "parsedata": _PARSE_DATA,
            "inputchannel": SYMBOL,
        },
        "user",
    ),
    Profile("event", {"name": SYMBOL, "value": Rule(named_by="name")}, "slot"),
    Profile("event", {"name": SYMBOL}, "action active_loop form followup action_execution_rejected"),
    Profile(
        "event", {"intent": SYMBOL, "entities": SPANS, "name": PROSE}, "reminder cancel_reminder entities"
    ),
    Profile("event", {"metadata": _EVENT_METADATA, **_all(SYMBOL, "event policy")}, RASA_EVENTS),
    Profile(
        "events slots",
        {
            "slots": SLOTS,
            "latestmessage": _PARSE_DATA,
            "activeloop": _LOOP,
            **_all(_NAMED, "latestaction latestactionname followupaction latestinputchannel"),
        },
    ),
    Profile("events name", {"name": ID}),
    Profile("tracker nextaction", {"nextaction": SYMBOL}),
    Profile("title payload", {"payload": Rule(names_intent=True)}),
    Profile("text buttons template", _all(SYMBOL, "template response")),
    Profile("senderid typename data", {**_all(SYMBOL, "typename intentname actionname"), "data": PROSE}),
    Profile("version intents responses", _DOMAIN),
    Profile("intents sessionconfig", _DOMAIN),
    Profile("pipeline language", _all(_DEFINITIONS, "pipeline policies recipe assistantid language")),
    Profile("steps", {**_all(_STEP, "steps condition"), **_all(CODE, "rule story")}),
    Profile("intent examples", {"intent": SYMBOL, "examples": TURN}),
    Profile("lookup examples", {"lookup": SYMBOL, "examples": Rule(named_by="lookup")}),
    Profile("regex examples", {"regex": SYMBOL, "examples": CODE}),
    # Telegram
    Profile("textentities", {"textentities": Rule(fields={"text": PROSE})}),
    # Any text with annotations
    Profile("text entities", {**_PARSE_FIELDS, "text": _SAID}),
    Profile("text spans", {"text": _SAID, "spans": SPANS}),
    # OpenAI, Anthropic and ShareGPT
    Profile("role toolcallid", {"name": SYMBOL}),
    Profile("role content", {"name": PARTY}),
    Profile("name arguments", {"name": SYMBOL, "arguments": Rule(fields={"name": PROSE})}),
    Profile("type name input", {"name": SYMBOL}),
    Profile("thinking signature", {"signature": REFERENCE}),
    Profile("type function", {"function": _CALL}),
    Profile("name inputschema", {"name": SYMBOL}),
    Profile("from value", {"from": PARTY, "value": TURN}),
    Profile("user bot", {"user": TURN}),
    Profile("user assistant", {"user": TURN}),
    # LangSmith and LangChain
    Profile("name runtype", {"name": CODE}),
    Profile("lc id", {"id": SYMBOL}),
    # Slack
    Profile("id profile", {**PARTY.fields, "realname": labelled(PERSON)}),
    Profile("id name members", {"id": ID}),
    Profile("name users count", {"name": CODE}),
    # Messenger and Instagram: a thread's folder is made of a name and an id
    Profile("threadpath", {"threadpath": Rule(label=USERNAME, kept=_META_BOX)}),
    # Teams numbers a message's mentions, and the text points at the numbers
    Profile("id mentiontext", {"id": Rule(Read.ID, kept=re.compile(r"\d{1,3}$"))}, firm=True),
    # Bot Framework
    Profile("channelid from", {"from": PARTY, "value": NAMED_VALUES}),
    Profile("channelid conversation", {"channelid": CODE}),
)
