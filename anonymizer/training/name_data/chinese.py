"""Word and name lists are in Simplified Chinese; half of Chinese chat is not."""

import gzip
from functools import cache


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
