"""Writes a surrogate as the real name was written."""

from anyascii import anyascii

from anonymizer.models.name_features import script_of
from anonymizer.replace.names.kana import TO_HIRAGANA, TO_KATAKANA
from anonymizer.text import fold, match_case

_KANA = {"Hiragana": TO_HIRAGANA, "Katakana": TO_KATAKANA}


def spelt_like(name: str, word: str) -> str:
    """`name` in the case of `word`, and without accents if that has none."""
    if word.isascii() and not name.isascii():
        plain = anyascii(name)
        name = (plain if script_of(name) == "Latin" else fold(name).title()) or name
    elif script_of(word) in _KANA:
        name = name.translate(_KANA[script_of(word)])
    elif "’" in word:
        name = name.replace("'", "’")
    if "-" in word and word.istitle():
        name = name.title()
    return match_case(name.replace("İ", "I") if word.islower() else name, word)
