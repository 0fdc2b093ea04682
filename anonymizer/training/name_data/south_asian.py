"""Names in the scripts of South Asia, of which the collection has few."""

import re
import unicodedata
from collections import defaultdict

import pandas as pd
import wordfreq
from anyascii import anyascii

from anonymizer.models.name_features import script_of
from anonymizer.training.name_data.parts import given_genders, with_parts

# For each of wordfreq's languages: its script, and the countries whose romanized names to look for in it.
_WORD_LISTS = {"hi": ("Devanagari", ["IN", "NP"]), "bn": ("Bengali", ["BD", "IN"])}
# Shorter names and commoner words mostly match by chance.
_ROMANIZED, _EVERYDAY_FREQUENCY = "[A-Za-z]{5,}", 6e-5
_SAME_SOUND = {"ee": "i", "oo": "u", "w": "v", "x": "ks", "z": "j", "f": "ph", "mb": "nb", "mp": "np"}
_BENGALI_SOUNDS = str.maketrans("vo", "ba")

# Unicode lays these scripts out as it does Devanagari.
_BLOCKS = {"Gurmukhi": 0xA00, "Gujarati": 0xA80, "Telugu": 0xC00, "Kannada": 0xC80, "Malayalam": 0xD00}
_DEVANAGARI = 0x900
# Hindi leaves out the vowel of a last consonant without saying so. The southern scripts mark that.
_SOUTHERN = [("़", ""), ("ँ", "ं"), ("ी$", "ि"), ("(?<!्)([क-ह])$", r"\1्")]
_NASALS = [("ं(?=[क-घ])", "ङ्"), ("ं(?=[च-झ])", "ञ्"), ("ं(?=[ट-ढ])", "ण्"), ("ं(?=[त-ध])", "न्")]
_CLOSED_LETTERS = [(f"{each}्$", chr(0x97A + at)) for at, each in enumerate("णनरलळ")] + [("र्(?!य)", "\u097c")]
_CUSTOMS = {
    "Gurmukhi": [("ृ", "्रि"), ("ष", "श"), (r"्(?![रहव])", ""), (r"(?<=[क-हिुू])ं", "\u0970")],
    "Gujarati": [("़", "")],
    "Telugu": _SOUTHERN,
    "Kannada": _SOUTHERN,
    "Malayalam": [*_SOUTHERN, *_NASALS, *_CLOSED_LETTERS, ("(?<=...)ा$", "")],
}


def more_spellings(names: pd.DataFrame) -> pd.DataFrame:
    """New rows: romanized names as wordfreq's lists spell them, and Devanagari ones in five more scripts."""
    names = with_parts(names[names.country.isin(["BD", "IN", "NP"])].assign(script=""))
    names = names.assign(gender=given_genders(names)).query("part != 'full'").drop(columns="script")
    tables = []
    for language, (script, countries) in _WORD_LISTS.items():
        rows = names[names.country.isin(countries) & names.name.str.fullmatch(_ROMANIZED)]
        spellings = native_spellings(rows.name.unique().tolist(), language, script)
        tables.append(rows.assign(name=rows.name.map(spellings)).dropna(subset="name"))
    known = pd.concat([names, *tables])
    rows = known[(known.country == "IN") & known.name.str.fullmatch("[\u0900-\u0963]+")]
    tables += (rows.assign(name=[transliterate(name, script) for name in rows.name]) for script in _BLOCKS)
    return pd.concat(tables).query("name != ''")


def native_spellings(names: list[str], language: str, script: str) -> dict[str, str]:
    """For each name that has one, the commonest word that sounds like it. Some are mere homophones."""
    words, frequencies = defaultdict(list), wordfreq.get_frequency_dict(language)
    for word in frequencies:
        if script_of(word) == script:
            sounds = _sounds(re.sub(r"(.)[्্](?=\1)", "", word).replace("ं", "n"), script)
            words[_outline(sounds)].append((word, sounds))
    spellings = {}
    for name in names:
        own = re.sub(r"([^aeiou])\1", r"\1", _sounds(name, script))
        # Romanizers add an a or an h freely, but leave out none that the word has.
        fitting = (w for w, sounds in words[_outline(own)] if re.fullmatch("[ah]*".join(sounds) + "h?", own))
        if (best := next(fitting, None)) and frequencies[best] < _EVERYDAY_FREQUENCY:
            spellings[name] = best
    return spellings


def _sounds(word: str, script: str) -> str:
    sounds = re.sub("[^a-z]", "", anyascii(word).lower())
    for written, sound in _SAME_SOUND.items():
        sounds = sounds.replace(written, sound)
    return sounds.translate(_BENGALI_SOUNDS) if script == "Bengali" else sounds


def _outline(sounds: str) -> str:
    return re.sub("(?<=.)a(?=.)|(?<=[^aeiou])h", "", sounds)


def transliterate(name: str, script: str) -> str:
    """From Devanagari. Empty if the script lacks one of the letters."""
    for pattern, replacement in _CUSTOMS[script]:
        name = re.sub(pattern, replacement, name)
    letters = [chr(ord(letter) - _DEVANAGARI + _BLOCKS[script]) for letter in name]
    return "".join(letters) if all(unicodedata.name(letter, "") for letter in letters) else ""
