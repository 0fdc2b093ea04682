"""Checks what callers pass in, without quoting it."""

from collections.abc import Iterable, Mapping, Sequence

from anonymizer.errors import AnonymizerError, suggest
from anonymizer.records import LABELS, Finding, Message
from anonymizer.settings import Settings

#: Values that the caller knows to be personal, by type: {"PERSON": ["Ilse Kamara"]}.
Known = Mapping[str, str | Iterable[str]]


def checked(messages: Sequence[Message]) -> Sequence[Message]:
    for number, message in enumerate(messages, 1):
        if not isinstance(message.text, str):
            raise AnonymizerError(
                f"The text of message {number} is {type(message.text).__name__}. Pass a str."
            )
    return messages


def as_messages(turns: Iterable[Mapping | Message]) -> list[Message]:
    messages = []
    for number, turn in enumerate(turns, 1):
        if isinstance(turn, Mapping) and "text" in turn:
            # Turns without words, such as a picture, have a null text.
            turn = Message("" if turn["text"] is None else turn["text"], turn.get("speaker"))
        if not isinstance(turn, Message):
            raise AnonymizerError(f'Message {number} has no text. Pass {{"speaker": ..., "text": ...}}.')
        messages.append(turn)
    return messages


def known_messages(known: Known | None, settings: Settings) -> list[Message]:
    if known is not None and not isinstance(known, Mapping):
        raise AnonymizerError('Pass known values by type, such as {"PERSON": ["Ilse Kamara"]}.')
    labels, messages = (*LABELS, *settings.patterns), list[Message]()
    for label, values in (known or {}).items():
        if label not in labels:
            raise AnonymizerError(f"The known values have an unknown type. {suggest(str(label), labels)}")
        for value in values if isinstance(values, Iterable) and not isinstance(values, str) else [values]:
            if value is not None and (text := str(value).strip()):
                messages.append(Message(text, turn=False, prose=False, found=[Finding(0, len(text), label)]))
    return messages
