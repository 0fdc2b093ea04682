"""From files to what the tagger trains and validates on."""

import random
from collections.abc import Mapping
from fnmatch import fnmatch
from pathlib import Path

import pandas as pd

from anonymizer.evaluation.labelled import Labelled
from anonymizer.models.lexicon import Lexicon
from anonymizer.models.name_features import script_of
from anonymizer.models.word_features import Featurizer
from anonymizer.training import name_data
from anonymizer.training.name_data import public
from anonymizer.training.name_data.parts import with_parts
from anonymizer.training.tagger.augment import Augmenter
from anonymizer.training.tagger.examples import Example, Templates, from_labelled, with_named_repeated
from anonymizer.training.tagger.feed import Feed, Source
from anonymizer.training.tagger.name_pools import NamePools
from anonymizer.training.tagger.recipe import Corpus, Recipe
from anonymizer.training.tagger.validation import held_out_rows, split


def read_names(collection: Path | None) -> pd.DataFrame:
    names = with_parts(name_data.read_names([collection] if collection else []))
    if collection and (collection / "wikidata_script_pairs.tsv.gz").is_file():
        # Foreign names as Arabic, Hebrew, Russian and Japanese write them; their part is not known.
        foreign = public.read_file(collection, "wikidata_script_pairs")
        foreign = foreign.assign(part="family", script=foreign.name.map(script_of))
        names = pd.concat([names, foreign[names.columns]], ignore_index=True)
    return names[names.name != ""].reset_index(drop=True)


def feed_of(
    recipe: Recipe, corpora: Mapping[Path, list[Labelled]], names: pd.DataFrame, tables: Path
) -> Feed:
    """`tables` is a folder with the lexicon and the subwords."""
    lexicon, templates, rng = Lexicon(tables), Templates(), random.Random(recipe.schedule.seed)

    def might_be_name(word: str) -> bool:
        stats = lexicon.stats(word)
        return word.isalpha() and (
            stats.english < 4.6 if stats.given or stats.family else stats.english < 2.5
        )

    sources, held_out = [], list[Example]()
    for file, messages in corpora.items():
        corpus = next((c for pattern, c in recipe.corpora.items() if fnmatch(file.name, pattern)), Corpus())
        if corpus.weight > 0:
            examples, spare = split(
                list(from_labelled(messages, might_be_name if corpus.partial else None)), rng
            )
            weight = corpus.weight * len(examples) ** 0.5
            sources.append(Source(with_named_repeated(examples, recipe.named), weight, corpus.swap))
            held_out += spare
    seen = [example for source in sources for example in source.examples or ()]
    total = sum(source.weight for source in sources)
    sources.append(Source(None, total * recipe.templates / (1 - recipe.templates) if total else 1, 1))

    unseen = name_data.held_out(names.assign(weight=name_data.weights(names, 0.45)), 0.05)
    augment, augment_unseen = (
        Augmenter(
            NamePools(names[rows].reset_index(), lexicon, own, recipe.schedule.seed), templates.things, seen
        )
        for rows, own in ((~unseen, seen), (unseen, []))
    )
    validation = held_out_rows(held_out, seen, templates, augment_unseen, rng)
    return Feed(
        Featurizer(tables), augment, templates, sources, validation, recipe.batch_tokens, recipe.workers
    )
