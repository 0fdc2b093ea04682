"""Words that the tagger takes for names, where what stands around them shows otherwise."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import regex

from anonymizer.detect.fields import label_of_field
from anonymizer.detect.patterns.cues import Cue, cues_in
from anonymizer.detect.vocabulary import CALL, DELIVERY, LISTS
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.words import Span, is_unspaced, tokens_within
from anonymizer.notation.handles import FILE_ENDINGS
from anonymizer.notation.languages import speakers_of
from anonymizer.notation.plain import plain
from anonymizer.records import ID, PERSON, Finding

#: What a log calls a speaker, in place of a name.
ROLES = (
    "user|bot|assistant|system|human|gpt|ai|model|agent|customer|client|admin|operator|visitor|guest|tool|"
    "developer|function|function_call|observation|support|staff|me|you|unknown|caller|usr|sys|speaker|spk"
)
_ROLE_LABEL = regex.compile(rf"(?im)(?<=^[\W_]{{0,8}})(?:{ROLES})(?=[*\]>]{{0,2}} ?[:\]>])")
_ARTICLE = regex.compile(r"\b[Tt]he $")
_EMOJI_CODE = regex.compile(r"(?<=(?:^|[\s:]):)[a-z]+:(?![^\s:.,!?])")
# The words for "name" in the scripts where they run on into the rest of the question.
_NAME_FIELD = regex.compile(
    "|".join(regex.findall(r"[\p{Han}\p{Hiragana}\p{Hangul}\p{Thai}]{2,}", LISTS["field person"]))
)
_SET_PHRASE = re.compile(
    r"\b(?:[Ee]\.g|i\.e|z\. ?B|d\.h|i\. ?[AV]|p\. ?e[jx]|a\.k\.a|т\. ?[ек]|[Pp]anu?/[Pp]ani"
    r"|[Mm]ein(?:e[mn])? Mann|[Jj]a sam|(?<![^\n])P\.S)\b"
)
_MONSIEUR = re.compile(r"(?<![.-])\bM(?=\. )")
_SURE, _RARE_NAME = 0.5, 0.25


def is_in_set_phrase(text: str, start: int) -> bool:
    """The letters of "e.g." are no initials, and nor is the M. of a French text."""
    near = max(start - 12, 0), start + 12
    if any(match.start() <= start < match.end() for match in _SET_PHRASE.finditer(text, *near)):
        return True
    return (
        bool(_MONSIEUR.match(text, start)) and "FR" in speakers_of(text[max(start - 100, 0) : start + 100])[0]
    )


def is_markup(text: str, start: int, end: int) -> bool:
    """A file's ending or an emoji's code: .json is no Jason, and :joy: nobody's sister."""
    before = text[start - 1 : start]
    if before == ".":
        return text[start:end].lower() in FILE_ENDINGS
    return before == ":" and text[end : end + 1] == ":" and bool(_EMOJI_CODE.match(text, start))


def is_common_noun(text: str, mention: Finding, lexicon: Lexicon) -> bool:
    """After "the", a doubtful everyday word in lower case is a noun: "the bill"."""
    word = text[mention.start : mention.end]
    return (
        mention.score < _SURE
        and word.islower()
        and lexicon.is_everyday(word)
        and bool(_ARTICLE.search(text, max(mention.start - 5, 0), mention.start))
    )


def is_field_word(text: str, mention: Finding, lexicon: Lexicon) -> bool:
    """A word for a field that nobody is called, such as Отчество."""
    words = text[mention.start : mention.end].split()
    return all(not lexicon.stats(word).commonness and label_of_field(word) for word in words)


def is_role_label(text: str, mention: Finding) -> bool:
    """In a pasted transcript, "Bot:" starts a line as a speaker's name would. Ai is a name, and AI is not."""
    label = _ROLE_LABEL.match(text, mention.start)
    return label is not None and label.end() == mention.end and label[0] != "Ai"


def labels_a_value(text: str, mention: Finding, labels_by_start: Mapping[int, str]) -> bool:
    """Whether the word says what follows it, as "iban" does before an IBAN."""
    label = label_of_field(text[mention.start : mention.end]) if labels_by_start else None
    return bool(label) and label in map(labels_by_start.get, range(mention.end, mention.end + 6))


def cue_words(text: str, spans: Sequence[Span], is_sure: np.ndarray, lexicon: Lexicon) -> list[int]:
    """The tokens that announce a value, and are no sure names. The tagger has seldom met 주민번호."""
    cues = [cue for cue in cues_in(plain(text)) if cue.kind not in (CALL, DELIVERY)]
    cues += (Cue(match.start(), match.end(), PERSON) for match in _NAME_FIELD.finditer(text))
    return [
        place
        for cue in cues
        for place in tokens_within(spans, cue.start, cue.end)
        if is_unspaced(word := text[slice(*spans[place])])
        or _is_unmistakable(cue, text)
        or (not is_sure[place] and lexicon.stats(word).commonness < _RARE_NAME)
    ]


def _is_unmistakable(cue: Cue, text: str) -> bool:
    """A phrase, or a document's abbreviation. RUT is one, and Mr PRICE is somebody."""
    written = text[cue.start : cue.end]
    is_abbreviation = cue.kind == ID and written.isupper() and not text.isupper()
    return is_abbreviation or cue.kind == PERSON or (" " in written and written[1:].islower())
