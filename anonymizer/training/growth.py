"""Fine-tuning a name model on data that adds classes."""

from pathlib import Path

import torch
from torch import nn

from anonymizer.training.export import load_weights


def inherit(network: nn.Module, base: nn.Module, graph: Path) -> None:
    """Load `graph` into `base`, and copy that into `network`, whose tensors may have more rows."""
    load_weights(base, graph)
    with torch.no_grad():
        for grown, known in zip(network.parameters(), base.parameters(), strict=True):
            grown[: len(known)] = known
