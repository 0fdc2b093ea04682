"""Text for the language model, from chat logs or from the WikiText layout."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from anonymizer.errors import AnonymizerError
from anonymizer.formats.opening import format_by_name
from anonymizer.formats.source import ReadOptions
from anonymizer.formats.transcripts import read_transcripts
from anonymizer.models.language import DOCUMENT_END, LINE_END, SPECIAL, chat_words
from anonymizer.records import Transcript

T = TypeVar("T")
#: A conversation or an article, as its words.
Document = list[str]
#: A longer conversation is cut into documents of this many turns, so that one group chat can be split.
LONGEST = 100
_FEWEST = 10
_PARTS = ("train", "valid", "test")
_ARTICLE_TITLE = re.compile(r" ?= [^=].* = ?$")


class Corpus(NamedTuple):
    train: list[Document]
    valid: list[Document]
    test: list[Document]
    pretokenized: bool = False


def read_corpus(data: Sequence[Path], held_out: float, options: ReadOptions) -> Corpus:
    if not data:
        raise AnonymizerError(
            "A language model needs text. Pass --data with a chat log or a WikiText folder."
        )
    layouts = [_split_files(path) for path in data]
    if not any(layouts):
        documents = [
            document
            for transcript in read_logs(data, options)
            for document in as_documents([chat_words(m.text) for m in transcript.messages if m.turn])
        ]
        return Corpus(*split(documents, held_out))
    if not all(layouts):
        raise AnonymizerError("The data mixes chat logs with train/valid/test folders. Pass one kind.")
    train, valid, test = ([each for files in layouts for each in _articles(files[part])] for part in _PARTS)
    return Corpus(train, valid, test, pretokenized=True)


def read_logs(paths: Sequence[Path], options: ReadOptions) -> list[Transcript]:
    """The conversations of each file, and of the logs under each folder."""
    files = []
    for path in paths:
        inside = (file for file in path.rglob("[!.]*") if file.is_file() and format_by_name(file.name))
        files += sorted(inside) if path.is_dir() else [path]
    return [transcript for file in files for transcript in read_transcripts(file, options)]


def as_documents(turns: Sequence[Sequence[str]]) -> list[Document]:
    return [
        [*(word for turn in turns[start : start + LONGEST] for word in (*turn, LINE_END)), DOCUMENT_END]
        for start in range(0, len(turns), LONGEST)
    ]


def split(documents: Sequence[T], held_out: float) -> tuple[list[T], list[T], list[T]]:
    """Training, validation and test documents. The split depends on their number alone."""
    if len(documents) < _FEWEST:
        raise AnonymizerError(
            f"Too few conversations to hold some out: {len(documents)} (a long one counts once for every "
            f"{LONGEST} turns). Give at least {_FEWEST}."
        )
    shuffled = random.Random(0).sample(documents, len(documents))
    count = max(1, int(len(documents) * held_out))
    return shuffled[2 * count :], shuffled[:count], shuffled[count : 2 * count]


def vocabulary(
    documents: Iterable[Document], most: int, min_documents: int, known: Sequence[str] = SPECIAL
) -> list[str]:
    """`known`, then the words that most documents use, up to `most` in all."""
    spread = Counter(word for document in documents for word in dict.fromkeys(document))
    for word in known:
        del spread[word]
    common = spread.most_common(max(0, most - len(known)))
    words = [*known, *(word for word, count in common if count >= min_documents)]
    if len(words) == len(SPECIAL):
        raise AnonymizerError(
            f"No word occurs in {min_documents} conversations. Add text, or lower 'min_documents'."
        )
    return words


def _split_files(folder: Path) -> dict[str, Path]:
    """The files named like train.txt or wiki.train.tokens; empty if this is no such folder."""
    if not folder.is_dir():
        return {}
    found = {
        part: [
            f for f in sorted(folder.iterdir()) if re.fullmatch(rf"(\w+\.)?{part}\.(txt|tokens|raw)", f.name)
        ]
        for part in _PARTS
    }
    if not any(found.values()):
        return {}
    for part, files in found.items():
        if len(files) != 1:
            raise AnonymizerError(
                f"{folder} needs one {part}.txt or wiki.{part}.tokens, and has {len(files)}."
            )
    return {part: files[0] for part, files in found.items()}


def _articles(path: Path) -> list[Document]:
    """Words are split on spaces. Without " = Title = " lines, every `LONGEST` lines are a document."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise AnonymizerError(f"{path}, line {number}: not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise AnonymizerError(f"{path}: {error.strerror}. Check the file.") from None
    if "\0" in text or not text.strip():
        raise AnonymizerError(f"{path}: empty, or not UTF-8 text. Save some text in it as UTF-8.")
    articles: list[list[list[str]]] = [[]]
    for line in text.split("\n"):
        if _ARTICLE_TITLE.match(line):
            articles.append([])
        if words := line.split():
            articles[-1].append(words)
    return [document for lines in articles for document in as_documents(lines)]
