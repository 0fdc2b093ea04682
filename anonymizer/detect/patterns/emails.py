"""Email addresses, typed, disguised or dictated."""

import re
from collections.abc import Iterator

from anonymizer.detect.patterns.scan import Scan, is_common_word
from anonymizer.detect.vocabulary import FILLERS, FUNCTION_WORDS
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.notation.handles import AT, DOT, PROVIDERS, SAID_SIGNS
from anonymizer.notation.number_words import CARDINALS
from anonymizer.notation.plain import LETTER, UNSPACED, any_of, compiled, word_set
from anonymizer.records import EMAIL, Finding

_ENDINGS = """com org net edu gov mil int info biz io co me us uk ca au nz ie in za ng ke tz gh de at ch fr
    be nl es mx ar cl pe br pt it pl ru ua tr se no dk fi cz gr ro hu cn jp kr id ph pk sa ae eg eu app dev
    ai example test kom ком ру нет كوم कॉम"""

_CHARACTER = rf"(?:{LETTER}|\d)"
_LABEL = rf"{_CHARACTER}(?:{_CHARACTER}|-(?!dot-)){{0,62}}"
_TYPED_DOMAIN = rf"(?:(?:{_LABEL}|[{UNSPACED}]{{1,20}})\.){{1,6}}(?:xn--[a-z\d]+|{LETTER}{{2,24}}|中国|公司)"
# Local parts are matched backwards from the sign, on reversed text, so that no run is read twice.
_TYPED_LOCAL = rf"(?:{_CHARACTER}|[._+%-]|'(?={LETTER})){{1,128}}|[{UNSPACED}]{{1,12}}|\"[^\"\n]{{1,64}}\""
_SAID_LABEL = rf"g mail|hot mail|(?:[a-z] ){{2,12}}[a-z]|{_LABEL}(?: (?:dash|hyphen) {_LABEL})?"
_SAID_ENDING = rf"{any_of(_ENDINGS)}|c o m|[a-z]\.? [a-z]\b|[a-z]\.[a-z]"
_SAID_DOMAIN = (
    rf"(?:(?:{_SAID_LABEL})(?:{DOT}|,(?=com))){{1,4}}(?:{_SAID_ENDING})(?!{_CHARACTER})"
    rf"|{any_of(PROVIDERS)}(?:[ ,.]{{0,2}}com)?(?!{_CHARACTER})"
)
_RUN_TOGETHER = rf"(?<![a-z\d@.])[a-z\d._]{{2,40}}(?: \d{{1,4}})? ?{any_of(PROVIDERS)}(?:com| com|\.com)\b"
_DOTLESS_DOMAIN = rf"{LETTER}{{3,30}}(?![\w!#$%&*]|{DOT})"
_NOT_A_DOMAIN = r"^www|^(?:this|that|the|some|any|one|a) |(?:point|period) (?:in|it|at|us|me|be|no|id)$"
_FILE_ENDINGS = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif", ".js", ".service")
_JOINT = rf"(?:{DOT}| (?:{'|'.join(SAID_SIGNS.values())}) )\Z"
_PIECE = rf"(?:{_CHARACTER}|[_+'-])+\Z"
_SAID_NUMBERS = word_set(f"{CARDINALS} zero oh")
_REACH = 120


def find_typed_emails(scan: Scan) -> Iterator[Finding]:
    low = scan.low
    for sign in compiled("@|%40").finditer(low):
        domain = compiled(_TYPED_DOMAIN).match(low, sign.end())
        if not domain and scan.is_announced(sign.start(), sign.end(), (EMAIL,)):
            domain = compiled(_DOTLESS_DOMAIN).match(low, sign.end())
        if not domain or domain[0].endswith(_FILE_ENDINGS):
            continue
        local = compiled(_TYPED_LOCAL).match(low[max(0, sign.start() - 128) : sign.start()][::-1])
        name = local[0].split("..")[0].rstrip(".-") if local else ""
        if name and name != "tig":  # `git@host` is everybody's login.
            yield Finding(sign.start() - len(name), domain.end(), EMAIL)


def find_said_emails(scan: Scan) -> Iterator[Finding]:
    low = scan.low
    for sign in compiled(AT).finditer(low):
        domain = compiled(_SAID_DOMAIN).match(low, sign.end())
        start = _start_of_said_local(scan, sign.start()) if domain else None
        if domain and start is not None and _is_mailbox(scan, start, sign, domain):
            yield Finding(start, domain.end(), EMAIL)


def find_run_together_emails(scan: Scan) -> Iterator[Finding]:
    """Addresses whose signs a speech recognizer or a cleaning step has dropped."""
    for match in compiled(_RUN_TOGETHER).finditer(scan.low):
        first, *rest = match[0].split()
        if not rest or not first.isalpha() or not is_common_word(first) or rest[0].isdigit():
            yield Finding(*match.span(), EMAIL)


def _start_of_said_local(scan: Scan, end: int) -> int | None:
    """Walk back over "j dot smith eight one": words tied by a said sign, single letters and numbers."""
    low, floor, start = scan.low, max(0, end - _REACH), None
    is_joined = False
    while piece := compiled(_PIECE).search(low, max(floor, end - 40), end):
        start = piece.start()
        if joint := compiled(_JOINT).search(low, max(floor, start - 16), start):
            end, is_joined = joint.start(), True
            continue
        before = compiled(rf"(?<!{_CHARACTER})(?<!')({_CHARACTER}+) \Z").search(
            low, max(floor, start - 30), start
        )
        if not before or any(cue.end == before.end(1) for cue in scan.cues_before(start)):
            break
        word = before[1]
        is_spelling = not is_joined and (
            piece[0].isdigit()
            or piece[0] in _SAID_NUMBERS
            or (len(piece[0]) == 1 and not is_common_word(word))
        )
        is_filler = word in FILLERS or word in FUNCTION_WORDS
        if is_filler and not (len(word) == 1 and len(piece[0]) == 1):
            break
        if not (is_spelling or (len(word) == 1 and word.isascii()) or _opens_value(scan, before)):
            break
        end, is_joined = before.end(1), False
    return start


def _opens_value(scan: Scan, word: re.Match[str]) -> bool:
    """Whether a word stands where the address must start, as "maria" in "it is maria lopez at ..."."""
    is_first = word.start() == 0 and EMAIL in scan.asked
    if not is_first and not scan.low.endswith((" is ", "'s ", ": "), 0, word.start()):
        return False
    stats = shipped_lexicon().stats(word[1])
    return stats.english < 2.5 or stats.given > 0.4


def _is_mailbox(scan: Scan, start: int, sign: re.Match[str], domain: re.Match[str]) -> bool:
    """Tell "ana at example.com" from "shop at example.com"."""
    local = scan.low[start : sign.start()]
    if local in FUNCTION_WORDS or local == "git" or compiled(_NOT_A_DOMAIN).search(domain[0]):
        return False
    if not compiled(" (?:at|et|kwenye|@) | @").fullmatch(sign[0]):
        return True
    has_ending = domain[0] not in PROVIDERS
    is_announced = scan.is_announced(start, domain.end(), (EMAIL,), closely=True)
    if is_announced and not any(cue.end == sign.start() for cue in scan.cues_before(sign.start())):
        return True
    if local.isdigit() or not has_ending:
        return not local.isdigit() and bool(compiled(r"[\d._]| dot ").search(local))
    if not local.isalpha() or domain[0].startswith(tuple(PROVIDERS)):
        return not compiled(rf"{LETTER}+(?:['-]{LETTER}{{1,3}})").fullmatch(local)  # "it's", "sign-up"
    is_said = "." not in domain[0] or "@" in sign[0] or EMAIL in scan.kinds
    stats = shipped_lexicon().stats(local)
    return is_said and not (
        stats.english >= 3.5 and stats.english - stats.international >= 0.5 and stats.everyday
    )
