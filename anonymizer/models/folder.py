"""A trained model on disk: a folder with `model.json`, ONNX graphs and plain arrays."""

import json
import os
from pathlib import Path
from typing import Any

from anonymizer.errors import AnonymizerError

FORMAT_VERSION = 1
MANIFEST = "model.json"
SHIPPED = Path(__file__).parent / "weights"


def read_manifest(folder: str | Path) -> dict[str, Any]:
    try:
        manifest = json.loads((Path(folder) / MANIFEST).read_bytes())
        version, _ = manifest["version"], manifest["kind"]
    except (OSError, ValueError, KeyError, TypeError):
        raise AnonymizerError(
            f"{folder}: no readable {MANIFEST}. Name a folder written by `chat-anonymizer train`."
        ) from None
    if version != FORMAT_VERSION:
        raise AnonymizerError(
            f"{folder}: model format {version}, and this release reads {FORMAT_VERSION}. "
            "Upgrade chat-anonymizer."
        )
    return manifest


def write_manifest(folder: Path, kind: str, **entries: Any) -> None:
    manifest = {"version": FORMAT_VERSION, "kind": kind, **entries}
    (folder / MANIFEST).write_text(
        json.dumps(manifest, ensure_ascii=False, indent=1) + "\n", encoding="utf-8"
    )


class ModelFolder:
    """A model of one kind; the shipped one if no path is given."""

    def __init__(self, kind: str, path: str | Path | None = None) -> None:
        self.path = Path(path) if path else SHIPPED / kind
        self.manifest = read_manifest(self.path)
        if self.manifest["kind"] != kind:
            raise AnonymizerError(f"{self.path} holds a {self.manifest['kind']} model; name a {kind} model.")

    def session(self, graph: str) -> Any:
        """An onnxruntime session on one thread: workers are processes, and results must not vary."""
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        file = self.path / f"{graph}.onnx"
        if not file.is_file():
            raise AnonymizerError(f"{file} is missing. Copy the whole model folder.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        # Input shapes vary, and what onnxruntime keeps for each adds up.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
