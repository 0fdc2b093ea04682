"""One conversation: what it has revealed, and the stand-ins that it has been given."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from anonymizer.conversation.restore import restore
from anonymizer.conversation.stand_ins import StandIns
from anonymizer.detect.evidence import Evidence
from anonymizer.detect.scanner import Scan
from anonymizer.detect.turns import Turns
from anonymizer.inputs import Known, checked, known_messages
from anonymizer.records import Finding, Message, Replacement, Result
from anonymizer.replace.names import Order
from anonymizer.text import outside, splice

if TYPE_CHECKING:
    from anonymizer.engine import Anonymizer

# How many characters on each side of a value show its language.
_NEAR = 80
# How many before a name may hold its title.
_TITLE = 12


class Conversation:
    """A stand-in, once given, never changes. Get one from `Anonymizer.conversation`."""

    def __init__(self, anonymizer: "Anonymizer", conversation_id: object) -> None:
        self._anonymizer, self._id = anonymizer, conversation_id
        self._turns, self._learning_turns = Turns(), Turns()
        # Both stay None until there is something to remember, as in most short conversations.
        self._evidence: Evidence | None = None
        self._stand_ins: StandIns | None = None

    def anonymize(self, text: str, speaker: str | None = None) -> Result:
        """Rewrite the next turn."""
        return self.rewrite([Message(text, speaker)])[0]

    def rewrite(self, messages: Sequence[Message]) -> list[Result]:
        """Rewrite the next turns, each protected by what any of them reveals."""
        return self._anonymizer.advance([(self, messages)])[0]

    def learn(self, messages: Sequence[Message]) -> None:
        """Take evidence from messages without rewriting them."""
        with self._anonymizer.lock:
            questions = [self._learning_turns.question_for(message) for message in checked(messages)]
            self.take_in(self._anonymizer.scanner.scan(messages, questions))

    def know(self, known: Known) -> None:
        """Add values that the caller knows to be personal, by type."""
        self.learn(known_messages(known, self._anonymizer.settings))

    def restore(self, text: str) -> str:
        """Put the real values back into text that mentions this conversation's stand-ins."""
        checked([Message(text)])
        with self._anonymizer.lock:
            pairs = self._stand_ins.pairs() if self._stand_ins else ()
            return restore(text, pairs, self._anonymizer.scanner.tagger.lexicon)

    def questions(self, messages: Iterable[Message]) -> Iterable[str]:
        return map(self._turns.question_for, messages)

    def take_in(self, scans: Iterable[Scan]) -> None:
        for scan in scans:
            if scan.findings:
                self._evidence = self._evidence or Evidence(self._anonymizer.scanner)
                self._evidence.learn(scan)

    def meet(self) -> list[Order]:
        """Meet the people in the scans taken in. Returns the pools that their surrogates will need."""
        evidence, anonymizer = self._evidence, self._anonymizer
        if evidence is None:
            return []
        if self._stand_ins is None:
            scope = anonymizer.settings.scope
            key = anonymizer.key.derive(scope, self._id if scope == "conversation" else None)
            self._stand_ins = StandIns(anonymizer.name_source, key, anonymizer.settings, evidence.names)
        orders = self._stand_ins.meet(evidence.unmet) if evidence.unmet else []
        evidence.unmet = []
        return orders

    def results(self, messages: Sequence[Message], scans: Sequence[Scan]) -> list[Result]:
        """Splice messages whose scans have been taken in, and whose people met."""
        evidence = self._evidence
        if evidence is None:
            return [_result(message, scan, (), ()) for message, scan in zip(messages, scans, strict=True)]
        assert self._stand_ins is not None
        results = []
        for message, scan, findings in zip(messages, scans, evidence.findings(scans), strict=True):
            replacements = []
            for start, end, label, score in findings:
                text = scan.view.text
                around = f"{scan.question[-_NEAR:]} {text[max(start - _NEAR, 0) : end + _NEAR]}"
                before = text[max(start - _TITLE, 0) : start]
                stand_in, origin = self._stand_ins.of(label, text[start:end], before, around)
                replacements.append(
                    Replacement(*scan.view.original_span(start, end), label, stand_in, score, origin)
                )
            results.append(_result(message, scan, findings, replacements))
        return results

    def __repr__(self) -> str:
        return "Conversation(...)"


def _result(
    message: Message, scan: Scan, findings: Sequence[Finding], replacements: Sequence[Replacement]
) -> Result:
    result = Result(splice(message.text, replacements) if replacements else message.text, list(replacements))
    if scan.near_misses:
        result.near_misses = [
            Finding(*scan.view.original_span(start, end), label, score)
            for start, end, label, score in outside(list(scan.near_misses), findings)
        ]
    return result
