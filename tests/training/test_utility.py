import json

import numpy as np
import pytest
from click.testing import CliRunner

from anonymizer.cli import main
from anonymizer.training import language
from anonymizer.training.language.corpus import Corpus
from anonymizer.training.utility import open_losses
from tests.training.chat_logs import NAMES, TINY, write_log


def utility(log, *flags):
    arguments = ["utility", str(log), *(f"--set={change}" for change in TINY), *flags]
    return CliRunner().invoke(main, arguments, env={"CHAT_ANONYMIZER_KEY": "test"})


def test_three_versions_are_scored_and_nothing_is_saved_or_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = utility(write_log(tmp_path / "chat.jsonl"), "--seeds=2", "--json")
    report = json.loads(result.stdout)
    assert report["conversations"] == {"train": 48, "valid": 6, "test": 6}
    assert report["test_words"] == {"overall": 96, "names": 6, "new_names": 0, "other_words": 90}
    figures = report["perplexity"]
    assert list(figures) == ["original", "surrogate", "placeholder"]
    assert len(set(figures["original"]["overall"]["seeds"])) == 2
    assert figures["surrogate"]["names"]["mean"] < figures["placeholder"]["names"]["mean"] / 5
    assert [file.name for file in tmp_path.iterdir()] == ["chat.jsonl"]
    assert not any(word in result.output.lower() for word in ("help", *map(str.lower, NAMES)))


def test_the_table_compares_each_version_with_the_original(tmp_path):
    rows = utility(write_log(tmp_path / "chat.jsonl"), "--seeds=1").stdout.splitlines()[4:]
    assert [row.split("|")[1].strip() for row in rows] == ["original", "surrogate", "placeholder"]
    assert "+0.0%" in rows[0]


def test_a_log_without_names_is_refused_before_training(tmp_path):
    result = utility(write_log(tmp_path / "chat.jsonl", names=[]))
    assert result.exit_code == 1
    assert "name nobody" in result.output
    assert "round" not in result.output


@pytest.mark.parametrize("known", [["a"], ["a", "b", "c"]])
def test_probabilities_over_the_logs_words_sum_to_one_whatever_the_vocabulary(known):
    task = language.new_task(language.Recipe(min_documents=1), Corpus([[*known, "<end>"]], [], []))
    task.network.eval()
    words = {*"abcdef", "<eos>", "<end>"}
    chances = [np.exp(-open_losses(task, [[word, "<end>"]], words)[0]) for word in words]
    assert sum(chances) == pytest.approx(1, abs=1e-4)
