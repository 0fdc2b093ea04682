import dataclasses
import json
import shutil
from pathlib import Path

import pytest
import spacy

from anonymizer import Anonymizer, AnonymizerError
from anonymizer.models.folder import read_manifest
from anonymizer.models.generator import NameGenerator
from anonymizer.models.origin import OriginModel
from anonymizer.models.tagger import Tagger
from anonymizer.models.words import tokens
from anonymizer.training import generator, origin
from anonymizer.training.loop import Schedule

RELEASED = Path(__file__).parent
TEXT = "my name is Amara Okonjo, x@example.com"
MASKED = "my name is [PERSON_1], x@example.com"


@pytest.fixture(params=["1", "2"])
def stored(request):
    return RELEASED / request.param


def test_the_origin_model_gives_what_it_gave(stored):
    [guess] = OriginModel(stored / "origin").predict(["Kalo"])
    kish = {"1": 0.994658, "2": 0.999753}[stored.name]
    assert guess == pytest.approx({"Kish": kish, "Lish": 1 - kish}, abs=1e-5)


def test_the_generator_still_speaks_its_languages(stored):
    model = NameGenerator(stored / "generator")
    for language in ("Kish", "Lish"):
        assert {name[0] for name in model.generate(language, count=9, temperature=0.3, seed=0)} == {
            language[0]
        }


def test_the_name_models_can_be_fine_tuned(stored, tmp_path):
    names = NameGenerator(stored / "generator")
    rows = (
        f"{name},{label}\n" for label in ("Kish", "Lish") for name in names.generate(label, count=99, seed=0)
    )
    (tmp_path / "names.csv").write_text("name,country\n" + "".join(rows))
    for kind, trainer in (("origin", origin), ("generator", generator)):
        recipe = dataclasses.replace(trainer.Recipe(), schedule=Schedule(1, 2, learning_rate=1e-5))
        trainer.train(recipe, [tmp_path / "names.csv"], tmp_path / kind, base=stored / kind)
    assert list(OriginModel(tmp_path / "origin").predict(["Kalo"], top=1)[0]) == ["Kish"]
    assert NameGenerator(tmp_path / "generator").generate("Lish", temperature=0.1)[0][0] == "L"


def test_the_tagger_gives_what_it_gave(stored, tmp_path):
    shutil.unpack_archive(stored / "tagger.zip", tmp_path)
    for text, chances in json.loads((stored / "tagger-scores.json").read_bytes()).items():
        [scores] = Tagger(tmp_path).score([("", tokens(text))])
        assert scores[:, 0] == pytest.approx(chances, abs=1e-3)
    settings = {"mode": "placeholder", "types": {"EMAIL": "off"}, "models": {"tagger": tmp_path}}
    assert Anonymizer("k", settings).anonymize(TEXT).text == MASKED


def test_settings_and_the_saved_component_open():
    assert Anonymizer("k", RELEASED / "1" / "settings.yml").anonymize(TEXT).text == MASKED
    nlp = spacy.blank("en")
    nlp.add_pipe("anonymizer").from_disk(RELEASED / "1" / "component")
    assert nlp(TEXT)._.anonymized_text == MASKED


def test_a_model_of_a_later_release_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"version": 99, "kind": "origin"}')
    with pytest.raises(AnonymizerError, match="Upgrade"):
        read_manifest(tmp_path)
