"""The package as users install it, outside the checkout. Run by `make test-wheel`."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OFFLINE = """
import sys

def refuse_the_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        raise SystemExit(f"tried the network: {event}")

sys.addaudithook(refuse_the_network)
"""
USE_FROM_SPACY = """
import importlib.util, spacy

assert importlib.util.find_spec("torch") is None
nlp = spacy.blank("en")
nlp.add_pipe("anonymizer")
print(nlp("my name is Amara Okonjo")._.anonymized_text)
"""


@pytest.fixture(scope="module")
def wheel():
    (path,) = (ROOT / "dist").glob("*.whl")
    return path


def test_the_wheel_is_small_and_holds_only_our_packages(wheel):
    assert wheel.stat().st_size < 40_000_000
    with zipfile.ZipFile(wheel) as archive:
        folders = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert folders == {"anonymizer", "spacy_components"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_offline_and_without_torch(source, wheel, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1200)
        assert done.returncode == 0, done.stderr
        return done.stdout

    uv, programs = (sys.executable, "-m", "uv"), tmp_path / "venv/bin"
    run(*uv, "venv", "--python", sys.executable, "venv")
    run(*uv, "pip", "install", "--python", "venv", wheel if source == "wheel" else f"git+{ROOT.as_uri()}")
    (site_packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (site_packages / "offline.py").write_text(OFFLINE)
    (site_packages / "offline.pth").write_text("import offline\n")

    log = ROOT / "examples/chat_log.jsonl"
    run(programs / "chat-anonymizer", "run", log, "-o", "out.jsonl")
    texts = [json.loads(line)["text"] for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert len(texts) == len(log.read_bytes().splitlines())
    assert "okonjo" not in " ".join(texts).lower()
    from_spacy = run(programs / "python", "-c", USE_FROM_SPACY)
    assert from_spacy.startswith("my name is ") and "Okonjo" not in from_spacy
