"""Japanese writes foreign names in katakana, and on forms its own too. The models know those in hiragana."""

import re

from anonymizer.models.lexicon import shipped_lexicon

_KATAKANA, _HIRAGANA = range(ord("ァ"), ord("ヶ") + 1), range(ord("ぁ"), ord("ゖ") + 1)
TO_HIRAGANA = dict(zip(_KATAKANA, _HIRAGANA, strict=True))
TO_KATAKANA = dict(zip(_HIRAGANA, _KATAKANA, strict=True))
_WORD = re.compile("[ァ-ヶー]{2,}")
_LONGEST = 12


def with_native_names(text: str) -> str:
    """ハセガワ gives はせがわ, and スミス stays."""
    return text if text.isascii() else _WORD.sub(lambda word: _as_native(word[0]), text)


def _as_native(katakana: str) -> str:
    word, stats = katakana.translate(TO_HIRAGANA), shipped_lexicon().stats
    cuts = range(2, len(word) - 1) if 4 < len(word) <= _LONGEST else ()
    is_full_name = any(stats(word[:at]).family and stats(word[at:]).given for at in cuts)
    return word if is_full_name or stats(word).commonness else katakana
