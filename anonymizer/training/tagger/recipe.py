"""The settings of a tagger's training."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from anonymizer.errors import AnonymizerError
from anonymizer.training.loop import Schedule
from anonymizer.training.recurrent import RecurrentShape


@dataclass(frozen=True)
class Corpus:
    #: Multiplies the file's share, which is otherwise the square root of its size.
    weight: float = 1.0
    #: The share of its names that are swapped for others.
    swap: float = 0.5
    #: Not every name is labelled, so words that might be names are not trained on.
    partial: bool = False


@dataclass(frozen=True)
class Recipe:
    recurrent: RecurrentShape = field(default_factory=lambda: RecurrentShape(layers=2, bidirectional=True))
    schedule: Schedule = field(default_factory=lambda: Schedule(rounds=5, steps=100, learning_rate=0.001))
    word_hidden: int = 256
    word_width: int = 96
    batch_tokens: int = 2048
    #: The share of training messages that come from the built-in templates.
    templates: float = 0.5
    #: Messages that hold a name are repeated until they make up about this share of their file.
    named: float = 0.45
    #: Settings by file name pattern; the first match applies.
    corpora: Mapping[str, Corpus] = field(default_factory=dict)
    #: A Hugging Face model whose subword vectors to use. If set, the lexicon is built anew from the
    #: names in the data; if not, both are the shipped model's.
    pretrained: str | None = None
    #: Train a new member from scratch, and add it to the base model's. Members err on different words.
    join: bool = False
    #: Leave the base model as it is, and train a reader of this width that spares it the plain cases.
    scout: int = 0
    #: The folder of a larger tagger, whose scores are learnt beside the labels. Its tables are taken over.
    teacher: str | None = None
    #: Processes that prepare batches, to keep a GPU busy.
    workers: int = 0
    threshold: float = 0.17
    #: Text whose words all score below this, each judged with its nearest neighbours, is not read further.
    gate: float = 0.01

    def __post_init__(self) -> None:
        if min(self.word_hidden, self.word_width) < 1 or self.batch_tokens < 128:
            raise AnonymizerError("'word_hidden' and 'word_width' must be at least 1, 'batch_tokens' 128.")
        if self.scout < 0 or (self.scout and self.join):
            raise AnonymizerError("'scout' must be 0 or more, and needs a run of its own, after 'join'.")
        if self.workers < 0 or (self.workers and sys.platform == "win32"):
            raise AnonymizerError("'workers' must be 0 or more, and 0 on Windows.")
        if not (all(0 <= x < 1 for x in (self.templates, self.named, self.gate)) and 0 < self.threshold < 1):
            raise AnonymizerError("'templates', 'named', 'threshold' and 'gate' must lie between 0 and 1.")
