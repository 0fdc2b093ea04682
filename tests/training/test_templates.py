import random

from anonymizer.training.tagger.examples import PLAIN, Templates


def test_every_template_is_written_in_the_notation():
    templates, rng = Templates(), random.Random(0)
    for language, line in templates.lines:
        example = templates.filled(language, line, rng)
        plain = "".join(run.text for run in example.runs if run.kind == PLAIN)
        assert example.runs != [("", PLAIN, "")], line
        assert not any(f"{{{slot}" in plain.lower() for slot in ("name", "given", "family", "full")), line


def test_a_language_may_have_several_files():
    templates, rng = Templates(), random.Random(0)
    assert not any("." in language for language, _ in templates.lines)
    assert {templates.draw(rng, "en").language for _ in range(50)} == {"en"}
