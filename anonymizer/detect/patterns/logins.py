"""Secrets that are known by their place: in a command, behind a login, or as a wallet's list of words."""

from collections.abc import Iterator

from anonymizer.detect.patterns.chosen_words import looks_chosen
from anonymizer.detect.patterns.scan import Scan
from anonymizer.detect.vocabulary import SEED
from anonymizer.notation.plain import any_of, compiled
from anonymizer.records import EMAIL, PASSWORD, USERNAME, Finding

# A variable or a template's slot is no secret.
_SECRET = r"[\"']?(?P<secret>[^\s\"'$<{\0-][^\s\"'\0]{2,127})(?<![.,;])"
_UP_TO = r"[^\n]{1,200}?(?<= )"
_COMMANDS = (
    rf"\bcurl{_UP_TO}(?:-u ?|--user[ =])[\"']?(?P<user>[\w.-]{{2,64}}):{_SECRET}",
    rf"\b(?:mysql|mariadb|psql){_UP_TO}-u ?(?!(?:root|admin|postgres)\b)(?P<user>\w[\w.]{{1,63}})",
    rf"\b(?:mysql|mariadb){_UP_TO}-p(?!\d+\b){_SECRET}",
    rf"\b(?:sshpass -p ?|redis-cli{_UP_TO}-a ){_SECRET}",
    rf"(?<=\w)_pass[\"']? ?[:=] ?(?!true|false|none|null){_SECRET}",
)
_AFTER_LOGIN = r"(?::| ?[/|] ?)([^\s/\0]{6,64})(?<![.,;])(?![^\s.,;])"
# Sentences have these words, and the lists that wallets draw from do not.
_NO_SEED_WORD = any_of(
    "the and but was were are for from with not has had did does would could your our how why"
)
_SEED_WORD = rf"(?!{_NO_SEED_WORD}\b)[a-z]{{3,8}}\b"
_SEED_PHRASE = rf"\b{_SEED_WORD}(?:[\s,]{{1,4}}(?:\d\d?[.):]? ?)?{_SEED_WORD}){{11,40}}"


def find_in_commands(scan: Scan) -> Iterator[Finding]:
    for pattern in _COMMANDS:
        for match in compiled(pattern).finditer(scan.low):
            for group in match.groupdict():
                yield Finding(*match.span(group), USERNAME if group == "user" else PASSWORD)


def find_after_logins(scan: Scan) -> Iterator[Finding]:
    """As in "pip_92 / hunter22"."""
    for login in scan.findings:
        is_folder = scan.text.endswith("/", 0, login.start)
        if login.label not in (EMAIL, USERNAME) or is_folder:
            continue
        match = compiled(_AFTER_LOGIN).match(scan.low, login.end)
        if match and looks_chosen(scan.text[slice(*match.span(1))], PASSWORD, is_close=True):
            yield Finding(*match.span(1), PASSWORD)


def find_seed_phrases(scan: Scan) -> Iterator[Finding]:
    """Twelve or more short words, which can stand far from their cue or be numbered."""
    cues = scan.cues_of((SEED, PASSWORD))
    start = cues[0].end if cues and SEED not in scan.asked else 0
    for match in compiled(_SEED_PHRASE).finditer(scan.low, start):
        if SEED in scan.kinds or scan.is_announced(*match.span(), (PASSWORD,), closely=True):
            words = compiled("[a-z]+(?: [a-z]+)*").finditer(scan.low, *match.span())
            yield from (Finding(*each.span(), PASSWORD) for each in words)
