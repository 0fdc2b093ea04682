import dataclasses
import json

import pytest
import torch
from torch import nn

from anonymizer.errors import AnonymizerError
from anonymizer.training.loop import CHECKPOINT, Diverged, Schedule, fit, write_record
from anonymizer.training.optimizers import Muon

SCHEDULE = Schedule(rounds=3, steps=30, learning_rate=0.05)


@dataclasses.dataclass
class Recipe:
    schedule: Schedule


class Line:
    """Learns y = 2x. `scripted` stands in for the validation losses."""

    def __init__(self, scripted=(), width=1, scale=1.0):
        torch.manual_seed(0)
        self.network = nn.Linear(width, 1, bias=False)
        self.scripted, self.scale, self.weights = list(scripted), scale, []

    def batches(self, seed):
        generator = torch.Generator().manual_seed(seed)
        while True:
            yield (torch.randn(8, 1, generator=generator),)

    def loss(self, batch):
        return self.scale * ((self.network(batch[0]) - 2 * batch[0]) ** 2).mean()

    def validate(self):
        self.weights.append(self.network.weight.item())
        return {"loss": self.scripted.pop(0) if self.scripted else abs(self.weights[-1] - 2)}

    def sample(self):
        return "a sample"


@pytest.mark.parametrize("optimizer", ["sgd", "rmsprop", "adamw"])
def test_each_optimizer_fits_and_shows_progress(optimizer, capsys):
    history = fit(Line(), dataclasses.replace(SCHEDULE, optimizer=optimizer))
    assert history[-1]["loss"] < 0.2
    assert capsys.readouterr().err.count("a sample") == 3


def test_muon_moves_a_matrix():
    task = Line()
    task.network = nn.Sequential(nn.Linear(1, 32), hidden := nn.Linear(32, 32), nn.Linear(32, 1))
    task.validate = lambda: {"loss": task.loss((torch.ones(1, 1),)).item()}
    before = hidden.weight.clone()
    assert fit(task, dataclasses.replace(SCHEDULE, optimizer="muon"))[-1]["loss"] < 0.1
    assert not torch.allclose(hidden.weight, before, atol=0.05)


def test_muon_steps_as_torch_does():
    torch.manual_seed(0)
    ours = [nn.Parameter(torch.randn(shape) / 10) for shape in ((24, 40), (40, 24), (40, 24))]
    theirs = [nn.Parameter(matrix.detach().clone()) for matrix in ours]
    optimizers = Muon(ours, 0.1, 0.5), torch.optim.Muon(theirs, 0.1, 0.5, adjust_lr_fn="match_rms_adamw")
    for _ in range(3):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = other.grad = torch.randn_like(one)
        for optimizer in optimizers:
            optimizer.step()
    for one, other in zip(ours, theirs, strict=True):
        assert torch.allclose(one, other, atol=0.005)


@pytest.mark.parametrize(("able", "precision"), [(True, torch.bfloat16), (False, torch.float32)])
def test_mixed_precision_needs_a_processor_that_has_it(able, precision, monkeypatch):
    monkeypatch.setattr("anonymizer.training.loop.has_bfloat16", lambda where: able)
    task, used = Line(), set()
    task.network.register_forward_hook(lambda network, inputs, output: used.add(output.dtype))
    fit(task, dataclasses.replace(SCHEDULE, bfloat16=True))
    assert used == {precision}


def test_the_last_round_is_kept_on_request(tmp_path):
    task, schedule = Line([1, 2, 3]), dataclasses.replace(SCHEDULE, keep="last")
    record = write_record(tmp_path, Recipe(schedule), task.network, fit(task, schedule))
    assert (task.network.weight.item(), record["metrics"]["loss"]) == (task.weights[-1], 3)


def test_the_seed_decides_the_result():
    def weights(seed):
        fit(task := Line(), dataclasses.replace(SCHEDULE, seed=seed))
        return task.weights

    assert weights(1) == weights(1) != weights(2)


def test_it_stops_early_and_keeps_and_records_the_best_round(tmp_path):
    task, schedule = Line([3, 1, 2, 2, 0]), Schedule(rounds=9, steps=2, patience=2)
    history = fit(task, schedule, tmp_path)
    assert len(history) == 4
    assert task.network.weight.item() == task.weights[1] != task.weights[3]
    write_record(tmp_path, Recipe(schedule), task.network, history)
    record = json.loads((tmp_path / "training.json").read_text())
    assert (record["metrics"]["loss"], record["parameters"], record["recipe"]["schedule"]["patience"]) == (
        1,
        1,
        2,
    )
    assert sorted(file.name for file in tmp_path.iterdir()) == ["loss.png", "training.json"]


def test_gradients_are_clipped():
    task = Line(scale=1e9)
    before = task.network.weight.item()
    fit(task, Schedule(rounds=1, steps=1, optimizer="sgd", learning_rate=0.1, clip=1.0))
    assert 0 < task.weights[0] - before <= 0.1


@pytest.mark.parametrize("fault", [{"scale": float("inf")}, {"scripted": [float("nan")]}])
def test_a_loss_that_is_no_number_ends_the_run(fault):
    with pytest.raises(Diverged, match="learning_rate"):
        fit(Line(**fault), SCHEDULE)


def test_a_checkpoint_that_does_not_fit_is_refused(tmp_path):
    def refused(task, schedule, message):
        with pytest.raises(AnonymizerError, match=message):
            fit(task, schedule, tmp_path, resume=True)

    refused(Line(), SCHEDULE, "nothing to resume")
    fit(Line(), SCHEDULE, tmp_path)
    refused(Line(width=2), SCHEDULE, "another recipe")
    refused(Line(), dataclasses.replace(SCHEDULE, optimizer="sgd"), "another recipe")
    (tmp_path / CHECKPOINT).write_bytes((tmp_path / CHECKPOINT).read_bytes()[:500])
    refused(Line(), SCHEDULE, "damaged")


@pytest.mark.parametrize(
    "setting", [{"rounds": 0}, {"clip": float("nan")}, {"seed": -1}, {"weight_decay": -1}]
)
def test_a_schedule_out_of_range_is_refused(setting):
    with pytest.raises(AnonymizerError, match=next(iter(setting))):
        Schedule(**setting)
