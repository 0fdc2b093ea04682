"""A trained model on disk: a folder with `model.json`, ONNX graphs and plain arrays."""

import json
from pathlib import Path
from typing import Any

from anonymizer.errors import AnonymizerError
from anonymizer.models.graphs import Graph

FORMAT_VERSION = 2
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
    if version not in (1, FORMAT_VERSION):
        raise AnonymizerError(
            f"{folder}: model format {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade chat-anonymizer."
        )
    return _from_version_1(manifest) if version == 1 else manifest


def _from_version_1(manifest: dict[str, Any]) -> dict[str, Any]:
    """Version 2 added optional parts, which a version 1 model is without."""
    if manifest["kind"] == "origin" and "shape" in manifest:
        return manifest | {"shape": manifest["shape"] | {"words": False}, "counts": False}
    return manifest | {"scout": 0} if manifest["kind"] == "tagger" else manifest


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

    def session(self, graph: str) -> Graph:
        return Graph(self.path / f"{graph}.onnx")
