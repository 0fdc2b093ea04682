import json
import pickle
import subprocess
import sys
import textwrap

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from anonymizer import AnonymizerError
from spacy_components import make_doc

TEXT = "my name is Amara Okonjo"


@pytest.fixture
def fresh_process(tmp_path):
    def run(code):
        script = tmp_path / "script.py"
        script.write_text(textwrap.dedent(code), encoding="utf-8")
        done = subprocess.run(
            [sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_a_fresh_process_needs_no_import_and_other_pipelines_pay_nothing(nlp, tmp_path, fresh_process):
    nlp.to_disk(tmp_path / "saved")
    untouched, *texts = fresh_process(f"""
        import json, sys, spacy
        nlp = spacy.blank("en")
        untouched = "anonymizer" not in sys.modules and not spacy.tokens.Span.has_extension("origin")
        nlp.add_pipe("anonymizer")
        print(json.dumps([untouched, *(n({TEXT!r})._.anonymized_text for n in (nlp, spacy.load("saved")))]))
    """)
    assert untouched
    assert texts == [nlp(TEXT)._.anonymized_text] * 2


def test_spawned_workers_agree_with_the_parent_even_without_a_key(fresh_process, monkeypatch):
    monkeypatch.delenv("CHAT_ANONYMIZER_KEY")
    two, one = fresh_process(f"""
        import json, multiprocessing, spacy
        from spacy_components import make_doc

        if __name__ == "__main__":
            multiprocessing.set_start_method("spawn")
            nlp = spacy.blank("en")
            nlp.add_pipe("anonymizer")
            nlp("the engine is loaded before the workers start")

            def surrogates(n_process):
                docs = [make_doc(nlp, {TEXT!r}, chat) for chat in ("a", "a", None, "b")]
                piped = nlp.pipe(docs, n_process=n_process, batch_size=1)
                return [doc.spans["pii"][0]._.surrogate for doc in piped]

            print(json.dumps([surrogates(2), surrogates(1)]))
    """)
    assert two == one
    assert two[0] == two[1] != two[3]


def test_nothing_saved_holds_the_key_or_a_name(pipeline, key, tmp_path):
    file = tmp_path / "settings.yml"
    file.write_text("deny: [Zyxwell]\n")
    nlp = pipeline(settings_file=str(file))
    component = nlp.get_pipe("anonymizer")
    # Another pipeline's Doc, as spaCy's own vocabulary remembers the words that it tokenizes.
    surrogate = component(make_doc(spacy.blank("en"), TEXT, "a"))._.pii_replacements[0]["surrogate"]
    nlp.to_disk(tmp_path / "saved")
    files = b"".join(path.read_bytes() for path in (tmp_path / "saved").rglob("*") if path.is_file())
    for saved in (files, nlp.to_bytes(), pickle.dumps(component)):
        assert not [word for word in (key, "Okonjo", "Zyxwell", surrogate) if word.encode() in saved]
    assert "Zyxwell" not in spacy.load(tmp_path / "saved")("the Zyxwell thing")._.anonymized_text
    file.unlink()
    with pytest.raises(AnonymizerError, match=r"settings\.yml"):
        spacy.load(tmp_path / "saved")(TEXT)


def test_a_saved_pipeline_carries_its_settings(pipeline, tmp_path):
    file = tmp_path / "settings.yml"
    file.write_text("mode: placeholder\ntypes: {EMAIL: 'off'}\n")
    nlp = pipeline(settings_file=str(file))
    nlp.to_disk(tmp_path / "saved")
    data = nlp.to_bytes()
    file.unlink()
    for loaded in (spacy.load(tmp_path / "saved"), pipeline().from_bytes(data)):
        assert loaded(f"{TEXT}, x@example.com")._.anonymized_text == "my name is [PERSON_1], x@example.com"
    component = pipeline().get_pipe("anonymizer")
    assert component.from_disk(tmp_path / "saved/anonymizer", exclude=["settings"]) is component
    assert component.anonymizer.settings.mode == "surrogate"


@pytest.mark.parametrize(("data", "message"), [(b'{"version": 2}', "has version 2"), (b"{", "damaged")])
def test_unreadable_state_is_refused(nlp, data, message):
    with pytest.raises(AnonymizerError, match=message):
        nlp.get_pipe("anonymizer").from_bytes(data)


def test_docs_survive_bytes_and_docbin(nlp):
    doc = nlp(TEXT)
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    for copy in (
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        *DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab),
    ):
        assert (
            f"my name is {copy.spans['pii'][0]._.surrogate}"
            == copy._.anonymized_text
            == doc._.anonymized_text
        )
    (bare,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert (bare.spans["pii"][0].text, bare.spans["pii"][0]._.surrogate) == ("Amara Okonjo", None)
