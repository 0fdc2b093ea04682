"""Runs an ONNX graph. Its large tables lie beside it as arrays, so that they are mapped and not loaded."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from anonymizer.errors import AnonymizerError

#: Ends the name of a graph's input that is such a table.
TABLE = ":int8"


class Graph:
    """On one thread: workers are processes, and results must not vary."""

    def __init__(self, file: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        # Input shapes vary, and what onnxruntime keeps for each adds up.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        # Once glibc has freed a block this large, it reuses smaller ones and does not map each one afresh.
        np.empty(16_000_000, np.uint8)
        self._session = onnxruntime.InferenceSession(
            str(_existing(file)), options, providers=["CPUExecutionProvider"]
        )
        self._tables = mapped_tables(file, (each.name for each in self._session.get_inputs()))

    def run(self, outputs: Sequence[str] | None, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        return self._session.run(outputs, {**inputs, **self._tables})


def probability(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(np.minimum(-log_odds, 30)))


def table_file(graph: Path, name: str) -> Path:
    return graph.with_name(f"{graph.stem}.{name.removesuffix(TABLE)}.npy")


def mapped_tables(graph: Path, inputs: Iterable[str]) -> dict[str, np.ndarray]:
    return {name: mapped(table_file(graph, name)) for name in inputs if name.endswith(TABLE)}


def mapped(file: Path) -> np.ndarray:
    return _mapped(file, _existing(file).stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _mapped(file: Path, version: int) -> np.ndarray:
    """Several stages read one table, and each mapping of it would count as memory."""
    return np.asarray(np.load(file, "r"))


def _existing(file: Path) -> Path:
    if not file.is_file():
        raise AnonymizerError(f"{file} is missing. Copy the whole model folder.")
    return file
