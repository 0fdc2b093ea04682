"""Fields that say they hold a person, and mostly do."""

import regex

from anonymizer.models.lexicon import Lexicon
from anonymizer.records import PERSON, USERNAME, Finding

#: What the tagger is told that such a field answers.
QUESTION = "What is your name?"
_LONGEST = 120
_HANDLE = regex.compile(r"@?(?=\S*(?:[_\d]|\p{Ll}{2}\.\p{Ll}))[\w.#-]+")
_NAME = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:(?:[-'’・]|\.? +|\.|(?<= \p{L})/)\p{L}[\p{L}\p{M}]*)*")


def names_in_field(
    text: str, shaped: list[Finding], tagged: list[Finding], lexicon: Lexicon
) -> list[Finding]:
    """Everything but emails, phones and the like (`shaped`), unless it is plainly no name: "Helpdesk"."""
    if len(text) > _LONGEST or text.count(" ") > 7:
        return tagged
    rest = list(text)
    for finding in shaped:
        rest[finding.start : finding.end] = "\0" * (finding.end - finding.start)
    if _HANDLE.fullmatch(text.strip()) and not shaped:
        start = len(text) - len(text.lstrip())
        return [Finding(start, len(text.rstrip()), USERNAME)]
    names = [Finding(match.start(), match.end(), PERSON) for match in _NAME.finditer("".join(rest))]
    words = (
        word
        for name in names
        for word in regex.findall(r"[\p{L}\p{M}]{2,}|\p{Han}", text[name.start : name.end])
    )
    if tagged or any(s.commonness >= 0.4 or s.english < 2.4 for s in map(lexicon.stats, words)):
        return names
    return []
