"""What the name of a key or column says about its values, in any log."""

import re
from collections.abc import Set
from dataclasses import replace
from functools import cache, lru_cache

from anyascii import anyascii

from anonymizer.detect.fields import label_of_field
from anonymizer.formats import things
from anonymizer.formats.rules import CODE, DEGREES, ID, PROSE, REFERENCE, THING_ID, TURN, Read, Rule
from anonymizer.records import CREDIT_CARD, DATE_OF_BIRTH, PERSON, PHONE, URL
from anonymizer.records import ID as ID_LABEL
from anonymizer.text import fold


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


#: Best first. A name may also end in "id", "uuid", "key" or "number".
THREADS = _names(
    "conversation conv convo dialogue dialog chat ticket session room thread case call interaction "
    "konversation gesprach unterhaltung conversacion conversa conversazione gesprek"
)
TEXTS = _names(
    "text message msg body content utterance comment transcript messagetext messagebody messagecontent "
    "usermessage userinput usertext querytext plainbody htmlbody textbody bodytext commentbody sentence "
    "nachricht inhalt texte texto mensaje mensagem messaggio testo bericht tekst soobshchenie"
)
_OTHER_TURNS = _names(
    "prompt question query instruction input system human bot assistant response answer reply completion "
    "output thinking chosen rejected"
)
_SAID_BY = re.compile(
    r"(?:user|customer|client|human|visitor|bot|chatbot|agent|assistant|ai|llm|model|gpt)s?"
    r"(?:reply|response|answer|message|msg|text|utterance|question|query|prompt|input|output|said|says)"
)
TURN_LISTS = _names("messages conversations turns utterances events dialog dialogue conversation chat log")
ROLE_FIELDS = _names("role authortype sendertype speakertype usertype direction event")
_PARTIES = _names(
    "speaker author sender actor creator recipient receiver member participant mention assignee requester "
    "submitter membersadded membersremoved forwardedfrom savedfrom userprofile people person inviter "
    "reviewer moderator caller collaborator watcher approver attendee invitee teammate updater assignedto "
    "absender autor auteur expediteur remitente sprecher"
)
#: These name a party only beside a text: elsewhere "user" may be what the user said, and "from" a city.
_PARTIES_BESIDE_TEXT = _names("user customer agent client contact visitor owner from to who")
_CODES = _names(
    "type kind status state role event action lang language locale tz timezone currency "
    "contenttype mimetype mediatype channel platform direction priority version subtype format level "
    "finishreason stopreason object sentiment policy extractor processors color encoding"
)
_TIMES = _names("time timestamp ts date datetime at unixtime created updated edited ms duration size count")
_HOLDERS = _names(
    "account device wa peer profile patient employee student guest subscriber admin player follower editor "
    "operator cc bcc by external enduser distinct anonymous anon pseudo"
)
#: Services whose ids look up an account.
_PLATFORMS = _names(
    "telegram tg discord facebook fb messenger instagram whatsapp viber wechat skype slack twitter tiktok "
    "steam google apple github linkedin vk kakao zalo"
)
_ACCOUNT_IDS = _names("uid psid igsid asid unionid safetyidentifier")
_DEGREES = _names("latitude longitude lon lng coordinates coords latlng latlon")
#: How OpenTelemetry wraps an attribute's value.
_TYPED_VALUES = _names("stringvalue intvalue")
_ID_ENDINGS = ("id", "ids", "uuid", "guid")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

_LAST_DIGITS = re.compile(r"last(?:4|four)(?:digits)?(?:$|(?:of)?(?:ssn|card|cc))")
_BIRTH_PART = re.compile(
    r"(?:birth(?: ?date|day)?|dob) (day|month|year)$|(day|month|year) of birth$|birth(month|year)$"
)
#: pandas adds these endings where two merged tables share a column. A pin or a cell may have a position.
_MERGED = re.compile(r"(?!pin_|cell_|handle_)(.+)_[xy]")
_MODEL = re.compile(r"(?:.*(?:request|response|llm|ai|chat|embedding)|ls)?model(?:name|slug|id|version)?")
_PHOTO = re.compile(r"(?:avatar|profile(?:pic|picture|photo|image))(?:url)?")
_UNSET = re.compile(r"0+$")

_NAME_PARTS = dict.fromkeys(_names("first middle last given family"), Rule(label=PERSON))
_NAME = Rule(Read.PARTY, fields=_NAME_PARTS)
_BIRTH_PARTS = {
    part: Rule(label=DATE_OF_BIRTH, date_part=part, kept=_UNSET) for part in ("day", "month", "year")
}
_BIRTH = Rule(fields={**_BIRTH_PARTS, "date": Rule(label=DATE_OF_BIRTH, fields=_BIRTH_PARTS)})
_PARTY_FIELDS = {
    **dict.fromkeys(("id", "uuid", "aadobjectid"), ID),
    **dict.fromkeys(_names("name displayname displaynamenormalized"), _NAME),
    **dict.fromkeys(_names("nickname nick globalname"), replace(_NAME, any_word=True)),
}
PARTY = Rule(Read.PARTY, fields={**_PARTY_FIELDS, "profile": Rule(fields=_PARTY_FIELDS)})
#: A field called "name", where that is a person's.
PARTY_NAME = replace(PARTY, fields={**PARTY.fields, **_NAME_PARTS})
MAYBE_PARTY = replace(PARTY, read=Read.MAYBE_PARTY)
#: A list or an object of parties. A lone value may be a count or a place.
HOLDS_PARTIES = replace(PARTY, read=Read.PROSE, items=PARTY)
#: Beside a "value", these say what it is.
VALUE_NAMES = _names("key field fieldname attribute property label name")
VALUE_NAME = Rule(names_field=True)
THREAD = Rule(Read.ID, fields={"id": ID}, items=Rule(Read.TURN, fields={"id": ID}))
MAYBE_THREAD = replace(THREAD, read=Read.MAYBE_ID)
_PROPERTY_ID = Rule(Read.ID, fields=dict.fromkeys(_TYPED_VALUES, ID))
_PLACE = Rule(Read.CODE, fields={"id": ID, "name": PROSE})


def flat(name: object) -> str:
    """What the spellings of a header share: "Conversation ID" gives conversationid."""
    return fold(str(name))


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(anyascii(name))] or [""]


@cache
def labelled(label: str) -> Rule:
    """The rule for a value of a known type, which may come in parts: {"first": ..., "last": ...}."""
    parts = "value text number address first middle last given family full formatted line1 line2 home work"
    # Amazon Lex holds a slot's readings inside its "value".
    readings = dict.fromkeys(("originalvalue", "interpretedvalue", "resolvedvalues"), Rule(label=label))
    fields = dict.fromkeys((*parts.split(), *_TYPED_VALUES), Rule(label=label, fields=readings))
    return Rule(label=label, fields={**fields, **_BIRTH.fields} if label == DATE_OF_BIRTH else fields)


def thread_rank(name: str) -> int | None:
    """How surely this flat name holds a conversation's id; lower is surer."""
    stem = re.sub(r"^id|(id|uuid|key|(?<!room)(?<!call)(number|no|nr))$", "", name)
    if stem in THREADS and (stem != name or stem not in ("case", "call", "interaction")):
        return THREADS.index(stem) + (len(THREADS) if stem == name else 0)
    return {"conversationname": 0, "channelid": 2 * len(THREADS)}.get(name)


@lru_cache(maxsize=8192)
def rule_of(name: str, beside_text: bool = False) -> Rule | None:
    """The rule that a field's name implies, or None for a name that says nothing."""
    whole = flat(name)
    words = words_of(name)
    singular = whole.removesuffix("s")
    if whole in TEXTS or whole in _OTHER_TURNS or _SAID_BY.fullmatch(whole):
        return TURN
    merged = _MERGED.fullmatch(name)
    if merged and (rule := rule_of(merged[1], beside_text)) and (rule.label or rule is ID):
        return rule
    if whole in ("tickets", "chats", "sessions", "threads"):
        return Rule(Read.PROSE if beside_text else Read.MAYBE_TURN, lists_threads=True)
    if thread_rank(whole) is not None:
        unsure = whole == "channelid" or (whole in THREADS and not beside_text)
        return MAYBE_THREAD if unsure else THREAD
    if whole in TURN_LISTS:
        return TURN
    if whole in ("channel", "guild"):
        return _PLACE
    if singular == "contact":  # A person, or the ways to reach one.
        return replace(PARTY, read=Read.PROSE)
    if singular in _PARTIES or singular in _PARTIES_BESIDE_TEXT:
        if singular != whole or whole == "people" or (whole in ("from", "to") and not beside_text):
            return HOLDS_PARTIES
        return PARTY if beside_text or whole in _PARTIES else MAYBE_PARTY
    if (
        words[-1] == "by"
        and words[0].endswith(("ed", "sent"))
        and not whole.startswith(("sort", "order", "group"))
    ):
        return PARTY
    if _is_party_id(whole, words):
        return ID
    if rule := _rule_of_fragment(whole, words):
        return rule
    if whole != "name" and (label := label_of_field(name)):
        return labelled(label)
    if whole.endswith("name") and whole.removesuffix("name") in (*_PARTIES, *_PARTIES_BESIDE_TEXT):
        return PARTY
    if _PHOTO.fullmatch(whole):
        return _if_it_fits(URL)
    if words[-1] in _DEGREES:
        return DEGREES
    if _MODEL.fullmatch(whole):
        return things.MODEL
    if whole in ("intent", "matchedintent", "currentpage", "currentflow"):
        return things.DIALOG_PART
    if len(words) > 1 and words[-1] in _ID_ENDINGS and things.is_thing(words[-2]):
        return THING_ID
    if words[-1] in (*_ID_ENDINGS, *_TIMES, "hash"):
        return REFERENCE
    return CODE if whole in _CODES or words[-1] in ("type", "status") else None


def _rule_of_fragment(whole: str, words: list[str]) -> Rule | None:
    """For a field that holds a piece of a value: `card_last4`, `birth_year`."""
    if _LAST_DIGITS.search(whole):
        is_bare = whole.startswith("last") and "ssn" not in whole
        is_card = is_bare or not {"card", "cc", "pan"}.isdisjoint(words)
        return labelled(CREDIT_CARD if is_card else PHONE if "phone" in words else ID_LABEL)
    if part := _BIRTH_PART.search("birth year" if whole == "yob" else " ".join(words)):
        return _BIRTH_PARTS[part[part.lastindex or 0]]
    return _BIRTH if whole in ("birth", "born") else None


def paired_degrees(names: Set[str]) -> dict[str, Rule]:
    """Alone, "lat" may be a latency and "long" anything."""
    stems = [name.removesuffix("lat") for name in names if name.endswith("lat")]
    pairs = [(stem + "lat", stem + ending) for stem in stems for ending in ("lon", "lng", "long")]
    return {name: DEGREES for pair in pairs if pair[1] in names for name in pair}


def _is_party_id(whole: str, words: list[str]) -> bool:
    owners = (*_PARTIES, *_PARTIES_BESIDE_TEXT, *THREADS[:6], *_HOLDERS, *_PLATFORMS)
    if len(words) > 1 and words[-1] in _ID_ENDINGS:
        is_owned = words[-2] in owners or "".join(words[-3:-1]) in owners
        return is_owned and words[-3:-1] != ["reply", "to"]
    return whole in _ACCOUNT_IDS or (whole.removesuffix("id") in owners and whole.endswith("id"))


@lru_cache(maxsize=4096)
def rule_of_slot(name: str) -> Rule:
    """The rule for the value of a slot or entity, where a bare "name" is a person's."""
    rule = rule_of(name) or things.rule_of_thing(words_of(name), PROSE)
    if rule.date_part:
        return rule
    if label := label_of_field(name):
        return labelled(label)
    if rule is DEGREES or flat(name) == "lat":
        return DEGREES
    if rule.label or rule.read is Read.THING:
        return rule
    # An id in a slot was said in the text too, and both must get one surrogate.
    return labelled(ID_LABEL) if rule.read is Read.ID else PROSE


def rule_of_property(name: str) -> Rule:
    """As for a slot, but an id must join, and the pair may be only a button: "Email", "send_mail"."""
    if (rule := rule_of(name)) and rule.read is Read.ID:
        return _PROPERTY_ID
    rule = rule_of_slot(name)
    return _if_it_fits(rule.label) if rule.label and not rule.date_part else rule


@cache
def _if_it_fits(label: str) -> Rule:
    return replace(labelled(label), must_fit=True)


@lru_cache(maxsize=256)
def rule_of_table(name: str, fixed_keys: bool) -> Rule:
    """The rule for the records of a table or file: in `users`, "id" is a user's, and so joins."""
    singular = flat(name).removesuffix("s")
    if singular in (*_PARTIES, *_PARTIES_BESIDE_TEXT) and singular not in ("from", "to", "who"):
        return Rule(fields=PARTY.fields, fixed_keys=fixed_keys)
    is_threads = singular in THREADS and singular != flat(name)
    guesses = {"id": THING_ID} if things.is_thing(words_of(name)[-1]) else {}
    return Rule(Read.TURN, guesses=guesses, fixed_keys=fixed_keys, lists_threads=is_threads)
