import dataclasses
import itertools

import numpy as np
import pytest
import torch

from anonymizer.errors import AnonymizerError
from anonymizer.keys import Key
from anonymizer.models.alphabets import Alphabets
from anonymizer.models.folder import ModelFolder
from anonymizer.models.generator import NameGenerator
from anonymizer.models.name_features import features
from anonymizer.models.origin import OriginModel
from anonymizer.replace.names import NameSource, People
from anonymizer.settings import Models, Settings
from anonymizer.training import generator, origin
from anonymizer.training.export import load_weights
from anonymizer.training.generator.network import GeneratorNetwork
from anonymizer.training.loop import Schedule
from anonymizer.training.origin.measures import multi_label, single_label
from anonymizer.training.origin.network import OriginNetwork
from anonymizer.training.recurrent import RecurrentShape

SCHEDULE = Schedule(rounds=2, steps=100, learning_rate=0.02)
ORIGIN = origin.Recipe(
    RecurrentShape(width=8, bidirectional=True), SCHEDULE, buckets=512, rank=8, batch_size=32
)
GENERATOR = generator.Recipe(RecurrentShape(width=32), SCHEDULE, batch_size=32)
LANGUAGES = {"Kish": ("ka ki ko ku ke", "ov"), "Lish": ("la li lo lu le", "ez")}


def write_classes(folder, languages):
    folder.mkdir(exist_ok=True)
    for label, (syllables, ending) in languages.items():
        names = ("".join(each).title() + ending for each in itertools.product(syllables.split(), repeat=3))
        (folder / f"{label}.txt").write_text("\n".join(names), encoding="utf-8")
    return [folder]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_classes(tmp_path_factory.mktemp("names"), LANGUAGES)


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    origin.train(ORIGIN, data, folder / "origin")
    generator.train(GENERATOR, data, folder / "generator")
    return folder


@pytest.mark.parametrize(("cell", "head"), [("lstm", "softmax"), ("gru", "sigmoid"), ("tanh", "softmax")])
def test_the_origin_model_learns_and_its_export_agrees_with_torch(data, tmp_path, cell, head):
    recipe = dataclasses.replace(
        ORIGIN, head=head, counts=False, words=cell == "lstm", recurrent=RecurrentShape(cell, 1, 8, True)
    )
    record = origin.train(recipe, data, tmp_path)
    assert record["history"][-1]["train_loss"] < record["history"][0]["train_loss"]
    assert record["metrics"]["micro_f1" if head == "sigmoid" else "top1"] > 0.9
    assert (tmp_path / "confusion.png").stat().st_size > 1000
    guesses = OriginModel(tmp_path).predict(["Kekukaov", "Lulelolaez"], top=1)
    assert [list(guess) for guess in guesses] == [["Kish"], ["Lish"]]

    network = OriginNetwork(2, recipe.recurrent, recipe.buckets, recipe.rank, recipe.hidden).eval()
    load_weights(network, tmp_path / "origin.onnx")
    inputs = features(["kalo", "luke"], recipe.buckets, recipe.words)
    [exported] = ModelFolder("origin", tmp_path).session("origin").run(["country"], inputs)
    as_trained = network.heads(network.encode([tuple(map(torch.from_numpy, inputs.values()))], 0, 0))[0]
    np.testing.assert_allclose(exported, as_trained.detach(), atol=1e-4)


@pytest.mark.parametrize(
    "shape", [RecurrentShape("lstm", 1, 32), RecurrentShape("lstm", 2, 32), RecurrentShape("gru", 1, 32)]
)
def test_the_generator_learns_and_its_export_agrees_with_torch(data, tmp_path, shape):
    record = generator.train(dataclasses.replace(GENERATOR, recurrent=shape), data, tmp_path)
    assert record["history"][-1]["train_loss"] < record["history"][0]["train_loss"]
    assert all(name[0] == "K" for name in NameGenerator(tmp_path).generate("Kish", count=5, temperature=0.2))

    folder = ModelFolder("generator", tmp_path)
    alphabets = Alphabets(folder.manifest["letters"], list(folder.manifest["countries"]))
    network = GeneratorNetwork(alphabets, shape).eval()
    load_weights(network, tmp_path / "generator.onnx")
    symbols, conditions = (
        np.array([[0], [3], [1]]),
        np.array([alphabets.conditions("Lish", "given", "", "Latin", 0)]),
    )
    whole = network.read(torch.tensor(symbols), torch.tensor(conditions))[0].detach()
    for graph, tolerance in (("generator", 1e-4), ("sampler", 0.1)):
        session, state = folder.session(graph), np.zeros((folder.manifest["state"][0], 1, 32), np.float32)
        for previous, expected in zip(symbols, whole, strict=True):
            logits, state = session.run(
                None, {"previous": previous, "conditions": conditions, "state": state}
            )
            np.testing.assert_allclose(logits, expected, atol=tolerance)


def test_counts_tell_the_classes_apart_before_the_network_can(data, tmp_path):
    recipe = dataclasses.replace(ORIGIN, schedule=Schedule(1, 1, learning_rate=1e-6))
    assert origin.train(recipe, data, tmp_path)["metrics"]["top1"] == 1
    kish, lish = OriginModel(tmp_path).predict(["Kekukaov", "Lulelolaez"])
    assert min(kish["Kish"], lish["Lish"]) > 0.9


def test_fine_tuning_adds_a_class_and_its_script(trained, tmp_path):
    data = write_classes(tmp_path / "names", {**LANGUAGES, "Dish": ("да ди до ду де", "ян")})
    origin.train(
        origin.Recipe(schedule=SCHEDULE, batch_size=32), data, tmp_path / "o", base=trained / "origin"
    )
    generator.train(GENERATOR, data, tmp_path / "g", base=trained / "generator")
    model = OriginModel(tmp_path / "o")
    assert model.classes == ["Kish", "Lish", "Dish"]
    assert list(model.predict(["Дудадиян"], top=1)[0]) == ["Dish"]
    assert NameGenerator(tmp_path / "g").generate("Dish", temperature=0.2)[0][0] == "Д"


def test_small_models_still_give_every_name_a_surrogate_of_its_own(trained):
    key = Key.resolve("k")
    models = Models(origin=str(trained / "origin"), generator=str(trained / "generator"))
    people = People(NameSource(key, Settings(models=models)), key)
    names = ["Kakakaov", "Lalalaez", "Anna", "Иван", "王"]
    assert len({people.surrogate(name)[0] for name in names} - set(names)) == len(names)


def test_data_that_cannot_train_a_model_is_refused(tmp_path):
    (tmp_path / "Kish.txt").write_text("Kaka\nKiki\n")
    with pytest.raises(AnonymizerError, match="two or more"):
        origin.train(ORIGIN, [tmp_path], tmp_path / "out")
    with pytest.raises(AnonymizerError, match="Too few names"):
        generator.train(GENERATOR, [tmp_path], tmp_path / "out")


def test_measures_on_a_worked_example():
    probabilities = np.array([[0.9, 0.1], [0.8, 0.6], [0.3, 0.7]])
    scores = single_label(probabilities, np.array([0, 1, 1]))
    assert (scores["top1"], scores["macro"]) == pytest.approx((2 / 3, 0.75))
    scores = multi_label(probabilities, np.array([[1, 0], [1, 1], [1, 0]]))
    assert (scores["micro_f1"], scores["ranking_precision"]) == pytest.approx((0.75, 2.5 / 3))
