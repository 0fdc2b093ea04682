"""Judges surrogate names with independent models: python benchmarks/surrogates.py NAMES_FOLDER

The names come from NaNa's dev split, which the shipped models were not trained on. Needs scikit-learn.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from wordfreq import zipf_frequency

from anonymizer.keys import Key
from anonymizer.replace.names import NameSource, People
from anonymizer.settings import Settings
from anonymizer.text import fold
from anonymizer.training.name_data.public import read_file

REGIONS = {
    "English": "US GB AU CA IE",
    "German": "DE AT",
    "French": "FR",
    "Italian": "IT",
    "Dutch": "NL",
    "Nordic": "NO",
    "Hispanic": "MX AR CL CO UY VE CU PE",
    "Portuguese": "BR PT",
    "East Slavic": "RU UA BY",
    "West Slavic": "CZ SK",
    "South Slavic": "BG MK ME",
    "Hungarian": "HU",
    "Romanian": "RO MD",
    "Greek": "GR CY",
    "Baltic": "LT LV",
    "Hebrew": "IL",
    "Arab": "EG SA IQ SY LB DZ MA TN JO",
    "Persian": "IR AF",
    "South Asian": "IN PK BD NP",
    "Chinese": "CN TW",
    "Japanese": "JP",
    "Korean": "KR",
    "Southeast Asian": "TH VN ID MY MM",
    "African": "NG GH KE UG TZ ET SN CM",
}
REGION_OF = {country: region for region, countries in REGIONS.items() for country in countries.split()}


def full_names(data: Path, file: str, each: int) -> pd.DataFrame:
    rows = read_file(data, file)
    rows = rows[rows.name.str.fullmatch(r"[^\s\d,(]+(?: [^\s\d,(]+){1,2}") & ~rows.name.str.contains(" of ")]
    rows = rows.assign(region=rows.country.map(REGION_OF)).dropna().sample(frac=1, random_state=0)
    return rows.groupby("region").head(each).reset_index(drop=True)


def linear_judge(names: pd.Series, labels: pd.Series) -> Pipeline:
    grams = HashingVectorizer(analyzer="char_wb", ngram_range=(2, 5), n_features=2**18, norm=None)
    classifier = SGDClassifier(alpha=1e-5, max_iter=8, tol=None, class_weight="balanced", random_state=0)
    return make_pipeline(grams, TfidfTransformer(), classifier).fit(names, labels)


def gender_kept(data: Path, rows: pd.DataFrame) -> float:
    """Over first words with a clear gender in the registers; a linear model judges unlisted surrogates."""
    given = pd.concat(read_file(data, file) for file in ("stats_open", "wikidata_by_country")).query(
        "gender != ''"
    )
    counts = given.pivot_table("count", "name", "gender", "sum", fill_value=0)
    female = counts.f / (counts.f + counts.m)
    known = (female > 0.5).sample(60_000, random_state=0)
    judge = linear_judge(known.index, known)
    rows = rows[~rows.region.isin(["Chinese", "Korean", "Southeast Asian"])]
    real, fake = (names.str.split().str[0] for names in (rows.name, rows.surrogate))
    before, after = (
        real.map(female),
        fake.map(female).fillna(pd.Series(judge.predict(fake) * 1.0, fake.index)),
    )
    clear = (before - 0.5).abs() > 0.4
    return float(((before > 0.5) == (after > 0.5))[clear].mean())


def real_or_fake(real: pd.Series, fake: pd.Series) -> float:
    """The AUC of a classifier on word frequency and shape; 0.5 means that it cannot tell."""

    def describe(name: str) -> list[float]:
        words, row = name.split(), [len(name.split()), name.isascii(), "-" in name]
        for word in (words[0], words[-1]):
            frequencies = [zipf_frequency(word, language) for language in ("en", "de", "fr", "es")]
            vowels = sum(letter in "aeiou" for letter in fold(word)) / len(word)
            row += frequencies[0], max(frequencies), len(word), vowels
        return row

    rows, truth = np.array([describe(name) for name in (*real, *fake)]), np.repeat([0, 1], len(real))
    classifier = HistGradientBoostingClassifier(max_iter=60, random_state=0)
    pairs = np.tile(np.arange(len(real)), 2)
    guesses = cross_val_predict(
        classifier, rows, truth, groups=pairs, cv=GroupKFold(4), method="predict_proba"
    )
    return float(roc_auc_score(truth, guesses[:, 1]))


def replace(names: pd.Series, settings: Settings, secret: str) -> list[str]:
    """Each name in a conversation of its own."""
    key = Key.resolve(secret)
    source = NameSource(key, settings)
    source.prepare(names.tolist())
    return [People(source, key.derive(number)).surrogate(name)[0] for number, name in enumerate(names)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--each", type=int, default=100, help="names a region")
    parser.add_argument("--origin", default="matched")
    parser.add_argument("--key", default="benchmark")
    parser.add_argument("--show", action="store_true", help="print every pair")
    arguments = parser.parse_args()
    rows = full_names(arguments.data, "nana_dev", arguments.each)
    started = time.process_time()
    rows["surrogate"] = replace(rows.name, Settings(origin=arguments.origin), arguments.key)
    seconds = time.process_time() - started
    if arguments.show:
        print(rows.sort_values("region")[["region", "name", "surrogate"]].to_string(index=False))
    training = full_names(arguments.data, "nana_train", 2500)
    judge = linear_judge(training.name, training.region)
    real, fake = ((judge.predict(names) == rows.region).mean() for names in (rows.name, rows.surrogate))
    figures = {
        "names": len(rows),
        "changed": (rows.name != rows.surrogate).mean(),
        "right_region_real": real,
        "right_region_surrogate": fake,
        "gender_kept": gender_kept(arguments.data, rows),
        "real_or_fake_auc": real_or_fake(rows.name, rows.surrogate),
        "cpu_seconds": seconds,
    }
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
