"""Names that one turn or field revealed, found again in every other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, islice
from operator import not_

from anonymizer.detect import name_forms
from anonymizer.detect.base_forms import base_form, standing_of
from anonymizer.detect.known_runs import KnownRuns
from anonymizer.detect.mentions import PARTICLES, TITLES, join_words, without_joined_words
from anonymizer.detect.name_use import EVERYDAY, FREQUENT, Match, is_used_as_name, stand_together
from anonymizer.detect.scanner import Scan
from anonymizer.models.camel_case import humps, joined_names, named_stretch
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.name_features import script_of
from anonymizer.models.words import is_unspaced, tokens
from anonymizer.notation.nicknames import nicknames_of
from anonymizer.notation.plain import compiled
from anonymizer.notation.titles import TICKET_TITLE, between_titles, is_mixed_case
from anonymizer.records import PERSON, Finding
from anonymizer.text import fold

# A word this common as a name is taken for a person of its own: Paula beside Paul.
_COMMON_NAME = 0.35
_MOST_JUDGED, _MOST_RECENT = 20_000, 200


class KnownNames:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        #: Folded part -> as first written.
        self._parts: dict[str, str] = {}
        self._nicknames: dict[str, str] = {}
        self._anchored: dict[str, list[str]] = {}
        #: The keys of `_anchored` and of `_nicknames`.
        self._anchors: set[str] = set()
        self._runs: KnownRuns | None = None
        self._judged: set[str] = set()
        self._matches: dict[str, Match] = {}

    def add(self, mention: str) -> None:
        if is_unspaced(mention):
            # No capital can help here, and only one ordinary word in a hundred scores as much.
            self._runs = self._runs or KnownRuns(self._lexicon, FREQUENT)
            self._runs.add(mention)
        words = [name for word in tokens(mention) if word[0].isalpha() for name in joined_names(word)]
        for word in map(words.__getitem__, between_titles(words, is_mixed_case(mention))):
            if len(word) > 1 and not is_unspaced(word):
                # A name that was really written comes before a guess: Markowi is Marek's, if he is known.
                base = (base_form(word, self._lexicon) and self.original_of(word)) or word
                for form in dict.fromkeys((word, base)):
                    self._add_word(form)
                if len(base) == 3 and script_of(base) == "Hangul":
                    self._add_word(base[1:])

    def add_from_identifier(self, identifier: str) -> None:
        """An email address or a handle gives away the words in it that can only be names."""
        for word in tokens(identifier.lstrip("@").partition("@")[0][:64]):
            stats = self._lexicon.stats(word)
            has_initial = fold(word)[1:] in self._parts
            if len(word) > 3 and stats.commonness > 0.15 and not (stats.everyday or has_initial):
                self._add_word(word)

    def find(self, scans: Sequence[Scan]) -> list[list[Finding]]:
        if self._parts:
            self._judge(chain.from_iterable(scan.words for scan in scans))
        return list(map(self._find, scans))

    def _find(self, scan: Scan) -> list[Finding]:
        text, found = scan.view.text, []
        if self._parts:
            if not self._matches.keys().isdisjoint(scan.words):
                found += join_words(text, self._words(scan))
            for start, end, letters in scan.spelled:
                if self.holding(letters) or any(part in fold(letters) for part in self._candidates(letters)):
                    found.append(Finding(start, end, PERSON))
        if self._runs and not text.isascii():
            found += self._runs.find(scan)
        return found

    def match(self, word: str) -> Match | None:
        self._judge([word])
        return self._matches.get(word)

    def holding(self, letters: str) -> tuple[str, slice] | None:
        """The known word of which `letters` are a piece, and where: people spell a few letters at a time."""
        piece = fold(letters)
        for part in chain(islice(reversed(self._parts), _MOST_RECENT), self._candidates(letters)):
            if piece != part and (at := part.find(piece)) >= 0:
                return self._parts[part], slice(at, None if part.endswith(piece) else at + len(piece))
        return None

    def original_of(self, word: str) -> str | None:
        """The name of which `word` is an inflection or misspelling, if it is no name itself."""
        folded = fold(word)
        others = [part for part in self._candidates(word) if part != folded]
        if others and (own := standing_of(word, self._lexicon))[0] < _COMMON_NAME:
            ranked = ((standing_of(self._parts[part], self._lexicon), -len(part), part) for part in others)
            for standing, brevity, part in sorted(ranked, reverse=True):
                slip = not any(own) and name_forms.is_misspelling(folded, part)
                if (standing, brevity) > (own, -len(folded)) and (slip or self._inflects(word, part)):
                    return self._parts[part]
        return base_form(word, self._lexicon)

    def inside(self, word: str) -> Iterator[tuple[int, int, str]]:
        """The known parts within the folded `word`, left to right, each with how it was first written."""
        candidates, at = sorted(self._candidates(word), key=len, reverse=True), 0
        while at < len(word):
            part = next((p for p in candidates if word.startswith(p, at) and (len(p) > 2 or p == word)), "")
            if part:
                yield at, at + len(part), self._parts[part]
            at += len(part) or 1

    def _add_word(self, word: str) -> None:
        for part in sorted(name_forms.spellings(word) - self._parts.keys() - PARTICLES - TITLES - {""}):
            self._parts[part] = word
            for anchor in name_forms.anchors(part, word):
                self._anchored.setdefault(anchor, []).append(part)
                self._anchors.add(anchor)
            for nickname in nicknames_of(part):
                self._nicknames.setdefault(nickname, word)
                self._anchors.add(nickname)
            self._judged.clear()

    def _candidates(self, word: str) -> list[str]:
        return sorted({part for probe in name_forms.probes(word) for part in self._anchored.get(probe, ())})

    def _inflects(self, word: str, part: str) -> bool:
        return name_forms.is_inflection(word, part, self._parts[part])

    def _judge(self, words: Iterable[str]) -> None:
        if len(self._judged) > _MOST_JUDGED:
            self._judged.clear()
        new = set(words) - self._judged
        self._judged |= new
        unrelated = map(self._anchors.isdisjoint, map(name_forms.probes, new))
        for word in compress(new, map(not_, unrelated)):
            if word[0].isalpha() and (match := self._classify(word)):
                self._matches[word] = match

    def _classify(self, word: str) -> Match | None:
        if is_unspaced(word) or len(word) < 2:
            return None
        folded, stats = fold(word), self._lexicon.stats(word)
        if folded in self._parts:
            may_be_word = stats.english >= 4 or (stats.commonness < _COMMON_NAME and stats.everyday)
            needs = EVERYDAY if stats.surely_word or len(folded) < 3 else FREQUENT * may_be_word
            return Match(self._parts[folded], "exact", needs)
        if (bare := fold(compiled(f"{TICKET_TITLE}$").sub("", word))) in self._parts:
            return Match(self._parts[bare], "joined", 0)
        if folded in self._nicknames:
            return Match(
                self._nicknames[folded],
                "form",
                EVERYDAY * (stats.everyday or stats.english >= 3.7 or len(folded) < 4),
            )
        if stats.everyday:
            # English has one ending, and "time" is no form of Tim.
            if stats.english >= 4 and not folded.endswith("s"):
                return None
            inflected = (part for part in self._candidates(word) if self._inflects(word, part))
            needs = EVERYDAY if stats.surely_word else FREQUENT
            return next((Match(self._parts[part], "form", needs) for part in inflected), None)
        is_word = stats.english >= 2.6 and stats.commonness < 0.3
        if folded[1:] in self._parts and not stats.commonness and self._has_initial(folded):
            return Match(self._parts[folded[1:]], "glued", EVERYDAY * is_word)
        for part in self._candidates(word):
            if self._inflects(word, part) or name_forms.is_misspelling(folded, part):
                return Match(self._parts[part], "form", EVERYDAY * (is_word or stats.english >= 3.3))
        if max(stats.english, stats.foreign) < 2.2:
            parts = list(self.inside(folded))
            telling = (source for start, end, source in parts if end - start > 4)
            if parts and (
                len(folded) - sum(end - start for start, end, _ in parts) < 3
                or not all(map(self._lexicon.is_everyday, telling))
            ):
                first, last = named_stretch(word)
                is_apart = humps(word) and first <= parts[0][0] and parts[-1][1] <= last
                return Match(parts[0][2], "joined" if is_apart else "glued", 0)
        return None

    def _has_initial(self, login: str) -> bool:
        """rkapoor is Raj Kapoor's login, and no slip of the finger."""
        recent = islice(reversed(self._parts), _MOST_RECENT)
        return any(part[0] == login[0] and part != login[1:] for part in recent)

    def _words(self, scan: Scan) -> Iterator[Finding]:
        text, spans = scan.view.text, scan.spans()
        hits = [index for index, word in enumerate(scan.words) if word in self._matches]
        for number, index in enumerate(hits):
            match, (start, end) = self._matches[scan.words[index]], spans[index]
            # "will smith" is a name, and "will will" is not.
            beside_part = match.kind == "exact" and any(
                scan.words[other].lower() != scan.words[index].lower()
                and self._matches[scan.words[other]].kind == "exact"
                and stand_together(text, spans[index], spans[other])
                for other in hits[max(number - 1, 0) : number + 2]
            )
            if match.kind == "joined":
                yield without_joined_words(text, Finding(start, end, PERSON, 0.9))
            elif not match.needs or beside_part or is_used_as_name(scan, index, match):
                yield Finding(start, end, PERSON, 0.9)
