"""Which optimizer moves which of a network's parameters."""

import torch
from torch import nn

_MUON_PACE = 1.5
_TABLE_PACE = 30
_NARROWEST_MATRIX = 24


class RowAdagrad(torch.optim.Optimizer):
    """Adagrad with one sum for each row of a table. Unlike Adam, it lets the rows that come often settle."""

    def __init__(self, tables: list[torch.Tensor], rate: float) -> None:
        super().__init__(tables, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for table in (each for each in group["params"] if each.grad is not None):
            gradient = table.grad.coalesce()
            rows, values = gradient.indices()[0], gradient.values()
            if "sums" not in self.state[table]:
                self.state[table]["sums"] = table.new_zeros(len(table))
            squares = values.square().mean(1)
            sums = self.state[table]["sums"].index_add_(0, rows, squares)[rows]
            # With the mean added, a row's first gradient moves it little unless it is a large one.
            sizes = (sums + squares.mean() + 1e-30).rsqrt()
            table.index_add_(0, rows, values * (sizes * -group["lr"])[:, None])


def dense_parameters(network: nn.Module) -> list[nn.Parameter]:
    sparse = {table.weight for table in _tables(network) if table.sparse}
    return [each for each in network.parameters() if each.requires_grad and each not in sparse]


def optimizers_for(network: nn.Module, name: str, rate: float, decay: float) -> list[torch.optim.Optimizer]:
    """The named optimizer, and `RowAdagrad` for tables made with `sparse=True`."""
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
        optimizers.append(RowAdagrad(sparse, rate * _TABLE_PACE))
    return optimizers


def _tables(network: nn.Module) -> list[nn.Embedding]:
    return [module for module in network.modules() if isinstance(module, nn.Embedding)]
