import json
import shutil
from itertools import islice

import numpy as np
import pytest
import torch

from anonymizer import Anonymizer, AnonymizerError
from anonymizer.models.folder import SHIPPED
from anonymizer.models.readers import padded_length
from anonymizer.models.tagger import PADDING, Tagger
from anonymizer.models.word_features import Featurizer
from anonymizer.training import tagger
from anonymizer.training.export import stored_weights
from anonymizer.training.loop import Schedule
from anonymizer.training.recurrent import RecurrentShape
from anonymizer.training.tagger.data import feed_of, read_names

WORDS = ["my", "name", "is", "Priya"]


@pytest.mark.parametrize("cell", ["lstm", "gru"])
def test_training_lowers_the_loss_and_the_export_agrees_with_torch(tmp_path, monkeypatch, cell):
    networks, fit = [], tagger.fit
    monkeypatch.setattr(
        tagger, "fit", lambda task, *a, **k: networks.append(task.network) or fit(task, *a, **k)
    )
    recipe = tagger.Recipe(
        RecurrentShape(cell, width=16, bidirectional=True),
        Schedule(rounds=3, steps=15, learning_rate=0.005),
        word_hidden=32,
        word_width=16,
        batch_tokens=512,
        gate=0,
    )
    history = tagger.train(recipe, [], tmp_path)["history"]
    assert history[-1]["loss"] < history[0]["loss"]

    padded = WORDS + [PADDING] * (padded_length(len(WORDS)) - len(WORDS))
    with torch.no_grad():
        vectors, _ = networks[0].words(*map(torch.from_numpy, Featurizer(tmp_path)(padded)))
        expected = networks[0].context.logits(vectors[:, None])[0, : len(WORDS), 0].sigmoid()
    np.testing.assert_allclose(Tagger(tmp_path).score([("", WORDS)])[0], expected, atol=0.02)


def test_fine_tuning_learns_the_data_and_keeps_the_rest(tmp_path):
    rows = [{"text": f"order {n} is for teapot now", "spans": [[15, 21, "PERSON"]]} for n in range(10)] * 3
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    recipe = tagger.Recipe(schedule=Schedule(rounds=1, steps=30, learning_rate=0.001), batch_tokens=256)
    tagger.train(recipe, [tmp_path / "own.jsonl"], tmp_path / "model", base=SHIPPED / "tagger")
    text = "order 7 is for teapot now"
    tuned = Anonymizer("k", {"mode": "mask", "models": {"tagger": tmp_path / "model"}})
    assert Anonymizer("k").anonymize(text).text == text
    assert tuned.anonymize(text).text == "order 7 is for **** now"
    assert tuned.anonymize("Hello, my name is Priya.").text == "Hello, my name is ****."


def test_a_new_member_joins_and_the_old_ones_stay(tmp_path):
    recipe = tagger.Recipe(schedule=Schedule(rounds=1, steps=3), batch_tokens=256, join=True)
    with pytest.raises(AnonymizerError, match="--from"):
        tagger.train(recipe, [], tmp_path)
    tagger.train(recipe, [], tmp_path, base=SHIPPED / "tagger")
    for graph in ("context1.onnx", "context2.onnx"):
        before, after = (stored_weights(folder / graph) for folder in (SHIPPED / "tagger", tmp_path))
        assert all(torch.equal(after[name], weights) for name, weights in before.items())
    assert stored_weights(tmp_path / "context3.onnx").keys() == before.keys()
    assert Tagger(tmp_path).score([("", WORDS)])[0][:, 0].argmax() == WORDS.index("Priya")


def test_bad_data_is_refused_before_anything_is_written(tmp_path):
    (tmp_path / "own.jsonl").write_text('{"text": "hi", "spans": [[0, 9, "PERSON"]]}')
    with pytest.raises(AnonymizerError, match="line 1: span 1"):
        tagger.train(tagger.Recipe(), [tmp_path / "own.jsonl"], tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_scout_learns_from_its_tagger_and_does_not_outlive_it(tmp_path):
    recipe = tagger.Recipe(
        schedule=Schedule(rounds=2, steps=40, learning_rate=0.02), batch_tokens=256, scout=8
    )
    history = tagger.train(recipe, [], tmp_path / "scouted", base=SHIPPED / "tagger")["history"]
    assert history[-1]["train_loss"] < history[0]["train_loss"]
    before, after = (
        stored_weights(each / "context1.onnx") for each in (SHIPPED / "tagger", tmp_path / "scouted")
    )
    assert all(torch.equal(after[name], weights) for name, weights in before.items())
    assert Tagger(tmp_path / "scouted").score([("", WORDS)])[0][:, 0].argmax() == WORDS.index("Priya")

    recipe = tagger.Recipe(schedule=Schedule(rounds=1, steps=1), batch_tokens=256)
    tagger.train(recipe, [], tmp_path / "tuned", base=tmp_path / "scouted")
    assert not json.loads((tmp_path / "tuned/model.json").read_text())["scout"]


def small_recipe(**changes):
    shape, schedule = RecurrentShape(width=8, bidirectional=True), Schedule(rounds=1, steps=2)
    sizes = {"word_hidden": 16, "word_width": 8, "batch_tokens": 256}
    return tagger.Recipe(**{"recurrent": shape, "schedule": schedule, **sizes, **changes})


def test_a_teacher_outweighs_labels_that_it_disagrees_with(tmp_path):
    (tmp_path / "own.jsonl").write_text('{"text": "my name is Priya", "spans": []}\n' * 30)
    chances = []
    for teacher in (None, str(SHIPPED / "tagger")):
        schedule = Schedule(rounds=1, steps=60, learning_rate=0.02)
        recipe = small_recipe(schedule=schedule, templates=0, gate=0, teacher=teacher)
        tagger.train(recipe, [tmp_path / "own.jsonl"], tmp_path / "model")
        [scores] = Tagger(tmp_path / "model").score([("", WORDS)])
        chances.append(0 if scores is None else scores[-1, 0])
    assert chances[0] < 0.1 < 0.4 < chances[1]


def test_a_teacher_is_not_overwritten_and_must_share_the_lexicon(tmp_path):
    recipe = small_recipe(teacher=str(tmp_path / "teacher"))
    with pytest.raises(AnonymizerError, match="no readable model"):
        tagger.train(recipe, [], tmp_path / "model")
    shutil.copytree(SHIPPED / "tagger", tmp_path / "teacher")
    with pytest.raises(AnonymizerError, match="is the teacher"):
        tagger.train(recipe, [], tmp_path / "teacher")
    np.save(tmp_path / "teacher/lexicon.keys.npy", np.zeros(1, np.uint32))
    with pytest.raises(AnonymizerError, match="another lexicon"):
        tagger.train(recipe, [], tmp_path / "model", base=SHIPPED / "tagger")
    assert not (tmp_path / "model").exists()


def test_workers_draw_different_batches_and_the_same_ones_again():
    feed = feed_of(small_recipe(workers=2), {}, read_names(None), SHIPPED / "tagger")

    def words(seed):
        return [batch[0].numpy().tobytes() for batch in islice(feed.batches(seed), 4)]

    first = words(0)
    assert words(0) == first
    assert len({*first, *words(1)}) == 8
