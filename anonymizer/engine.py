"""The anonymizer: detect, link mentions to people, choose stand-ins, splice."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, overload
from weakref import WeakValueDictionary

from anonymizer.conversation import Conversation
from anonymizer.cycles import rare_collections
from anonymizer.detect.base_forms import base_form
from anonymizer.detect.scanner import Scan, Scanner
from anonymizer.inputs import Known, as_messages, checked, known_messages
from anonymizer.keys import Key
from anonymizer.models.origin import OriginModel
from anonymizer.models.words import with_words_swapped
from anonymizer.records import PERSON, Message, Result, Transcript
from anonymizer.replace.names import NameSource
from anonymizer.settings import Settings

LIVE_CONVERSATIONS = 10_000
_Step = tuple[Conversation, Sequence[Message], list[Scan]]


class Anonymizer:
    """Swaps personal data for stand-ins that follow from `key`. Models load on first use.

    The key is the one given, else $CHAT_ANONYMIZER_KEY, else a random one for this object.
    """

    def __init__(
        self, key: str | Key | None = None, settings: Settings | Mapping | str | Path | None = None
    ) -> None:
        self.key = Key.resolve(key)
        is_path = isinstance(settings, str | Path)
        self.settings = Settings.load(str(settings)) if is_path else Settings.from_dict(settings or {})  # type: ignore[arg-type]
        self.lock = threading.RLock()
        self.name_source = NameSource(self.key, self.settings)
        self._recent: OrderedDict[str, Conversation] = OrderedDict()
        self._alive: WeakValueDictionary[str, Conversation] = WeakValueDictionary()

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.settings)

    @property
    def origin_model(self) -> OriginModel:
        return self.name_source.origin_model

    def anonymize(self, text: str, conversation_id: str | None = None, known: Known | None = None) -> Result:
        """Rewrite one message."""
        return self.anonymize_conversation([Message(text)], conversation_id, known)[0]

    def anonymize_conversation(
        self,
        messages: Iterable[Mapping | Message],
        conversation_id: str | None = None,
        known: Known | None = None,
    ) -> list[Result]:
        """Rewrite a finished conversation: what any turn reveals protects every turn."""
        turns = as_messages(messages)
        transcript = Transcript(turns + known_messages(known, self.settings), conversation_id)
        return self.anonymize_many([transcript])[0][: len(turns)]

    @rare_collections()
    def anonymize_many(self, transcripts: Iterable[Transcript]) -> list[list[Result]]:
        """Rewrite many finished conversations, far faster than one by one."""
        return self.advance(
            [
                (
                    Conversation(self, [m.text for m in each.messages] if each.id is None else str(each.id)),
                    each.messages,
                )
                for each in transcripts
            ]
        )

    def conversation(self, conversation_id: str, known: Known | None = None) -> Conversation:
        """The live conversation with this id. The 10,000 last used are kept, and any that you hold."""
        name = str(conversation_id)
        with self.lock:
            chat = self._recent[name] = self._alive.setdefault(name, Conversation(self, name))
            self._recent.move_to_end(name)
            if len(self._recent) > LIVE_CONVERSATIONS:
                self._recent.popitem(last=False)
        if known:
            chat.know(known)
        return chat

    @rare_collections()
    def advance(
        self, steps: Sequence[tuple[Conversation, Sequence[Message]]], hindsight: bool = False
    ) -> list[list[Result]]:
        """`chat.rewrite(messages)` for each step, with the models run once for all.

        With `hindsight`, stand-ins are chosen in the same order, but later steps protect earlier ones.
        """
        messages = checked([message for _, step in steps for message in step])
        with self.lock:
            questions = [question for chat, step in steps for question in chat.questions(step)]
            scans = self.scanner.scan(messages, questions)
            names = [s.view.text[f.start : f.end] for s in scans for f in s.findings if f.label == PERSON]
            if len(names) > 1 and self.settings.mode_of(PERSON) != "mask":
                base_of = partial(base_form, lexicon=self.scanner.tagger.lexicon)
                written = list(dict.fromkeys(names))
                self.name_source.prepare([*(with_words_swapped(name, base_of) for name in written), *written])
            remaining, results = iter(scans), list[list[Result]]()
            by_step = [(chat, step, list(islice(remaining, len(step)))) for chat, step in steps]
            for together in _rounds(by_step):
                for chat, _, own in together:
                    chat.take_in(own)
                self.name_source.stock([order for chat, _, _ in together for order in chat.meet()])
                results += (chat.results(step, own) for chat, step, own in together)
            return [chat.results(step, own) for chat, step, own in by_step] if hindsight else results

    @overload
    def predict_origin(self, name: str, top: int | None = None) -> dict[str, float]: ...
    @overload
    def predict_origin(self, name: Iterable[str], top: int | None = None) -> Any: ...
    def predict_origin(self, name: str | Iterable[str], top: int | None = None) -> Any:
        """{ISO country code: probability}, highest first; for many names, a list of them."""
        if isinstance(name, str):
            return self.origin_model.predict([name], top)[0]
        return self.origin_model.predict(list(name), top)

    def generate_names(
        self,
        country: str,
        part: str = "given",
        gender: str | None = None,
        count: int = 1,
        *,
        script: str | None = None,
        temperature: float = 1.0,
        seed: int | None = None,
    ) -> list[str]:
        """Sample names from the generator; a seed makes them repeatable."""
        return self.name_source.generator.generate(country, part, gender, count, script, temperature, seed)

    def __reduce__(self) -> tuple:
        return type(self), (self.key, self.settings)

    def __repr__(self) -> str:
        return f"Anonymizer(settings={self.settings!r})"


def _rounds(steps: Iterable[_Step]) -> Iterator[list[_Step]]:
    """Runs of steps in which no conversation comes twice, and which can therefore advance side by side."""
    together: dict[Conversation, _Step] = {}
    for step in steps:
        if step[0] in together:
            yield list(together.values())
            together = {}
        together[step[0]] = step
    yield list(together.values())
