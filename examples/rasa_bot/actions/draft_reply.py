"""The bot's own action. A real bot would call a hosted language model here."""

import re

from rasa_sdk import Action
from rasa_sdk.events import SlotSet


def language_model(transcript):
    """A stand-in that, like the real thing, answers with the name it reads in the transcript."""
    name = re.search(r"^bot: Thanks, ([^\s.]+)", transcript, re.MULTILINE)
    return f"Sorry about that, {name[1] if name else 'friend'}. I am looking into it."


class ActionDraftReply(Action):
    def name(self):
        return "action_draft_reply"

    async def run(self, dispatcher, tracker, domain):
        transcript = tracker.get_slot("anonymized_transcript")
        if transcript is None:  # anonymizing failed, so nothing may leave the bot
            return [SlotSet("anonymized_reply", "Sorry, I cannot answer that now.")]
        return [SlotSet("anonymized_reply", language_model(transcript))]
