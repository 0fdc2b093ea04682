"""The public collection behind the shipped weights. The model cards credit each file's source."""

import csv
from pathlib import Path

import pandas as pd

from anonymizer.models.name_features import without_accents
from anonymizer.training.name_data import chinese, south_asian
from anonymizer.training.name_data.packages import faker_names, gap_fillers
from anonymizer.training.name_data.table import COLUMNS

# Only files under a permissive or CC BY-SA licence. `nana_dev` is permitted too, but measures the models.
_PERMITTED = (
    "arabic_names",
    "china_family",
    "ethiopia_given",
    "fakerjs_names",
    "iran_given",
    "israel_given",
    "nana_train",
    "nepal_family",
    "nepal_given",
    "popular_by_country",
    "stats_open",
    "stats_other_terms",
    "vietnam_given",
    "wikidata_by_country",
    "wikidata_native_full",
    "wikidata_native_parts",
    "wiktionary_names",
)
COMMONEST = "popular_by_country"
_COUNTRY_OF_LANGUAGE = {"English": "GB", "Arabic": "SA", "Serbo-Croatian": "RS"}


def is_collection(folder: Path) -> bool:
    return (folder / "wikidata_by_country.tsv.gz").is_file()


def read_file(folder: Path, source: str) -> pd.DataFrame:
    path = folder / f"{source}.tsv.gz"
    rows = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False, dtype=str)
    count = pd.to_numeric(rows["count"], errors="coerce").fillna(1).clip(1, 1e9)
    return rows.assign(count=count, source=source)


def read_collection(folder: Path) -> pd.DataFrame:
    present = [source for source in _PERMITTED if (folder / f"{source}.tsv.gz").is_file()]
    tables = [_usable(read_file(folder, source), source) for source in present]
    if (folder / "wikidata_script_pairs.tsv.gz").is_file():
        tables.append(_katakana(read_file(folder, "wikidata_script_pairs"), pd.concat(tables)))
    names = pd.concat([*tables, faker_names(), gap_fillers()], ignore_index=True)
    return pd.concat([names, south_asian.more_spellings(names), chinese.for_taiwan(names)], ignore_index=True)


def _usable(rows: pd.DataFrame, source: str) -> pd.DataFrame:
    rows["country"] = rows.country.where(rows.country != "", rows.label.map(_COUNTRY_OF_LANGUAGE))
    if source == "stats_other_terms":
        rows = rows[rows.country.isin(["BR", "NZ"])]  # the rows under CC BY-SA
    elif source == "wikidata_native_full":
        hangul = rows.name.str.match("[가-힣]")
        rows = rows[(hangul & (rows.country == "KR")) | (~hangul & (rows.country == "IL"))]
        korean = rows[rows.name.str.fullmatch("[가-힣]{3}")]
        given = korean.assign(name=korean.name.str[1:], part="given")
        rows = pd.concat([rows, given, korean.assign(name=korean.name.str[0], part="family")])
    elif source == "wikidata_by_country":
        # A few counts are wrong by orders of magnitude.
        top = rows.groupby(["country", "part"])["count"].transform(lambda count: count.nlargest(4).min())
        rows = rows.assign(count=rows["count"].clip(upper=top))
    elif source in ("popular_by_country", "ethiopia_given"):
        latin = rows[(rows.latin != "") & (rows.latin != rows.name)].eval("name = latin")
        rows = pd.concat([rows, latin], ignore_index=True)
        # Nobody types the tones of pinyin.
        rows["name"] = rows.name.mask(rows.country.isin(["CN", "TW"]), rows.name.map(without_accents))
    junk = rows.name.str.contains(r"[0-9(/,_]|^[a-z.]+$| of | the ")
    return rows[rows.country.notna() & (rows.part != "") & ~junk][[*COLUMNS, "source"]]


def _katakana(pairs: pd.DataFrame, names: pd.DataFrame) -> pd.DataFrame:
    """Names as Japanese writes them in katakana, with the part and gender of their Latin form."""
    latin = names[names.source == "wikidata_by_country"].sort_values("count", kind="stable")
    latin = latin.assign(latin=latin.name.str.lower()).drop_duplicates("latin", keep="last")
    pairs = pairs[pairs.name.str.fullmatch("[ァ-ー]+") & (pairs["count"] > 2)]
    joined = pairs.drop(columns=["part", "gender"]).merge(latin[["latin", "part", "gender"]], on="latin")
    return joined.assign(country="JP")[[*COLUMNS, "source"]]
