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
    "zh": "CN TW",
    "sw": "TZ KE UG",
    "bn": "BD IN",
    "ha": "NG NE",
    "hr": "HR BA RS",
    **dict.fromkeys(("ar", "ar-Latn"), "EG SA JO MA IQ SY LB"),
    **dict.fromkeys(("hi", "hi-Latn"), "IN NP"),
    **dict.fromkeys(("mr", "ta", "te"), "IN"),
    **dict.fromkeys(("ig", "pcm", "yo"), "NG"),
    **dict.fromkeys(("af", "xh", "zu"), "ZA"),
    "am": "ET",
    "cs": "CZ",
    "da": "DK",
    "el": "GR",
    "fa": "IR",
    "he": "IL",
    "ja": "JP",
    "ko": "KR",
    "lg": "UG",
    "ms": "MY",
    "nb": "NO",
    "sl": "SI",
    "sn": "ZW",
    "sr": "RS",
    "sv": "SE",
    "tl": "PH",
    "uk": "UA",
    "ur": "PK",
    "vi": "VN",
    "wo": "SN",
    **{code: code.upper() for code in "bg fi hu id it lt nl pl ro ru sk th tr".split()},
}
_SCRIPTS = {
    **dict.fromkeys(("ru", "uk", "bg", "sr"), "Cyrillic"),
    **dict.fromkeys(("ar", "fa", "ur"), "Arabic"),
    **dict.fromkeys(("zh", "ja"), "Han"),
    **dict.fromkeys(("hi", "mr"), "Devanagari"),
    "am": "Ethiopic",
    "ta": "Tamil",
    "te": "Telugu",
    "ko": "Hangul",
    "he": "Hebrew",
    "el": "Greek",
    "th": "Thai",
    "bn": "Bengali",
}
_PARTICLES = "de,van,van der,von,da,dos,de la,del,al,el,bin,binti,di,ben".split(",")
_JOINED_ENDINGS = {
    "tr": "e a ye ya in ın nin nın den dan ten le la i yi".split(),
    "fi": "n n lle lla lta sta a".split(),
    "hu": "t nak nek val vel hoz tól ról".split(),
}
#: Case endings in place of a final a, and after a consonant.
_SLAVIC_ENDINGS = {
    "pl": ("y ie ę ą o i".split(), "a owi em u".split()),
    **dict.fromkeys(("cs", "sk"), ("y e u ou o".split(), "a ovi em om e".split())),
    **dict.fromkeys(("hr", "sl"), ("e i u om o".split(), "a u om e".split())),
    "sr": ("е и у ом о".split(), "а у ом е".split()),
}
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
        seen, script = self._seen.get(language), self.script_of(language)
        if language not in _COUNTRIES and seen:
            script = script_of(rng.choice(seen))
        if seen and ((script != "Latin" and rng.random() < 0.2) or (script, "given") not in self._pools):
            return rng.choice(seen)
        if script != "Latin" and rng.random() < 0.05:
            script = "Latin"
        elif language == "ja" and rng.random() < 0.3:
            script = rng.choice(("Katakana", "Katakana", "Hiragana"))
        elif language == "en" and rng.random() < 0.015:
            script = rng.choice(sorted(set(_SCRIPTS.values())))
        local = script == self.script_of(language) and rng.random() < (0.95 if script == "Han" else 0.45)
        groups = (language, script) if local else (script,)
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
    if language in _JOINED_ENDINGS and chance < 0.35:
        return name + rng.choice(_JOINED_ENDINGS[language])
    if language in _SLAVIC_ENDINGS and chance < 0.35 and name[-1] not in "eiouyеиоу":
        of_a, of_consonant = _SLAVIC_ENDINGS[language]
        return name[:-1] + rng.choice(of_a) if name[-1] in "aа" else name + rng.choice(of_consonant)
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
