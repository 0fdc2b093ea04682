import numpy as np
import pytest
import torch
from torch import nn

from anonymizer.models.graphs import Graph
from anonymizer.training.export import export, load_weights
from anonymizer.training.recurrent import Recurrent, RecurrentShape


class Network(nn.Module):
    def __init__(self, cell, seed):
        super().__init__()
        torch.manual_seed(seed)
        self.table = nn.Embedding(8000, 32)
        self.recurrent = Recurrent(
            32, RecurrentShape(cell, layers=2, width=48, bidirectional=True, dropout=0.5)
        )

    def forward(self, words):
        return self.recurrent(self.table(words))[0]


@pytest.mark.parametrize("cell", ["tanh", "relu", "gru", "lstm"])
def test_a_shrunk_graph_agrees_with_torch_at_other_sizes_and_gives_its_weights_back(tmp_path, cell):
    network, path = Network(cell, 0), tmp_path / "network.onnx"
    export(network, path, {"words": torch.zeros(2, 1, dtype=torch.int64)}, ["states"], {"words": [0, 1]})
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 2 * sum(
        each.numel() for each in network.parameters()
    )

    words, other = torch.arange(21).reshape(7, 3), Network(cell, 1).eval()
    [exported] = Graph(path).run(None, {"words": words.numpy()})
    load_weights(other, path)
    with torch.no_grad():
        np.testing.assert_allclose(exported, network(words), atol=0.03)
        np.testing.assert_allclose(exported, other(words), atol=1e-4)
