from pathlib import Path

import pytest

from anonymizer import Anonymizer, AnonymizerError, Settings

TEXT = "Hi, my name is Ilse Kamara, mail ilse@gmail.com"


def rewritten(text=TEXT, **settings):
    return Anonymizer("k", settings).anonymize(text).text


def test_placeholders_are_numbered_by_person():
    text = "My name is Ilse Kamara and my son is Tobias. Regards, Ilse"
    assert (
        rewritten(text, mode="placeholder")
        == "My name is [PERSON_1] and my son is [PERSON_2]. Regards, [PERSON_1]"
    )


def test_each_type_has_its_own_mode():
    assert rewritten(mode="mask", types={"EMAIL": "placeholder"}) == "Hi, my name is ****, mail [EMAIL_1]"
    assert rewritten(mode="mask", types={"PERSON": "off"}) == "Hi, my name is Ilse Kamara, mail ****"


def test_a_type_that_is_off_still_loses_the_names_in_it():
    assert rewritten(mode="mask", types={"EMAIL": "off"}) == "Hi, my name is ****, mail ****@gmail.com"


def test_the_allow_list_spares_the_bot_and_not_a_namesake():
    text = "Hi, I'm Sara, your assistant. Am I speaking to Sara Lindqvist?"
    assert (
        rewritten(text, mode="mask", allow=["sara"]) == "Hi, I'm Sara, your assistant. Am I speaking to ****?"
    )


def test_the_deny_list_matches_whole_words_in_any_case():
    assert rewritten("the TABLE and the tables", mode="mask", deny=["Table"]) == "the **** and the tables"


def test_own_patterns_make_own_types():
    settings = {"mode": "placeholder", "patterns": {"LOCKER": r"locker (?P<value>\w\d)"}}
    assert rewritten("open locker b7 now", **settings) == "open locker [LOCKER_1] now"


def test_dataset_scope_keeps_a_surrogate_across_conversations():
    anonymizer = Anonymizer("k", {"scope": "dataset"})
    assert len({anonymizer.anonymize(TEXT, f"c{number}").text for number in range(5)}) == 1


def test_a_spacy_pipeline_adds_names(tmp_path):
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "table"}])
    nlp.to_disk(tmp_path)
    assert rewritten("book a table now", mode="mask", spacy_model=str(tmp_path)) == "book a **** now"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("treshold: 0.2", "Did you mean 'threshold'"),
        ("types: {email: off}", "Did you mean 'EMAIL'"),
        ("mode: masks", "Did you mean 'mask'"),
        ("threshold: 25", "between 0 and 1"),
        ("allow: Sara", "must be a list"),
        ("patterns: {X: '('}", "not a regular expression"),
        ("version: 2", "Upgrade"),
        ("a: 1\n\tb: 2", "line 2"),
    ],
)
def test_bad_settings_name_the_file_and_the_remedy(tmp_path, content, message):
    (tmp_path / "s.yml").write_text(content)
    with pytest.raises(AnonymizerError, match=rf"s\.yml.*{message}"):
        Settings.load(tmp_path / "s.yml")


def test_a_version_1_file_opens_whole_as_windows_saves_it(tmp_path):
    content = "\ufeffversion: 1\r\ntypes:\r\n  URL: off\r\nallow: [Zoë]\r\nmodels: {tagger: mine}\r\n"
    (tmp_path / "s.yml").write_bytes(content.encode())
    settings = Settings.load(tmp_path / "s.yml")
    assert (settings.types, settings.allow) == ({"URL": "off"}, ("Zoë",))
    assert settings.models.tagger == str(tmp_path / "mine")


def test_the_example_file_holds_the_defaults():
    assert Settings.load(Path(__file__).parents[1] / "config/settings.yml") == Settings()
