import re
from pathlib import Path

import pytest

from anonymizer import Anonymizer

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert isinstance(names["anon"], Anonymizer)


def test_the_settings_example_works(tmp_path):
    (tmp_path / "s.yml").write_text(blocks("docs/settings.md", "yaml")[0])
    result = Anonymizer("k", tmp_path / "s.yml").anonymize("I'm Sara. Your locker B12 is ready.")
    assert [replacement.label for replacement in result.replacements] == ["LOCKER"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+\.\w+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
