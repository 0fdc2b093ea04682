"""Which earlier text a message answers."""

from anonymizer.records import Message

_REMEMBERED = 400


class Turns:
    """A speaker's run of messages is one question, and the first two replies both answer it."""

    __slots__ = ("_asked", "_last", "_run", "_run_length", "_speaker")

    def __init__(self) -> None:
        self._speaker: str | None = None
        self._asked = self._run = self._last = ""
        self._run_length = 0

    def question_for(self, message: Message) -> str:
        if not message.turn:
            return ""
        text = message.text[-_REMEMBERED:]
        if message.speaker is None or message.speaker != self._speaker:
            question = self._asked = self._run
            self._speaker, self._run, self._run_length = message.speaker, text, 1
        else:
            question = self._asked if self._run_length == 1 and self._asked else self._last
            # A question is often followed by a hint: "Your name?" "Type it below."
            self._run = f"{self._last} {text}" if "?" in self._last[-2:] and "?" not in text else text
            self._run_length += 1
        self._last = text
        return question
