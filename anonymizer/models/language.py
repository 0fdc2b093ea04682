"""A word-level language model written by `chat-anonymizer train language`."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import regex

from anonymizer.errors import AnonymizerError
from anonymizer.models.folder import ModelFolder
from anonymizer.models.words import UNSPACED

#: The first three words of every vocabulary: any other word, a line's end, a conversation's end.
UNKNOWN, LINE_END, DOCUMENT_END = SPECIAL = ("<unk>", "<eos>", "<end>")
VOCABULARY = "vocabulary.json"
#: A placeholder is one word, as anyone who trained on it would make it.
WORD = regex.compile(rf"(?V1)\[[A-Z_]+_\d+\]|[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|\X(?<!\s)")


def chat_words(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]


def as_text(words: Iterable[str]) -> str:
    return (
        " ".join(words).replace(f" {LINE_END}", LINE_END).replace(f"{LINE_END} ", "\n").removesuffix(LINE_END)
    )


def draw(logits: np.ndarray, temperature: float, random: np.random.Generator) -> int:
    """The number of a next word, never the unknown one. Temperature 0 takes the likeliest."""
    known = logits[1:].astype(np.float64)
    return 1 + int(np.argmax(known + temperature * random.gumbel(size=len(known))))


class LanguageModel:
    def __init__(self, path: str | Path) -> None:
        folder = ModelFolder("language", path)
        self.manifest = folder.manifest
        self.words = read_vocabulary(folder.path)
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._session = folder.session("language")

    def complete(
        self, prompt: str = "", words: int = 40, temperature: float = 1.0, seed: int | None = None
    ) -> str:
        """What follows `prompt`: at most `words` words, or up to the end of the conversation."""
        if words < 1 or not 0 <= temperature < np.inf or (seed is not None and seed < 0):
            raise AnonymizerError("'words' must be at least 1, and 'temperature' and 'seed' 0 or more.")
        split = str.split if self.manifest["pretokenized"] else chat_words
        read = [word for line in prompt.split("\n") for word in (LINE_END, *split(line))][1:]
        state = np.zeros(self.manifest["state"], np.float32)
        numbers = [self._numbers.get(word, 0) for word in (DOCUMENT_END, *read)]
        random, written = np.random.default_rng(seed), list[str]()
        while len(written) < words:
            logits, state = self.next_logits(numbers, state)
            numbers = [draw(logits, temperature, random)]
            if self.words[numbers[0]] == DOCUMENT_END:
                break
            written.append(self.words[numbers[0]])
        return as_text(written)

    def next_logits(self, numbers: list[int], state: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Read words on from `state`; return the scores of the next word, and the new state."""
        logits, state = self._session.run(
            None, {"words": np.array(numbers, np.int64)[:, None], "state": state}
        )
        return logits[0], state


def read_vocabulary(folder: Path) -> list[str]:
    try:
        return json.loads((folder / VOCABULARY).read_bytes())
    except (OSError, ValueError):
        raise AnonymizerError(
            f"{folder / VOCABULARY} is missing or damaged. Copy the whole model folder."
        ) from None
