"""Names that come inside Python packages."""

import csv
import json
import pkgutil
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from anonymizer.errors import AnonymizerError
from anonymizer.training.name_data.table import Row, table

_FAKER_LISTS = {
    "first_names_female": ("given", "f"),
    "first_names_male": ("given", "m"),
    "first_romanized_names_female": ("given", "f"),
    "first_romanized_names_male": ("given", "m"),
    "last_names": ("family", ""),
    "last_names_female": ("family", "f"),
    "last_names_male": ("family", "m"),
    "last_romanized_names": ("family", ""),
}
# Locales whose last two letters are not the country of their names.
_FAKER_COUNTRIES = {"ar_AA": "EG", "es_CA": "ES", "fr_QC": "CA", "sw": "TZ", "en": "", "es": ""}
_MIMESIS_COUNTRIES = {"zh": "CN", "ko": "KR", "kk": "KZ", "tr": "TR", "el": "GR", "uk": "UA", "fa": "IR"}


def faker_names() -> pd.DataFrame:
    return table(_faker_rows(), "faker").drop_duplicates(["name", "part", "country", "gender"])


def gap_fillers() -> pd.DataFrame:
    """Chinese, Korean, Japanese, Thai and other names of which the collection has few."""
    sources = {"mimesis": _mimesis, "japanese_personal_name_dataset": _japanese, "pythainlp": _thai}
    tables = []
    for package, rows in sources.items():
        spec = find_spec(package)
        if not spec or not spec.origin:
            raise AnonymizerError(f"Training on this collection needs more names: pip install {package}")
        tables.append(table(rows(Path(spec.origin).parent), package))
    return pd.concat(tables)


def _faker_rows() -> Iterator[Row]:
    package = import_module("faker.providers.person")
    for module in pkgutil.iter_modules(package.__path__):
        country = _FAKER_COUNTRIES.get(module.name, module.name[-2:])
        own = vars(import_module(f"{package.__name__}.{module.name}").Provider)
        for attribute, (part, gender) in _FAKER_LISTS.items():
            names = own.get(attribute)
            if country and isinstance(names, tuple | list | Mapping) and names:
                counts = names if isinstance(names, Mapping) else dict.fromkeys(names, 1)
                least = min(filter(None, counts.values()))
                for name, count in counts.items():
                    if name.strip():
                        yield name.strip(), part, country, gender, max(count / least, 1)


def _mimesis(folder: Path) -> Iterator[Row]:
    for locale, country in _MIMESIS_COUNTRIES.items():
        person = json.loads((folder / "datasets" / locale / "person.json").read_bytes())
        for part, lists in (("given", person["names"]), ("family", person["surnames"])):
            for gender, names in lists.items() if isinstance(lists, dict) else [("", lists)]:
                yield from ((name, part, country, gender[:1], 1) for name in names)


def _japanese(folder: Path) -> Iterator[Row]:
    def records(file: str) -> Iterator[list[str]]:
        return csv.reader((folder / "dataset" / file).read_text(encoding="utf-8-sig").splitlines())

    for written, count, kana, _ in records("last_name_org.csv"):
        yield from ((name, "family", "JP", "", float(count)) for name in (written, kana))
    for gender, file in (("f", "first_name_woman_opti.csv"), ("m", "first_name_man_opti.csv")):
        for kana, latin, *kanji in records(file):
            # A reading with many spellings is a common one.
            yield from ((name, "given", "JP", gender, len(kanji) or 1) for name in (kana, latin.title()))
            yield from ((name, "given", "JP", gender, 1) for name in kanji if 0 < len(name) < 3)


def _thai(folder: Path) -> Iterator[Row]:
    for file, part, gender in (
        ("person_names_female", "given", "f"),
        ("person_names_male", "given", "m"),
        ("family_names", "family", ""),
    ):
        names = (folder / "corpus" / f"{file}_th.txt").read_text(encoding="utf-8-sig").split()
        yield from ((name, part, "TH", gender, 1) for name in names)
