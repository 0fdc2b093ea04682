"""Which optimizer moves which of a network's parameters."""

import torch
from torch import nn

_MUON_PACE = 1.5
_NARROWEST_MATRIX = 24


def dense_parameters(network: nn.Module) -> list[nn.Parameter]:
    sparse = {table.weight for table in _tables(network) if table.sparse}
    return [each for each in network.parameters() if each.requires_grad and each not in sparse]


def optimizers_for(network: nn.Module, name: str, rate: float, decay: float) -> list[torch.optim.Optimizer]:
    """The named optimizer, and a lazy Adam for tables made with `sparse=True`."""
    dense, optimizers = dense_parameters(network), list[torch.optim.Optimizer]()
    if name == "muon":
        # Muon suits the matrices between layers; AdamW moves the rest.
        tables = {table.weight for table in _tables(network)}
        matrices = [p for p in dense if p.ndim == 2 and min(p.shape) >= _NARROWEST_MATRIX and p not in tables]
        dense = [p for p in dense if p not in set(matrices)]
        if matrices:
            optimizers.append(
                torch.optim.Muon(matrices, rate * _MUON_PACE, decay, adjust_lr_fn="match_rms_adamw")
            )
    # SGD and RMSProp add the decay to the gradient, so AdamW's figure must be scaled to mean the same.
    if name == "sgd":
        optimizers.append(torch.optim.SGD(dense, rate, momentum=0.9, weight_decay=decay * 1e-3))
    elif name == "rmsprop":
        optimizers.append(torch.optim.RMSprop(dense, rate, weight_decay=decay * 1e-3))
    else:
        optimizers.append(torch.optim.AdamW(dense, rate, weight_decay=decay, fused=True))
    if sparse := [table.weight for table in _tables(network) if table.sparse]:
        optimizers.append(torch.optim.SparseAdam(sparse, rate))
    return optimizers


def _tables(network: nn.Module) -> list[nn.Embedding]:
    return [module for module in network.modules() if isinstance(module, nn.Embedding)]
