"""Custom actions for a Rasa bot. Importing this module in the bot's `actions` package registers them all."""

import asyncio
import logging
import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from anonymizer.errors import AnonymizerError
from anonymizer.faults import describe
from anonymizer.formats.rasa import Event
from anonymizer.rasa.environment import DEFAULT_EXPORT, EXPORT_VARIABLE, server_anonymizer
from anonymizer.rasa.export import append_turns
from anonymizer.rasa.replay import replay

logger = logging.getLogger(__name__)

TRANSCRIPT_SLOT = "anonymized_transcript"
MESSAGE_SLOT = "anonymized_message"
REPLY_SLOT = "anonymized_reply"


class _AnonymizerAction(Action, ABC):
    """Works off the event loop and never raises: Rasa would log the whole conversation."""

    def __init__(self) -> None:
        # A missing key or bad settings stop the server's start, when there is no chat to leak.
        self.anonymizer = server_anonymizer()

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Event]:
        try:
            return await asyncio.to_thread(self._act, dispatcher, tracker)
        except Exception as error:
            logger.error("%s failed and gave no text: %s", self.name(), describe(error))
            return self._after_fault()

    @abstractmethod
    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]: ...

    def _after_fault(self) -> list[Event]:
        return []


class ActionAnonymizeConversation(_AnonymizerAction):
    """Sets `anonymized_transcript` to the session's turns, as `user: ...` and `bot: ...` lines."""

    def name(self) -> str:
        return "action_anonymize_conversation"

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        # A turn's further lines are indented, so that a user cannot write a line that starts "bot:".
        lines = (
            f"{event['event']}: " + "\n  ".join(text.splitlines())
            for event, text in replay(self.anonymizer, tracker).turns
        )
        return [SlotSet(TRANSCRIPT_SLOT, "\n".join(lines))]

    def _after_fault(self) -> list[Event]:
        return [SlotSet(TRANSCRIPT_SLOT, None)]


class ActionAnonymizeMessage(_AnonymizerAction):
    """Sets `anonymized_message` to the user's latest message."""

    def name(self) -> str:
        return "action_anonymize_message"

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        latest = tracker.latest_message.get("text")
        turns = reversed(replay(self.anonymizer, tracker).turns)
        texts = (text for event, text in turns if event["event"] == "user" and event["text"] == latest)
        return [SlotSet(MESSAGE_SLOT, next(texts, None))]

    def _after_fault(self) -> list[Event]:
        return [SlotSet(MESSAGE_SLOT, None)]


class ActionRestoreReply(_AnonymizerAction):
    """Says the text in `anonymized_reply`, with the real values in place of their surrogates."""

    def name(self) -> str:
        return "action_restore_reply"

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        reply = tracker.slots.get(REPLY_SLOT)
        if not isinstance(reply, str) or not reply:
            raise AnonymizerError(f"The slot '{REPLY_SLOT}' holds no text. Set it in an earlier action.")
        dispatcher.utter_message(text=replay(self.anonymizer, tracker).conversation.restore(reply))
        return []


class ActionExportConversation(_AnonymizerAction):
    """Appends the turns not yet exported to the file that $CHAT_ANONYMIZER_EXPORT names."""

    def name(self) -> str:
        return "action_export_conversation"

    def _act(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        path = Path(os.environ.get(EXPORT_VARIABLE) or DEFAULT_EXPORT)
        append_turns(
            path, str(tracker.sender_id), replay(self.anonymizer, tracker).turns, self.anonymizer.key
        )
        return []
