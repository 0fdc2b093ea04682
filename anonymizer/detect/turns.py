"""Which earlier text a message answers."""

import re

from anonymizer.detect.patterns.cues import asked_in, asks_again
from anonymizer.detect.vocabulary import IMPERSONAL
from anonymizer.records import Message

_REMEMBERED = 400
_DIGIT = re.compile(r"\d")


class Turns:
    """A speaker's run of messages is one question, and the first two replies both answer it.

    A run that only asks for another try is read together with the question before it.
    """

    __slots__ = ("_asked", "_earlier", "_last", "_run", "_run_length", "_speaker")

    def __init__(self) -> None:
        self._speaker: str | None = None
        self._earlier = self._asked = self._run = self._last = ""
        self._run_length = 0

    def question_for(self, message: Message) -> str:
        if not message.turn:
            return ""
        text = message.text[-_REMEMBERED:]
        if message.speaker is None or message.speaker != self._speaker:
            question = self._run
            if self._is_retry(text):
                question = f"{self._earlier.rstrip('.!?: ')}? {question}"[-_REMEMBERED:]
            self._earlier, self._asked = self._asked, question
            self._speaker, self._run, self._run_length = message.speaker, text, 1
        else:
            question = self._asked if self._run_length == 1 and self._asked else self._last
            # A question is often followed by a hint: "Your name?" "Type it below."
            self._run = f"{self._last} {text}" if "?" in self._last[-2:] and "?" not in text else text
            self._run_length += 1
        self._last = text
        return question

    def _is_retry(self, reply: str) -> bool:
        # Most replies have no digit, and that test is by far the cheapest.
        if not (self._earlier and _DIGIT.search(reply) and asks_again(self._run)):
            return False
        kinds = asked_in(self._earlier)
        return bool(kinds) and IMPERSONAL not in kinds
