"""An event broker that anonymizes Rasa's events and hands them to the real broker."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from anonymizer.engine import Anonymizer
from anonymizer.errors import AnonymizerError
from anonymizer.faults import describe
from anonymizer.formats.pseudonyms import pseudonym
from anonymizer.formats.rasa import Event, rewrite_events
from anonymizer.rasa.environment import server_anonymizer

logger = logging.getLogger(__name__)

#: How long a turn is held when no `action_listen` ends it, as in a paused conversation.
HOLD_SECONDS = 2.0


class Broker(Protocol):
    def publish(self, event: Event) -> None: ...

    def is_ready(self) -> bool: ...

    async def close(self) -> None: ...


@dataclass
class _HeldTurn:
    events: list[Event] = field(default_factory=list, repr=False)
    timer: asyncio.TimerHandle | None = None


class AnonymizingBroker:
    """Holds each turn's events until it ends: a slot can label a value that the user's text gave earlier."""

    def __init__(self, broker: Broker, anonymizer: Anonymizer, hold_seconds: float = HOLD_SECONDS) -> None:
        self._broker = broker
        self._anonymizer = anonymizer
        self._hold_seconds = hold_seconds
        self._held: dict[str, _HeldTurn] = {}

    @classmethod
    async def from_endpoint_config(
        cls, broker_config: Any, event_loop: asyncio.AbstractEventLoop | None = None
    ) -> "AnonymizingBroker":
        """Called by Rasa with the `event_broker` block of endpoints.yml."""
        inner = broker_config.kwargs.get("broker")
        if not isinstance(inner, dict) or set(broker_config.kwargs) != {"broker"}:
            raise AnonymizerError(
                "In endpoints.yml, 'event_broker' must hold only 'type' and 'broker'. "
                "Indent the real broker's lines, its 'type' included, under 'broker:'."
            )
        anonymizer = server_anonymizer()
        anonymizer.anonymize("I am Ilse Kamara")  # loads the models now, not in the first user's turn

        from rasa.core.brokers.broker import EventBroker

        broker = await EventBroker.create(type(broker_config).from_dict(inner), event_loop)
        if broker is None:
            raise AnonymizerError(
                "Rasa cannot load 'event_broker.broker.type' of endpoints.yml. Check its spelling."
            )
        return cls(broker, anonymizer)

    def publish(self, event: Event) -> None:
        sender_id = str(event.get("sender_id"))
        turn = self._held.setdefault(sender_id, _HeldTurn())
        turn.events.append(event)
        if event.get("event") == "action" and event.get("name") == "action_listen":
            self._release(sender_id)
        elif turn.timer is None:
            with suppress(RuntimeError):  # with no event loop, the turn waits for its end or for close()
                turn.timer = asyncio.get_running_loop().call_later(
                    self._hold_seconds, self._release, sender_id
                )

    def is_ready(self) -> bool:
        return self._broker.is_ready()

    async def close(self) -> None:
        for sender_id in list(self._held):
            self._release(sender_id)
        await self._broker.close()

    def _release(self, sender_id: str) -> None:
        turn = self._held.pop(sender_id)
        if turn.timer:
            turn.timer.cancel()
        for event in self._anonymized(sender_id, turn.events):
            try:
                self._broker.publish(event)
            except Exception as error:
                logger.error("The wrapped broker failed, and an event is lost: %s", describe(error))

    def _anonymized(self, sender_id: str, events: list[Event]) -> list[Event]:
        key = self._anonymizer.key
        try:
            return rewrite_events(events, self._anonymizer.conversation(sender_id).rewrite, key)
        except Exception as error:
            # The whole turn goes: the event at fault may have held the evidence that the others need.
            logger.error("Dropped the content of %d events: %s", len(events), describe(error))
        return [
            {
                "sender_id": pseudonym(key, sender_id),
                "event": event.get("event"),
                "timestamp": event.get("timestamp"),
                "content_dropped": True,
            }
            for event in events
        ]
