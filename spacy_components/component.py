"""The pipeline component: Docs in, the engine's results onto them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans, minibatch, raise_error

from spacy_components.annotations import annotate, read_message, register_extensions

if TYPE_CHECKING:
    from anonymizer.engine import Anonymizer
    from anonymizer.records import Result
    from spacy_components.engine_source import EngineSource

FORMAT_VERSION = 1
STATE_FILE = "anonymizer.json"
ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]


class AnonymizerComponent:
    """See docs/spacy.md."""

    def __init__(
        self,
        name: str,
        source: "EngineSource",
        *,
        spans_key: str,
        set_ents: bool,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        register_extensions()
        self.name = name
        self.source = source
        self.spans_key = spans_key
        self.set_ents = set_ents
        self.scorer = scorer
        self.error_handler: ErrorHandler = raise_error

    def __setstate__(self, state: dict[str, Any]) -> None:
        register_extensions()
        vars(self).update(state)

    @property
    def anonymizer(self) -> "Anonymizer":
        """The engine, for calls such as `conversation(id).restore(reply)`."""
        return self.source.engine

    def __call__(self, doc: Doc) -> Doc:
        self._process([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, size=batch_size):
            try:
                self._process(batch)
            except Exception:
                yield from self._one_by_one(batch)
            else:
                yield from batch

    def _one_by_one(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        """So that one bad Doc costs only itself."""
        for doc in docs:
            try:
                self._process([doc])
            except Exception as error:
                self.error_handler(self.name, self, [doc], error)
            else:
                yield doc

    def _process(self, docs: Sequence[Doc]) -> None:
        from anonymizer.errors import AnonymizerError
        from anonymizer.faults import describe

        try:
            results = self._results(docs)
        except Exception as error:
            raise AnonymizerError(describe(error)) from None
        for doc, result in zip(docs, results, strict=True):
            annotate(doc, result, self.spans_key)
            if self.set_ents:
                doc.ents = filter_spans([*doc.spans[self.spans_key], *doc.ents])

    def _results(self, docs: Sequence[Doc]) -> list["Result"]:
        """A Doc with a conversation id is that conversation's next turn; any other stands alone."""
        from anonymizer.records import Transcript

        engine = self.anonymizer
        turns = [(doc._.conversation_id, [read_message(doc)]) for doc in docs]
        alone = iter(engine.anonymize_many([Transcript(turn) for chat, turn in turns if chat is None]))
        live = iter(
            engine.advance(
                [(engine.conversation(str(chat)), turn) for chat, turn in turns if chat is not None]
            )
        )
        return [next(alone if chat is None else live)[0] for chat, _ in turns]

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> ErrorHandler:
        return self.error_handler

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, **{**kwargs, "spans_key": self.spans_key}) if self.scorer else {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        state: dict[str, Any] = {"version": FORMAT_VERSION}
        if "settings" not in exclude:
            state["settings"] = self.source.saved()
        return json.dumps(state, indent=2).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "AnonymizerComponent":
        from anonymizer.errors import AnonymizerError

        try:
            state = json.loads(data)
            version = state["version"]
        except (ValueError, KeyError, TypeError):
            raise AnonymizerError(f"The saved '{self.name}' is damaged. Save the pipeline again.") from None
        if version != FORMAT_VERSION:
            raise AnonymizerError(
                f"The saved '{self.name}' has version {version}, and this release reads version "
                f"{FORMAT_VERSION}. Upgrade chat-anonymizer."
            )
        if "settings" in state and "settings" not in exclude:
            self.source = type(self.source)(**state["settings"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, STATE_FILE).write_bytes(self.to_bytes(exclude=exclude))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "AnonymizerComponent":
        return self.from_bytes(Path(path, STATE_FILE).read_bytes(), exclude=exclude)
