"""The ways to write Chinese. Word and name lists are in simplified characters; half of chat is not."""

import gzip
from functools import cache

import pandas as pd
from anyascii import anyascii

from anonymizer.models.name_features import without_accents

_HAN = range(0x4E00, 0xA000)


def for_taiwan(names: pd.DataFrame) -> pd.DataFrame:
    """New rows: the mainland's names in traditional characters."""
    rows = names[(names.country == "CN") & (names.name.str[0].map(ord).isin(_HAN))]
    return rows.assign(name=rows.name.map(traditional), country="TW")


def is_pinyin(name: str, part: str) -> bool:
    """A family name has one syllable, and a given name one or two."""
    text, syllables = without_accents(name.lower()), _syllables()
    halves = ((text[:at], text[at:].lstrip("'")) for at in range(len(text)))
    return text in syllables or (part == "given" and any(map(syllables.issuperset, halves)))


@cache
def _syllables() -> frozenset[str]:
    return frozenset(anyascii(each).lower() for each in map(chr, _HAN) if each.encode("gb2312", "ignore"))


def traditional(text: str) -> str:
    return text.translate(_table())


@cache
def _table() -> dict[int, str]:
    import msgpack
    from wordfreq.util import data_path

    # Read directly, since `wordfreq.chinese` needs a tokenizer that nothing here uses.
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        simplified = msgpack.load(file, strict_map_key=False)
    # Of several forms, take one that Taiwan's everyday encoding has.
    return {
        ord(simple): chr(full)
        for full, simple in sorted(simplified.items(), reverse=True)
        if chr(full).encode("big5", "ignore") and not simple.encode("big5", "ignore")
    }
