import re
from pathlib import Path


def test_the_manuals_examples_run(capsys):
    page = (Path(__file__).parents[2] / "docs/spacy.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), {})
    anonymized, finding = capsys.readouterr().out.splitlines()
    assert "Okonjo" not in anonymized
    assert finding.startswith("Amara Okonjo PERSON ")
