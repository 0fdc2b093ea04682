"""Fields that say they hold a person, and mostly do."""

from functools import cache

import regex

from anonymizer.detect.typed_fields import NO_VALUE
from anonymizer.models.lexicon import Lexicon
from anonymizer.records import PERSON, USERNAME, Finding

#: What the tagger is told that such a field answers.
QUESTION = "What is your name?"
_LONGEST = 120
# On first use, since many logs have no such field.
_compiled = cache(regex.compile)
_HANDLE = r"@?(?=\S*(?:[_\d]|\p{Ll}{2}\.\p{Ll}))[\w.#-]+"
_NAME = r"\p{L}[\p{L}\p{M}]*(?:(?:[-'’・]|\.? +|\.|(?<= \p{L})/)\p{L}[\p{L}\p{M}]*)*"
#: Words that say who someone is to the writer, or which desk answers, beside a name or in place of one.
_LABELS = (
    rf"{NO_VALUE}|unassigned|nobody|deleted|deactivated|inactive|mum|mummy|mom|mommy|mother|dad|daddy|father|"
    r"grandma|grandpa|grandad|granny|aunt|auntie|uncle|sister|brother|wife|hubby|landlord|landlady|plumber|"
    r"electrician|dentist|babysitter|office|mobile|school|gym|consultant|intern|external|manager|admin|"
    r"supervisor|agent|team|support|helpdesk|desk|department|dept|queue|marketing|customer|technical|"
    r"accounts|s?he/h(?:im|er)|they/them"
)
#: These are surnames too, and so are labels only in brackets, or among labels with no other name.
_SURNAMES = (
    "billing|sales|service|care|guest|home|work|boss|friend|husband|cousin|neighbou?r|contractor|user|bot"
)
_LABEL = (
    rf"(?i)(?<![\p{{L}}\p{{M}}'’-])(?:{_LABELS})(?![\p{{L}}\p{{M}}'’]|-\p{{L}})|"
    rf"(?<=[(\[])(?:{_SURNAMES})(?=[)\]])"
)
_NO_NAME = rf"(?i)(?:\P{{L}}|\b(?:{_SURNAMES})\b)*"


def unlabelled_names(text: str) -> list[Finding]:
    """Every run of words but for labels: Ben in "Ben Mobile", and nothing in "Billing Team"."""
    rest = _compiled(_LABEL).sub(lambda label: "\0" * len(label[0]), text)
    if rest != text and _compiled(_NO_NAME).fullmatch(rest):
        return []
    return [Finding(match.start(), match.end(), PERSON) for match in _compiled(_NAME).finditer(rest)]


def names_in_field(
    text: str, shaped: list[Finding], tagged: list[Finding], lexicon: Lexicon
) -> list[Finding]:
    """Everything but emails, phones and the like (`shaped`), unless it is plainly no name: "Helpdesk"."""
    if len(text) > _LONGEST or text.count(" ") > 7:
        return tagged
    rest = list(text)
    for finding in shaped:
        rest[finding.start : finding.end] = "\0" * (finding.end - finding.start)
    if _compiled(_HANDLE).fullmatch(text.strip()) and not shaped:
        start = len(text) - len(text.lstrip())
        return [Finding(start, len(text.rstrip()), USERNAME)]
    unshaped = "".join(rest)
    words = regex.findall(r"[\p{L}\p{M}]{2,}|\p{Han}", unshaped)
    if tagged or any(s.commonness >= 0.4 or s.english < 2.4 for s in map(lexicon.stats, words)):
        return unlabelled_names(unshaped)
    return []
