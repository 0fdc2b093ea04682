import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from anonymizer.cli import main
from anonymizer.training import loop
from anonymizer.training.recipes import load_recipe
from tests.training.chat_logs import TINY, write_log

LANGUAGE = ["language", "--data=chat.jsonl", *(f"--set={change}" for change in TINY)]
BRIEF = ["--set=schedule.rounds=1", "--set=schedule.steps=5"]
RECIPES = Path(__file__).parents[2] / "config" / "training"


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_log(tmp_path / "chat.jsonl")


def call(*arguments, code=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def results():
    return [json.loads(line) for line in Path("sweep.jsonl").read_text().splitlines()]


def test_a_run_leaves_a_folder_that_completes_a_prompt():
    assert "round 2/2" in call("train", *LANGUAGE).stderr
    files = {file.name for file in Path("language-model").iterdir()}
    assert files == {"model.json", "language.onnx", "vocabulary.json", "training.json", "loss.png"}
    assert call("complete", "language-model", "my name", "-n1", "--temperature=0").stdout == "my name is\n"


def test_name_models_train_from_a_csv_and_serve_the_other_commands():
    rows = [
        f"{a}{b}{c}{end},{land}"
        for a in "BDKLM"
        for b in "aeio"
        for c in "nrst"
        for land, end in (("PL", "ski"), ("IT", "ini"))
    ]
    Path("names.csv").write_text("\n".join(["name,country", *rows]))
    for kind in ("origin", "generator"):
        call("train", kind, "--data=names.csv", *BRIEF, "--set=recurrent.width=8")
    assert Path("origin-model/confusion.png").is_file()
    assert "PL" in call("origin", "Borski", "--model=origin-model").stdout
    call("run", "chat.jsonl", "-o", "out.jsonl", "--model=origin-model", "--model=generator-model")
    assert "Priya" not in Path("out.jsonl").read_text()


def test_the_shipped_tagger_is_fine_tuned_on_rasa_examples():
    Path("nlu.yml").write_text(
        "nlu:\n- intent: inform\n  examples: |\n    - it is for [Ilse](name)\n    - for me\n"
    )
    call("train", "tagger", "--from=shipped", "--data=nlu.yml", "-o", "tuned", *BRIEF)
    call("run", "chat.jsonl", "-o", "out.jsonl", "--model=tuned", "--mode=placeholder")
    assert json.loads(Path("out.jsonl").read_text().splitlines()[0])["text"] == "my name is [PERSON_1]"


def test_an_interrupted_run_resumes_to_the_same_model(monkeypatch):
    call("train", *LANGUAGE, "-o", "whole")
    train_round = loop._train_round

    def interrupted(*arguments):
        if arguments[-1] == 1:
            raise KeyboardInterrupt
        return train_round(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(loop, "_train_round", interrupted)
        call("train", *LANGUAGE, "-o", "halves", code=130)
    assert "Pass --resume" in call("train", *LANGUAGE, "-o", "halves", code=1).stderr
    assert "round 1/2" not in call("train", *LANGUAGE, "-o", "halves", "--resume").stderr
    assert Path("halves/language.onnx").read_bytes() == Path("whole/language.onnx").read_bytes()


def test_a_finished_model_is_overwritten_only_on_request():
    call("train", *LANGUAGE, "-o", "model")
    before = Path("model/language.onnx").read_bytes()
    for flags, message in (
        ([], "not empty"),
        (["--resume"], "is finished"),
        (["--from=model", "--overwrite"], "another folder"),
    ):
        assert message in call("train", *LANGUAGE, "-o", "model", *flags, code=1).stderr
    assert Path("model/language.onnx").read_bytes() == before
    call("train", *LANGUAGE, "-o", "model", "--overwrite", "--set=schedule.seed=1")
    assert Path("model/language.onnx").read_bytes() != before


def test_flags_change_the_file_and_the_file_changes_the_kinds_defaults():
    Path("recipe.yml").write_text("schedule: {rounds: 7, steps: 9}\nrecurrent:\n")
    flags = ["--recipe=recipe.yml", "--set=schedule.steps=3", "--set", "schedule.clip = 5e-1"]
    shown, defaults = (
        json.loads(call("train", "origin", "--show-recipe", *flags).stdout),
        load_recipe("origin"),
    )
    assert shown["schedule"] == vars(defaults.schedule) | {"rounds": 7, "steps": 3, "clip": 0.5}
    assert shown["recurrent"] == vars(defaults.recurrent)


@pytest.mark.parametrize("file", sorted(RECIPES.glob("*.yml")), ids=lambda file: file.stem)
def test_the_recipes_in_config_load(file):
    kind = {"wikitext": "language"}.get(file.stem, file.stem.partition("_")[0])
    assert load_recipe(kind, file) != load_recipe(kind)


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--set=recurrent.cel=gru", "Did you mean 'cell'?"),
        ("--set=recurrent.cell=gur", "Did you mean 'gru'?"),
        ("--set=schedule.rounds", "is not NAME=VALUE"),
        ("--set=schedule.rounds=many", "must be a whole number"),
        ("--set=schedule.rounds=[", "not valid YAML"),
        ("--set=recurrent.bidirectional=true", "cannot read ahead"),
        ("--recipe=missing.yml", "missing.yml: No such file"),
        ("--from=shipped", "No language model is shipped"),
        ("--from=nowhere", "no readable model.json"),
        ("--output=chat.jsonl/model", "Check the path"),
    ],
)
def test_mistakes_are_named_before_training(flag, message):
    stderr = call("train", *LANGUAGE, flag, code=1).stderr
    assert message in stderr
    assert "round 1" not in stderr


def test_a_sweep_ranks_its_grid_and_trains_only_what_is_new():
    table = call("sweep", *LANGUAGE, "--grid=schedule.steps=1,40").stdout
    assert [row.split("|")[2].strip() for row in table.splitlines()] == [
        "schedule.steps",
        "-" * 14,
        "40",
        "1",
    ]
    Path("sweep.jsonl").write_text(Path("sweep.jsonl").read_text().rstrip())
    again = call(
        "sweep", *LANGUAGE, "--grid=schedule.steps=1,40", "--grid=recurrent.cell=lstm,gru", "--keep=kept"
    )
    assert again.stderr.count("done before") == 2
    assert [row["recipe"]["recurrent"]["cell"] for row in results()] == ["lstm", "lstm", "gru", "gru"]
    assert Path("kept", results()[-1]["run"], "model.json").is_file()
    write_log(Path("chat.jsonl"), 61)
    assert "done before" not in call("sweep", *LANGUAGE, "--grid=schedule.steps=1").stderr


def test_a_run_that_diverges_does_not_end_the_sweep():
    grid = [
        "--set=recurrent.cell=relu",
        "--set=schedule.optimizer=sgd",
        "--grid=schedule.learning_rate=1e30,0.1",
    ]
    rows = call("sweep", *LANGUAGE, *grid).stdout.splitlines()[2:]
    assert [row.split("|")[1].strip() for row in rows] == ["1", "diverged"]


def test_a_sweep_checks_its_grid_and_results_file_first():
    assert "Did you mean 'gru'" in call("sweep", *LANGUAGE, "--grid=recurrent.cell=lstm,gur", code=1).stderr
    assert not Path("sweep.jsonl").exists()
    before = Path("chat.jsonl").read_bytes()
    stderr = call("sweep", *LANGUAGE, "--grid=window=5", "--results=chat.jsonl", code=1).stderr
    assert "chat.jsonl, line 1: not a sweep's result" in stderr
    assert Path("chat.jsonl").read_bytes() == before


def test_without_torch_help_works_and_training_says_what_to_install():
    def run(*arguments):
        program = "import sys; sys.modules['torch'] = None; from anonymizer.cli import main; main()"
        return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)

    assert "utility" in run("--help").stdout
    assert 'pip install ".[train]"' in run("train", "origin").stderr
