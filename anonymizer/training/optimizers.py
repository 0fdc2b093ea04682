"""Which optimizer moves which of a network's parameters."""

from collections import defaultdict

import torch
from torch import nn

from anonymizer.training.hardware import has_bfloat16

_MUON_PACE = 1.5
_TABLE_PACE = 30
_NARROWEST_MATRIX = 24
_MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    """Steps as `torch.optim.Muon` does, which always works in bfloat16 and so crawls on many processors."""

    def __init__(self, matrices: list[nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": decay})
        self._precision = torch.bfloat16 if has_bfloat16(matrices[0].device) else torch.float32

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        by_shape = defaultdict(list)
        for matrix in (each for each in group["params"] if each.grad is not None):
            if not (state := self.state[matrix]):
                state["momentum_buffer"] = torch.zeros_like(matrix)
            momentum = state["momentum_buffer"].lerp_(matrix.grad, 1 - _MOMENTUM)
            by_shape[matrix.shape].append((matrix, matrix.grad.lerp(momentum, _MOMENTUM)))
        for shape, pairs in by_shape.items():
            matrices, directions = zip(*pairs, strict=True)
            # At this size a step is about as large as one of AdamW's.
            size = group["lr"] * 0.2 * max(shape) ** 0.5
            steps = _orthogonal(torch.stack(directions).to(self._precision))
            for matrix, step in zip(matrices, steps, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(step, alpha=size)


def _orthogonal(stack: torch.Tensor) -> torch.Tensor:
    """Brings each matrix's singular values near 1, with the polynomial of Jordan et al. 2024."""
    if stack.shape[1] > stack.shape[2]:
        return _orthogonal(stack.mT).mT
    stack = stack / stack.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(5):
        square = stack @ stack.mT
        stack = stack.baddbmm(square.baddbmm(square, square, beta=-4.775, alpha=2.0315), stack, beta=3.4445)
    return stack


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
            optimizers.append(Muon(matrices, rate * _MUON_PACE, decay))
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
