import json

import pytest
from click.testing import CliRunner

from anonymizer.cli import main
from anonymizer.evaluation.labelled import read_labelled
from anonymizer.evaluation.leaks import Tally
from anonymizer.records import Finding


def test_a_half_covered_word_leaks_and_unscored_words_count_for_nothing():
    tally = Tally()
    gold = [Finding(0, 13, "PERSON"), Finding(18, 22, "PET")]
    replaced = [Finding(0, 10, "PERSON"), Finding(14, 22, "PERSON")]
    assert tally.add("Ilse T Kamara and Fido 王", gold, replaced) == 1
    assert (tally.leak_rate, tally.false_alarms_per_1000) == (0.5, 500)


def evaluate(tmp_path, rows, *flags):
    (tmp_path / "l.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return CliRunner().invoke(main, ["evaluate", str(tmp_path / "l.jsonl"), *flags])


def test_figures_by_label_and_language(tmp_path):
    rows = [
        {"text": "my name is Priya", "spans": [[11, 16, "PERSON"]], "lang": "en"},
        {"text": "me llamo Marta", "spans": [[9, 14, "PERSON"]], "lang": "es"},
    ]
    figures = json.loads(evaluate(tmp_path, rows, "--json", "--allow", "Marta").output)
    assert (figures["leak_rate"], figures["clean_conversations"]) == (0.5, 0.5)
    assert {code: row["leak_rate"] for code, row in figures["languages"].items()} == {"en": 0, "es": 1}
    assert "Conversations with nothing missed: 100.0%" in evaluate(tmp_path, rows).output


@pytest.mark.parametrize("spans", [None, [[0, 99, "PERSON"]], [["0", 2, "PERSON"]]])
def test_a_bad_row_gives_its_line_and_no_text(tmp_path, spans):
    result = evaluate(tmp_path, [{"text": "ok", "spans": []}, {"text": "Priya", "spans": spans}])
    assert result.exit_code == 1
    assert "l.jsonl, line 2" in result.output
    assert "Priya" not in result.output


def test_rasa_annotations_become_spans(tmp_path):
    (tmp_path / "nlu.yml").write_text(
        "nlu:\n- intent: inform\n  examples: |\n"
        '    - I am [Bill]{"entity": "first_name", "value": "W"} of [NYC](city:New York)\n'
        "- lookup: name\n  examples: |\n    - Ann\n"
    )
    (message,) = read_labelled(tmp_path / "nlu.yml")
    assert (message.text, message.spans) == (
        "I am Bill of NYC",
        [Finding(5, 9, "PERSON"), Finding(13, 16, "CITY")],
    )


def test_docbin_entities_become_spans(tmp_path):
    import spacy
    from spacy.tokens import DocBin

    doc = spacy.blank("en")("I am Bill")
    doc.ents = [doc.char_span(5, 9, "PER")]
    DocBin(docs=[doc]).to_disk(tmp_path / "d.spacy")
    assert [message.spans for message in read_labelled(tmp_path / "d.spacy")] == [[Finding(5, 9, "PERSON")]]
