"""Training examples: labelled messages and templates, as runs of text with a kind each."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from anonymizer.evaluation.labelled import Labelled, conversations
from anonymizer.evaluation.leaks import UNSCORED
from anonymizer.models.words import token_spans
from anonymizer.records import PERSON
from anonymizer.text import Unmasked

PLAIN, DOUBTFUL, MAYBE_PERSON, RELATION = "", "?", "MAYBE_PERSON", "RELATION"
_SLOT = re.compile(r"\{(name|given|family|full|city|brand)\}")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_MOST_REPEATS = 12
_THING_SLOTS = {"city": "LOCATION", "brand": "ORG"}


class Run(NamedTuple):
    text: str
    #: PLAIN, DOUBTFUL and MAYBE_PERSON (not trained on), PERSON or another label.
    kind: str
    #: For a PERSON to be filled in: given, family, full, or name for any of them.
    part: str = ""


class Example(NamedTuple):
    runs: list[Run]
    language: str
    question: str = ""

    @property
    def has_name(self) -> bool:
        return any(run.kind == PERSON for run in self.runs)


def from_labelled(
    messages: list[Labelled], doubtful: Callable[[str], bool] | None = None
) -> Iterator[Example]:
    """`doubtful` picks the words to leave out of training where not every name is labelled."""
    for conversation in conversations(messages):
        question = ""
        for message in conversation:
            runs, position = list[Run](), 0
            for start, end, label, _ in message.spans:
                if start >= position:
                    runs += _unlabelled(message.text[position:start], doubtful)
                    kind = DOUBTFUL if label in UNSCORED and label not in ("ADDRESS", MAYBE_PERSON) else label
                    runs.append(Run(Unmasked(message.text[start:end]).text, kind))
                    position = end
            runs += _unlabelled(message.text[position:], doubtful)
            yield Example(runs, message.language, question)
            question = message.text


def with_named_repeated(examples: list[Example], share: float) -> list[Example]:
    """Names are so rare in chat that a fair sample spends most of the training on text without one."""
    named = [example for example in examples if example.has_name]
    wanted = (len(examples) - len(named)) * share / (1 - share)
    return examples + named * (min(int(wanted / max(len(named), 1)), _MOST_REPEATS) - 1)


def _unlabelled(text: str, doubtful: Callable[[str], bool] | None) -> Iterator[Run]:
    text, position = Unmasked(text).text, 0
    for start, end in token_spans(text) if doubtful else ():
        if doubtful and doubtful(text[start:end]):
            yield from (Run(text[position:start], PLAIN), Run(text[start:end], DOUBTFUL))
            position = end
    if position < len(text):
        yield Run(text[position:], PLAIN)


class Templates:
    """The model-labelled chat in templates/LANGUAGE.txt; its README gives the notation."""

    def __init__(self) -> None:
        self.lines: list[tuple[str, str]] = []
        self._by_language: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.things: dict[tuple[str, str], list[str]] = defaultdict(list)
        for file in sorted((Path(__file__).parent / "templates").glob("*.txt")):
            language = file.name.partition(".")[0]
            for line in file.read_text(encoding="utf-8").splitlines():
                if line.startswith(("@city:", "@brand:")):
                    slot, _, fillers = line[1:].partition(":")
                    self.things[language, _THING_SLOTS[slot]] += map(str.strip, re.split("[,，、،]", fillers))
                elif line.strip() and not line.startswith("#"):
                    self.lines.append((language, line.replace("\\n", "\n")))
                    self._by_language[language].append(self.lines[-1])

    def draw(self, rng: random.Random, language: str | None = None) -> Example:
        return self.filled(*rng.choice(self._by_language[language] if language else self.lines), rng)

    @staticmethod
    def filled(language: str, line: str, rng: random.Random) -> Example:
        question, _, answer = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), line).rpartition(
            ">>"
        )
        runs = []
        for index, piece in enumerate(_SLOT.split(answer.strip())):
            if index % 2 == 0:
                runs.append(Run(piece, PLAIN))
            else:
                runs.append(Run("", _THING_SLOTS[piece]) if piece in _THING_SLOTS else Run("", PERSON, piece))
        return Example(runs, language, question.strip())
