"""From scored tokens to whole mentions of people."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import regex

from anonymizer.detect.fields import label_of_field
from anonymizer.detect.not_names import is_in_set_phrase, is_markup
from anonymizer.models.camel_case import named_stretch
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.words import Span
from anonymizer.notation import street_words
from anonymizer.notation.plain import plain, spaced
from anonymizer.notation.titles import TICKET_TITLE
from anonymizer.records import ADDRESS, PERSON, Finding
from anonymizer.text import fold

TITLES = frozenset(
    """mr mrs ms miss mx dr prof professor doctor sir madam mister herr frau sr sra srta señor señora
    senhor senhora mme mlle monsieur madame signor signora jr md phd""".split()
)
PARTICLES = frozenset(
    """al bin binti da das de del della den der di dos du el ibn la le ten ter van von""".split()
)
# What may stand between two words of one name: a space, a hyphen, particles, or a middle initial.
_LINK = regex.compile(
    rf"[-'’・·]| ?| (?:(?:{'|'.join(PARTICLES)})[ -]){{1,2}}| \p{{Lu}}\.? | [OoDd]['’]| [sdw]/o "
)
_ATTACHED_BEFORE = regex.compile(r"(?r)(?<![\p{L}\p{M}])(?:[OD]['’]|\p{Lu}\p{Ll}+-)$")
_ATTACHED_AFTER = regex.compile(r"(?:-\p{Lu}\p{Ll}+)+")
_CAPITALIZED_BEFORE = regex.compile(r"\p{Ll} (\p{Lu}\p{Ll}{1,3}) $")
_CAPITALIZED_AFTER = regex.compile(r" (\p{Lu}[\p{Ll}\p{M}]{1,30})(?= \p{Ll}|[.,!?]|$)")
_STREET_LINE = regex.compile(r"(?:[,\n]\s?| (?=\d))((?=\D*\d)(?=.*\p{L}{3})\P{L}*(\p{L}+))", regex.DOTALL)
_STREET_WORDS = street_words.ANCHORS - street_words.WEAK_SUFFIXES
_JOINED_TITLE = regex.compile(rf"(?<=[A-Z]{{3}}){TICKET_TITLE}$")
_TITLE = regex.compile(rf"(?i)(?:{'|'.join(sorted(TITLES))})\.? ")
_MARK = regex.compile(r"\p{M}")
_NEW_PERSON, _COMMON_SURNAME = 0.8, 0.4
_SHORT_SURNAME = 4


def read_mentions(text: str, spans: Sequence[Span], chances: np.ndarray, threshold: float) -> list[Finding]:
    """Names in `text`, given the tagger's chances for each of its tokens."""
    words, starts, mixed_case = [], set(), not text.isupper()
    for index in np.flatnonzero(chances[:, 0] >= threshold).tolist():
        start, end = spans[index]
        inside, first = chances[index].tolist()
        word = text[start:end].lower()
        possessive = word == "s" and text[start - 1 : start] in ("'", "’")
        # In "my IBAN is" the word names a kind of data, though Iban is a first name too.
        abbreviation = mixed_case and text[start:end].isupper() and label_of_field(word)
        is_no_name = word in TITLES or possessive or abbreviation or is_markup(text, start, end)
        if word[0].isalpha() and not is_no_name and not is_in_set_phrase(text, start):
            words.append(Finding(start, end, PERSON, inside))
            if first > _NEW_PERSON:
                starts.add(start)
    return [
        _with_attached(text, mention)
        for mention in join_words(text, words, starts)
        if not _is_fragment(text[mention.start : mention.end])
    ]


def without_joined_words(text: str, mention: Finding) -> Finding:
    if title := _JOINED_TITLE.search(text, mention.start, mention.end):
        return mention._replace(end=title.start())
    start, end = named_stretch(text[mention.start : mention.end])
    return mention._replace(start=mention.start + start, end=mention.start + end)


def without_addressees(text: str, findings: Iterable[Finding], names: Iterable[Finding]) -> Iterator[Finding]:
    """An address that was asked for is read from the reply's start, where a name may stand before it."""
    name_ends = {name.start: name.end for name in names}
    for finding in findings:
        if finding.label == ADDRESS:
            title = _TITLE.match(text, finding.start)
            if name_end := name_ends.get(title.end() if title else finding.start):
                finding = _after_name(text, finding, name_end)
        yield finding


def _after_name(text: str, address: Finding, name_end: int) -> Finding:
    """The street line that follows, unless the name is the street's own."""
    street = _STREET_LINE.match(text, name_end, address.end)
    if not street or plain(street[2]) in street_words.UNIT_WORDS:
        return address
    is_person = _STREET_WORDS.isdisjoint(spaced(plain(text[address.start : name_end])).split())
    return address._replace(start=street.start(1)) if is_person else address


def with_capitalized_neighbours(text: str, mention: Finding, lexicon: Lexicon) -> Finding:
    """In "ask He Lin", the capital shows that a common word is the rest of the name."""
    if not text[mention.start : mention.end].istitle():
        return mention
    before = _CAPITALIZED_BEFORE.search(text, max(mention.start - 16, 0), mention.start)
    after = _CAPITALIZED_AFTER.match(text, mention.end)
    for match in filter(None, (before, after)):
        word = match[1]
        is_short_surname = len(word) <= _SHORT_SURNAME and lexicon.stats(word).family >= _COMMON_SURNAME
        # The tagger has seldom seen a name with all its tone marks.
        is_marked_name = _MARK.search(word) and lexicon.stats(fold(word)).commonness
        start, end = match.span(1)
        is_no_name = word.lower() in TITLES or is_in_set_phrase(text, start)
        if (is_short_surname or is_marked_name) and not is_no_name:
            mention = mention._replace(start=min(start, mention.start), end=max(end, mention.end))
    return mention


def join_words(text: str, words: Iterable[Finding], starts: Iterable[int] = ()) -> list[Finding]:
    """Join sorted name words that are written as one name, unless a new person `starts` there."""
    mentions: list[Finding] = []
    for word in words:
        if mentions and (word.start < mentions[-1].end or _continues(text, mentions[-1], word, starts)):
            last = mentions[-1]
            mentions[-1] = Finding(last.start, max(last.end, word.end), PERSON, max(last.score, word.score))
        else:
            mentions.append(word)
    return mentions


def _continues(text: str, mention: Finding, word: Finding, starts: Iterable[int]) -> bool:
    gap = text[mention.end : min(word.start, mention.end + 16)]
    if word.end - mention.start > 100 or (word.start in starts and gap in ("", " ")):
        return False
    after_initial = mention.end - mention.start == 1 or not text[mention.end - 2].isalpha()
    if gap == "/":
        return after_initial and word.end - word.start == 1  # Ravi s/o Kumar
    return gap == " " or bool(_LINK.fullmatch(gap)) or (after_initial and gap in (".", ". "))


def _is_fragment(mention: str) -> bool:
    """A lone initial identifies nobody."""
    return len(mention) == 1 and mention.lower() != mention.upper()


def _with_attached(text: str, mention: Finding) -> Finding:
    before = _ATTACHED_BEFORE.search(text, max(mention.start - 30, 0), mention.start)
    after = _ATTACHED_AFTER.match(text, mention.end, mention.end + 60)
    return mention._replace(
        start=before.start() if before else mention.start, end=after.end() if after else mention.end
    )
