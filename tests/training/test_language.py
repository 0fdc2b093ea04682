import dataclasses
import json

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.errors import AnonymizerError
from anonymizer.formats.source import ReadOptions
from anonymizer.models.language import SPECIAL, LanguageModel, as_text, chat_words, draw
from anonymizer.training import language
from anonymizer.training.language.corpus import Corpus, read_corpus, split, vocabulary
from anonymizer.training.loop import Schedule
from anonymizer.training.recurrent import RecurrentShape
from tests.training.chat_logs import write_log

RECIPE = language.Recipe(
    RecurrentShape(width=16), Schedule(rounds=2, steps=50, learning_rate=0.05), batch_size=8
)
ARTICLES = (
    " \n = Owl = \n \n The owl hunts <unk> . \n = = Diet = = \n Mice . \n = Fox = \n The fox hunts . \n"
)


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return write_log(tmp_path_factory.mktemp("log") / "chat.jsonl")


@pytest.fixture(scope="module")
def folder(log, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    language.train(RECIPE, [log], folder)
    return folder


def write_wikitext(folder, name="wiki.{}.tokens", content=None):
    for part in ("train", "valid", "test"):
        (folder / name.format(part)).write_bytes(content or ARTICLES.encode())
    return [folder]


@pytest.mark.parametrize(("cell", "layers"), [("lstm", 2), ("gru", 1), ("tanh", 1), ("relu", 2)])
def test_it_learns_and_its_export_agrees_with_torch(log, tmp_path, monkeypatch, cell, layers):
    tasks, new_task = [], language.new_task
    monkeypatch.setattr(
        language, "new_task", lambda *arguments: tasks.append(new_task(*arguments)) or tasks[0]
    )
    recipe = dataclasses.replace(RECIPE, recurrent=RecurrentShape(cell, layers, 16))
    record = language.train(recipe, [log], tmp_path)
    assert record["history"][-1]["train_loss"] < record["history"][0]["train_loss"]
    assert record["metrics"]["test_perplexity"] < record["metrics"]["words"] / 4

    model, numbers = LanguageModel(tmp_path), [2, 5, 3, 7, 4]
    _, state = model.next_logits(numbers[:3], np.zeros(model.manifest["state"], np.float32))
    with torch.no_grad():
        expected = tasks[0].network.read(torch.tensor(numbers)[:, None])[0][-1, 0]
    np.testing.assert_allclose(model.next_logits(numbers[3:], state)[0], expected, atol=1e-3)


def test_input_and_output_share_one_table():
    network = language.LanguageNetwork(1000, RecurrentShape(width=4))
    assert [name for name, each in network.named_parameters() if each.numel() >= 4000] == ["words.weight"]


def test_a_prompt_is_continued_and_temperature_varies_it(folder):
    model = LanguageModel(folder)
    assert model.complete("My name is Zed\nHow can", words=2, temperature=0) == "i help"
    assert model.complete(seed=1, temperature=3) == model.complete(seed=1, temperature=3)
    assert len({model.complete(seed=seed, temperature=3) for seed in range(5)}) > 1
    with pytest.raises(AnonymizerError, match="temperature"):
        model.complete(temperature=-1)


def test_words_are_drawn_as_softmax_says_and_never_unknown():
    random = np.random.default_rng(0)
    drawn = [draw(np.log([100, 1, 9]), 2.0, random) for _ in range(4000)]
    assert np.bincount(drawn) / 4000 == pytest.approx([0, 0.25, 0.75], abs=0.02)


def test_fine_tuning_adds_words_and_starts_from_the_base(folder, tmp_path):
    other = write_log(tmp_path / "other.jsonl", things=["boiler"])
    brief = dataclasses.replace(RECIPE, schedule=Schedule(rounds=1, steps=1, learning_rate=1e-5))
    language.train(brief, [other], tmp_path / "tuned", base=folder)
    tuned = LanguageModel(tmp_path / "tuned")
    assert tuned.words == [*LanguageModel(folder).words, "boiler"]
    assert tuned.complete("my name is ilse\nhow can", words=2, temperature=0) == "i help"


def test_windows_follow_on_and_each_target_is_the_next_word():
    document = [*"abcdefghijk", "<end>"]
    recipe = dataclasses.replace(RECIPE, batch_size=2, window=4, min_documents=1)
    task = language.new_task(recipe, Corpus([document], [document], []))
    batches = task.batches(0)
    first, second, third = next(batches), next(batches), next(batches)
    inputs, targets = torch.cat([first[0], second[0]]), torch.cat([first[1], second[1]])
    assert [task.words[number] for number in targets.T.flatten()] == document
    assert torch.equal(inputs[1:], targets[:-1])
    assert [bool(batch[2]) for batch in (first, second, third)] == [True, False, True]

    task.loss(first).backward()
    carried = task.loss(second)
    carried.backward()  # fails if the gradient reaches back into the first window
    assert carried != task.loss((*second[:2], torch.tensor(True)))


def test_every_held_out_word_gets_its_own_loss_in_order():
    document = ["a"] * 1500 + ["b"] + ["a"] * 500 + ["<end>"]
    task = language.new_task(dataclasses.replace(RECIPE, min_documents=1), Corpus([document], [], []))
    assert np.flatnonzero(task.losses([document]) > 3).tolist() == [1500, 2001]


@pytest.mark.parametrize("name", ["wiki.{}.tokens", "{}.txt", "wiki.{}.raw"])
@pytest.mark.parametrize("content", [ARTICLES.encode(), ARTICLES.replace("\n", "\r\n").encode("utf-8-sig")])
def test_the_wikitext_layout_is_read_by_article(tmp_path, name, content):
    corpus = read_corpus(write_wikitext(tmp_path, name, content), 0.1, ReadOptions())
    assert [" ".join(document) for document in corpus.test] == [
        "= Owl = <eos> The owl hunts <unk> . <eos> = = Diet = = <eos> Mice . <eos> <end>",
        "= Fox = <eos> The fox hunts . <eos> <end>",
    ]


def test_a_wikitext_model_keeps_case(tmp_path):
    language.train(dataclasses.replace(RECIPE, min_documents=1), write_wikitext(tmp_path), tmp_path / "model")
    assert json.loads((tmp_path / "model" / "vocabulary.json").read_text()).count("<unk>") == 1
    assert LanguageModel(tmp_path / "model").complete("= Fox =\nThe fox", words=1, temperature=0) == "hunts"


def test_bad_data_is_refused_before_anything_is_written(tmp_path):
    def refused(data, message):
        with pytest.raises(AnonymizerError, match=message):
            language.train(RECIPE, data, tmp_path / "model")
        assert not (tmp_path / "model").exists()

    refused([], "needs text")
    refused([write_log(tmp_path / "few.jsonl", 4)], "Too few conversations to hold some out: 4")
    refused(write_wikitext(tmp_path, content=b"one\ncaf\xe9\n"), "train.tokens, line 2: not UTF-8")
    refused(write_wikitext(tmp_path), "No word occurs in 3")
    (tmp_path / "wiki.valid.tokens").unlink()
    refused([tmp_path], "needs one valid.txt")


def test_one_long_chat_in_a_folder_is_cut_so_that_it_can_be_split(tmp_path):
    (tmp_path / "group.txt").write_text("see you at noon\n" * 1000)
    assert [len(part) for part in read_corpus([tmp_path], 0.1, ReadOptions())[:3]] == [8, 1, 1]


def test_a_word_repeated_in_one_conversation_stays_out_of_the_vocabulary():
    assert vocabulary([["hi", *["ilse"] * 9], ["hi"]], 100, 2) == [*SPECIAL, "hi"]


def test_chat_is_split_into_words_and_joined_into_lines():
    assert chat_words("Hi [PERSON_1],\r\n नमस्ते 你好 42!") == [
        "hi",
        "[person_1]",
        ",",
        "नमस्ते",
        "你",
        "好",
        "42",
        "!",
    ]
    assert as_text(["a", "b", "<eos>", "c", "<eos>"]) == "a b\nc"


@settings(derandomize=True, max_examples=50)
@given(st.integers(10, 300), st.floats(0.01, 0.4))
def test_the_three_parts_share_no_conversation_and_lose_none(count, share):
    parts = split(range(count), share)
    assert all(parts)
    assert sorted(number for part in parts for number in part) == list(range(count))
