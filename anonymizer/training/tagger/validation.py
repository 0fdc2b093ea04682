"""A validation set that shares no name with training."""

import random

from anonymizer.records import PERSON
from anonymizer.training.tagger.augment import Augmenter
from anonymizer.training.tagger.examples import Example, Run, Templates
from anonymizer.training.tagger.feed import Row, as_row

_SHARE, _MOST = 0.1, 250
_FROM_TEMPLATES = 600


def split(examples: list[Example], rng: random.Random) -> tuple[list[Example], list[Example]]:
    """Examples to train on, and a few to hold out."""
    rng.shuffle(examples)
    count = min(int(len(examples) * _SHARE), _MOST)
    return examples[count:], examples[:count]


def held_out_rows(
    held_out: list[Example], seen: list[Example], templates: Templates, augment: Augmenter, rng: random.Random
) -> list[Row]:
    """`augment` swaps in names kept out of training, wherever a held-out name is also in `seen`."""
    trained = {word for example in seen for word in _name_words(example.runs)}
    examples = [
        example._replace(
            runs=[run._replace(part="name") if trained & _name_words([run]) else run for run in example.runs]
        )
        for example in held_out
    ]
    examples += (templates.draw(rng) for _ in range(_FROM_TEMPLATES))
    return [as_row(*augment(example, 0, rng)) for example in examples]


def _name_words(runs: list[Run]) -> set[str]:
    return {word for run in runs if run.kind == PERSON for word in run.text.lower().split()}
