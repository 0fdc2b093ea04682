"""Turns the table of names into what the generator learns from."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd
import regex

from anonymizer.errors import AnonymizerError
from anonymizer.models.alphabets import CAPACITY, MOST_SCRIPTS, rarity_of
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.name_features import script_of
from anonymizer.training.name_data import weights
from anonymizer.training.name_data.chinese import is_pinyin
from anonymizer.training.name_data.parts import given_genders, with_parts

_WORD = regex.compile(r"(?!\p{Lu}+$|.*[\u064b-\u0652])\p{L}[\p{L}\p{M}]*(?:['-][\p{L}\p{M}]+)?")
_FEMININE = r".*(?:ov[aá]|eva|[sc]k[aá]|skaya|[оеё]ва|ина|[сц]ь?кая?|ienė|[ty]ė|dóttir|poulou|idou|ου)"
_FEWEST_IN_SCRIPT = 30


def name_parts(names: pd.DataFrame) -> pd.DataFrame:
    """One weighted row for each given or family name of a country, with its gender and rarity."""
    names = with_parts(names)
    open_part = names[names.part == ""]
    names = pd.concat(
        [
            names[names.part.isin(["given", "family"])],
            open_part.assign(part="given"),
            open_part.assign(part="family"),
        ],
        ignore_index=True,
    )
    if (names.name.str.islower() | names.name.str.isupper()).mean() > 0.5:
        names["name"] = names.name.str.title()
    names = names[
        [bool(_WORD.fullmatch(name)) and name[0] == name[0].title() for name in names.name.tolist()]
    ]
    names = names.drop(_odd_for_china(names))
    names = names[names.groupby("script").name.transform("size") >= _FEWEST_IN_SCRIPT]
    if names.empty:
        raise AnonymizerError(
            f"Too few names of one or two words. Give at least {_FEWEST_IN_SCRIPT} in a script."
        )
    names = names.assign(weight=weights(names, 0.6), gender=_genders(names))
    kind = ["country", "script", "part", "gender"]
    names = names.groupby([*kind, "name"], as_index=False).weight.sum()
    # Large countries get more of the training than small ones, but do not drown them.
    kinds = names.groupby(kind).weight
    names["weight"] *= kinds.transform("sum") ** -0.6 * kinds.transform("size") ** 0.3
    distinct = names.name.unique().tolist()
    rarities = map(rarity_of, map(shipped_lexicon().stats, distinct))
    return names.assign(rarity=names.name.map(dict(zip(distinct, rarities, strict=True))))


def _odd_for_china(names: pd.DataFrame) -> list[int]:
    """The lists count Wong and Tsai as Chinese, but beside a name in pinyin they stand out."""
    rows = names[(names.country == "CN") & (names.script == "Latin")]
    return [row for row, name, part in rows[["name", "part"]].itertuples() if not is_pinyin(name, part)]


def _genders(names: pd.DataFrame) -> pd.Series:
    given = names.part == "given"
    feminine = ~given & names.name.str.fullmatch(_FEMININE)
    custom = feminine.groupby([names.country, given]).transform("mean") > 0.03
    return given_genders(names).where(given, (feminine & custom).map({True: "f", False: ""}))


def grow_alphabets(names: pd.DataFrame, known: Mapping[str, str]) -> dict[str, str]:
    """`known`, followed by each script's new letters, commonest first."""
    letters = dict(known)
    for script, rows in names.groupby("script"):
        counts: Counter[str] = Counter()
        for name, weight in zip(rows.name.tolist(), rows.weight.tolist(), strict=True):
            for letter in name:
                counts[letter] += weight
        old = letters.get(script, "")
        new = [
            c for c, _ in counts.most_common() if c not in old and (not c.isalpha() or script_of(c) == script)
        ]
        letters[script] = (old + "".join(new))[:CAPACITY]
    return dict(list(letters.items())[:MOST_SCRIPTS])
