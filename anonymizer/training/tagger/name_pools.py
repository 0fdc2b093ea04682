"""Names to swap into training sentences: local ones, and ones from every country alike."""

import random
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from anonymizer.models.lexicon import Lexicon
from anonymizer.models.name_features import script_of
from anonymizer.records import PERSON
from anonymizer.training.name_data import Lottery, weights
from anonymizer.training.name_data.chinese import traditional
from anonymizer.training.tagger.examples import Example

_COUNTRIES = {
    "en": "US GB IN AU IE CA",
    "es": "ES MX AR CO",
    "fr": "FR BE SN",
    "de": "DE AT CH",
    "pt": "BR PT",
    "ar": "EG SA JO MA IQ SY LB",
    "hi": "IN NP",
    "zh": "CN TW",
    "ja": "JP",
    "ko": "KR",
    "vi": "VN",
    "sw": "TZ KE UG",
    "uk": "UA",
    "fa": "IR",
    "he": "IL",
    "el": "GR",
    "bn": "BD IN",
    "tl": "PH",
    "sv": "SE",
    "yo": "NG",
    "ha": "NG NE",
    **{code: code.upper() for code in ("ru", "tr", "id", "it", "nl", "pl", "th")},
}
_SCRIPTS = {
    **dict.fromkeys(("ru", "uk"), "Cyrillic"),
    **dict.fromkeys(("ar", "fa"), "Arabic"),
    **dict.fromkeys(("zh", "ja"), "Han"),
    "hi": "Devanagari",
    "ko": "Hangul",
    "he": "Hebrew",
    "el": "Greek",
    "th": "Thai",
    "bn": "Bengali",
}
_PARTICLES = (
    "de",
    "van",
    "van der",
    "von",
    "da",
    "dos",
    "de la",
    "del",
    "al",
    "el",
    "bin",
    "binti",
    "di",
    "ben",
)
_TURKISH_ENDINGS = (
    "e",
    "a",
    "ye",
    "ya",
    "in",
    "ın",
    "nin",
    "nın",
    "den",
    "dan",
    "ten",
    "le",
    "la",
    "i",
    "yi",
)
_POOL = 400_000


class NamePools:
    def __init__(self, names: pd.DataFrame, lexicon: Lexicon, seen: Iterable[Example], seed: int) -> None:
        """`names` has the columns of `name_data`; `seen` adds the names of the corpora."""
        self.lexicon = lexicon
        noise = np.random.default_rng(seed)
        names = names.assign(weight=weights(names, 0.45))
        stats = list(map(lexicon.stats, names.name.tolist()))
        everyday = np.array([each.everyday and each.english > 3.6 for each in stats])
        commonness = np.array([each.commonness for each in stats])
        frequent = np.array([max(each.english, each.foreign - 0.5) > 5 for each in stats])
        # Lists hold a few "The" and "And", which would teach that any word may be a name.
        names = names[~frequent | (commonness > 0.55) | (names.script == "Han")]
        self._pools: dict[tuple[str, str], list[str]] = {}

        def add(group: str, rows: pd.DataFrame, size: int) -> None:
            for part, of_part in rows.groupby("part"):
                tempered = of_part.weight / of_part.groupby("country").weight.transform("sum") ** 0.45
                drawn = Lottery(tempered).draw(noise, min(size, 20 * len(of_part)))
                self._pools[group, str(part)] = of_part.name[drawn].tolist()

        for script, rows in names.groupby("script"):
            add(str(script), rows, _POOL)
            for language in (each for each in _COUNTRIES if self.script_of(each) == script):
                add(language, rows[rows.country.isin(_COUNTRIES[language].split())], _POOL // 2)
        wordlike = pd.Series(everyday & (commonness > 0.4))[names.index]
        add("wordlike", names[wordlike & names.country.isin(("US", "GB", "NG", "ZW"))], _POOL // 10)
        found: dict[str, set[str]] = defaultdict(set)
        for example in seen:
            found[example.language] |= {run.text for run in example.runs if run.kind == PERSON}
        self._seen = {language: sorted(texts) for language, texts in found.items() if texts}

    def script_of(self, language: str) -> str:
        return _SCRIPTS.get(language, "Latin")

    def draw(self, language: str, part: str, rng: random.Random) -> str:
        if part == "name":
            part = rng.choice(("given", "given", "full", "full", "family"))
        base, seen = language.removesuffix("-Latn"), self._seen.get(language)
        script = self.script_of(language)
        if base not in _COUNTRIES and seen:
            script = script_of(rng.choice(seen))
        if seen and ((script != "Latin" and rng.random() < 0.2) or (script, "given") not in self._pools):
            return rng.choice(seen)
        if script != "Latin" and rng.random() < 0.05:
            script = "Latin"
        elif language == "ja" and rng.random() < 0.3:
            script = rng.choice(("Katakana", "Katakana", "Hiragana"))
        elif language == "en" and rng.random() < 0.015:
            script = rng.choice(sorted(set(_SCRIPTS.values())))
        local = script == self.script_of(base) and rng.random() < (0.95 if script == "Han" else 0.45)
        groups = (base, script) if local else (script,)
        if language == "en" and rng.random() < 0.07:
            groups = ("wordlike", script)
        name = self._full(groups, script, rng) if part == "full" else self._one(groups, part, rng)
        return _inflect(name, language, rng) if script == self.script_of(language) else name

    def _one(self, groups: tuple[str, ...], part: str, rng: random.Random) -> str:
        pools = (self._pools.get((group, each)) for group in (*groups, "Latin") for each in (part, "given"))
        pool = next(filter(None, pools))
        if groups[0] == "zh" and part == "given" and rng.random() < 0.6:
            # Chinese given names are free pairs of characters, far more than any list holds.
            return rng.choice(rng.choice(pool)) + rng.choice(pool)[-1]
        return rng.choice(pool)

    def _full(self, groups: tuple[str, ...], script: str, rng: random.Random) -> str:
        given, family = self._one(groups, "given", rng), self._one(groups, "family", rng)
        if script in ("Han", "Hangul", "Hiragana"):
            return family + (" " if rng.random() < 0.08 else "") + given
        if script == "Katakana":
            return given + rng.choice(("・", "・", "")) + family
        if script == "Latin" and rng.random() < 0.3 and ("Latin", "full") in self._pools:
            return self._one(("Latin",), "full", rng)
        if rng.random() < 0.8:
            return f"{given} {family}"
        second, initial = (
            self._one(groups, rng.choice(("given", "family")), rng),
            rng.choice(given + family).upper(),
        )
        forms = [f"{given} {second} {family}", f"{family} {given}", f"{given} {second} {family}"]
        if script == "Latin":
            forms += (
                f"{given} {initial}{rng.choice(('.', ''))} {family}",
                f"{given} {initial}",
                f"{given[0]}. {family}",
                f"{given} {family}-{second}",
                f"{given}-{second} {family}",
                f"{given} {rng.choice(_PARTICLES)} {family}",
                given + family.lower(),
            )
        return rng.choice(forms)


def _inflect(name: str, language: str, rng: random.Random) -> str:
    """Name lists hold the nominative only, and chat does not."""
    chance = rng.random()
    if language in ("ru", "uk") and chance < 0.55:
        case = rng.randrange(4)
        return " ".join(_declined(word, case) for word in name.split())
    if language == "zh" and chance < 0.6:
        return traditional(name)
    if language == "tr" and chance < 0.35:
        return name + rng.choice(_TURKISH_ENDINGS)
    if language == "ar" and chance < 0.12:
        return rng.choice("لللوب") + name
    if language in ("de", "en", "sv") and chance < 0.03:
        return name + "s"
    return name


def _declined(word: str, case: int) -> str:
    endings = {"а": ("ы", "е", "у", "ой"), "я": ("и", "е", "ю", "ей"), "й": ("я", "ю", "е", "ем")}
    if word[-1] in endings:
        return word[:-1] + endings[word[-1]][case]
    return word if word[-1] in "еиоуыэюь" else word + ("а", "у", "а", "ом")[case]
