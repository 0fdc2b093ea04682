"""What a conversation has revealed so far."""

from collections.abc import Sequence

from anonymizer.detect.known_names import KnownNames
from anonymizer.detect.known_values import KnownValues
from anonymizer.detect.scanner import Scan, Scanner
from anonymizer.detect.spelled import letters_of
from anonymizer.records import EMAIL, PASSWORD, PERSON, USERNAME, Finding, Mention
from anonymizer.text import merge_overlaps, outside

_BEFORE, _AROUND = 40, 100


class Evidence:
    def __init__(self, scanner: Scanner) -> None:
        self.names = KnownNames(scanner.tagger.lexicon)
        #: The mentions that the replacing stage has yet to meet.
        self.unmet: list[Mention] = []
        self._scanner = scanner
        self._values = KnownValues()
        self._seen: set[tuple[str, str]] = set()

    def learn(self, scan: Scan) -> None:
        text = scan.view.text
        for start, end, label, _ in merge_overlaps(self._scanner.wanted(text, scan.findings)):
            value = text[start:end]
            if label == PERSON and (letters := letters_of(value)):
                value = letters.title()
                if self.names.match(value) or self.names.holding(value):
                    continue
            if (label, value) in self._seen:
                continue
            self._seen.add((label, value))
            if label == PERSON:
                self.names.add(value)
                # A bare answer's question says whether it is a given or a family name.
                before = text[max(start - _BEFORE, 0) : start] or scan.question[-_BEFORE:]
                around = scan.question[-_AROUND:] + text[max(start - _AROUND, 0) : end + _AROUND]
                self.unmet.append(Mention(value, before, around))
            else:
                self._values.add(label, value)
                if label in (EMAIL, USERNAME):
                    self.names.add_from_identifier(value)

    def findings(self, scans: Sequence[Scan]) -> list[list[Finding]]:
        """Each message's own findings and the known ones that it repeats: sorted, without overlaps."""
        return list(map(self._merged, scans, self.names.find(scans)))

    def _merged(self, scan: Scan, names: list[Finding]) -> list[Finding]:
        text, found = scan.view.text, [*scan.findings]
        if names:
            # A name that the message shows by itself keeps the tagger's score.
            found += outside(names, self._scanner.wanted(text, found))
        if self._values and (values := self._values.find(text)):
            people = [each for each in found if each.label == PERSON]
            # With a handle zoe_adeyemi known, "Zoë Adeyemi" is still the person.
            found += outside([each for each in values if each.label == USERNAME], people)
            # A password can look like anything. Put first, it keeps its label, and so its stand-in.
            found[:0] = (each for each in values if each.label == PASSWORD)
            found += (each for each in values if each.label not in (USERNAME, PASSWORD))
        return merge_overlaps(self._scanner.wanted(text, found)) if found else found
