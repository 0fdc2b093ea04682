"""Measures the origin model and the generator: python benchmarks/name_models.py NAMES_FOLDER RUN...

`shipped` scores the shipped origin model on NaNa. The other runs train on one benchmark alone.
"""

import argparse
import hashlib
import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from anonymizer.models.alphabets import ANY_RARITY, END, Alphabets
from anonymizer.models.folder import ModelFolder
from anonymizer.models.origin import OriginModel
from anonymizer.training import generator, origin
from anonymizer.training.loop import Schedule
from anonymizer.training.name_data.public import read_file
from anonymizer.training.origin.measures import single_label
from anonymizer.training.recurrent import RecurrentShape

FOLDS = 6
SURNAMES = origin.Recipe(
    recurrent=RecurrentShape(bidirectional=True, dropout=0.4),
    schedule=Schedule(rounds=2, steps=150, learning_rate=0.002, weight_decay=0.1, keep="last"),
    buckets=262144,
    gram_dropout=0.5,
    balance=1.0,
    validation_share=0.005,
)
# A round is one pass over the names. The table would learn them by heart in the many that the RNN needs, so
# it joins for the last two. A second network, nearly all table, errs on other names.
NANA_RNN = origin.Recipe(
    recurrent=RecurrentShape(width=192, bidirectional=True, dropout=0.1),
    schedule=Schedule(6, 868, "muon", 0.003, weight_decay=0.05, patience=6, keep="last", bfloat16=True),
    buckets=2**21,
    rank=64,
    hidden=512,
    words=True,
    gram_dropout=0.4,
    table_dropout=1.0,
    balance=1.0,
    batch_size=1024,
    validation_share=0.002,
)
NANA_JOINT = replace(
    NANA_RNN,
    schedule=Schedule(2, 868, learning_rate=0.0015, keep="last", seed=1, bfloat16=True),
    table_dropout=0.1,
)
NANA_TABLE = replace(
    NANA_RNN,
    recurrent=RecurrentShape(width=16, bidirectional=True),
    schedule=Schedule(2, 1735, learning_rate=0.002, keep="last", seed=2, bfloat16=True),
    hidden=256,
    gram_dropout=0.3,
    table_dropout=0.0,
    batch_size=512,
)
CENSUS = generator.Recipe(
    recurrent=RecurrentShape(width=256, dropout=0.3, input_dropout=0.3, weight_dropout=0.7),
    schedule=Schedule(
        rounds=4, steps=1000, learning_rate=0.008, weight_decay=0.15, keep="last", bfloat16=True
    ),
    batch_size=160,
    validation_share=0.005,
    any_rarity=1.0,
)


def split(rows: pd.DataFrame, fold: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A sixth of the names are for testing. That is too few for a steady figure, so each takes its turn."""
    testing = rows.name.map(lambda name: hashlib.sha1(name.lower().encode()).digest()[0] % FOLDS == fold)
    return rows[~testing], rows[testing]


def score(models: list[OriginModel], names: pd.Series, labels: pd.Series) -> dict:
    """Of the models' geometric mean."""
    # A class that the models lack gets a number of its own, and is always missed.
    classes = pd.Index(models[0].classes).union(labels.unique(), sort=False)
    chances = np.prod([model.read(names.tolist()).country ** (1 / len(models)) for model in models], 0)
    chances, truth = chances / chances.sum(1, keepdims=True), classes.get_indexer(labels)
    # A surname listed under three countries has three rows, and one guess can match only one of them.
    by_name = pd.Series(chances.argmax(1) == truth).groupby(names.to_numpy()).any()
    return {"rows": len(names), **single_label(chances, truth), "top1_by_name": by_name.mean()}


def classify(
    members: list[list[origin.Recipe]], training: pd.DataFrame, testing: pd.DataFrame, folder: Path
) -> dict:
    """Each member is trained in stages, each of which goes on from the one before."""
    training[["name", "label"]].to_csv(folder / "names.csv", index=False)
    models = []
    for member, stages in enumerate(members):
        model = None
        for stage, recipe in enumerate(stages):
            base, model = model, folder / f"{member}-{stage}"
            origin.train(recipe, [folder / "names.csv"], model, base=base)
        models.append(OriginModel(model))
    testing = testing[~testing.name.isin(training.name)]
    return score(models, testing.name, testing.label)


def total_nats(training: pd.DataFrame, testing: pd.DataFrame, folder: Path) -> float:
    """End symbols included, with neither gender nor rarity given."""
    training[["name", "country", "part"]].to_csv(folder / "names.csv", index=False)
    generator.train(CENSUS, [folder / "names.csv"], folder)
    model = ModelFolder("generator", folder)
    session, alphabets = model.session("generator"), Alphabets(model.manifest["letters"], ["US"])
    conditions = np.array([alphabets.conditions("US", "given", "", "Latin", ANY_RARITY)])
    nats = 0.0
    for name in testing.name:
        symbols = alphabets.encode(name, "Latin")
        state = np.zeros((2, 1, CENSUS.recurrent.width), np.float32)
        for previous, symbol in zip([END, *symbols], [*symbols, END], strict=True):
            inputs = {"previous": np.array([previous]), "conditions": conditions, "state": state}
            logits, state = session.run(None, inputs)
            nats -= torch.tensor(logits[0]).log_softmax(0)[symbol].item()
    return nats


def run(name: str, data: Path, folder: Path, model: Path | None) -> dict:
    if name == "shipped":
        rows = read_file(data, "nana_dev").query("country != ''")
        return score([OriginModel(model)], rows.name, rows.country)
    if name == "nana":
        training, testing = (read_file(data, file) for file in ("nana_train", "nana_dev"))
        training = training[training.name.str.fullmatch(r"(?=.*[^\W\d_]).{1,100}")]
        return classify([[NANA_RNN, NANA_JOINT], [NANA_TABLE]], training, testing, folder)
    if name == "census":
        rows = read_file(data, "census_first_names")
        nats = sum(total_nats(*split(rows, fold), folder) for fold in range(FOLDS))
        return {"names": len(rows), "nats_a_name": nats / len(rows)}
    rows = read_file(data, f"{name}_surnames")
    folds = [classify([[SURNAMES]], *split(rows, fold), folder) for fold in range(FOLDS)]
    return {**pd.DataFrame(folds).mean().to_dict(), "rows": len(rows)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", nargs="+", choices=["shipped", "nana", "book", "tutorial", "census"])
    parser.add_argument("--model", type=Path, help="score this origin model in place of the shipped one")
    arguments = parser.parse_args()
    for each in arguments.runs:
        started = time.process_time()
        with tempfile.TemporaryDirectory() as scratch:
            figures = run(each, arguments.data, Path(scratch), arguments.model)
        print(
            json.dumps({"run": each, **figures, "cpu_seconds": round(time.process_time() - started)}),
            flush=True,
        )
