import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.batch import anonymize_path
from anonymizer.errors import AnonymizerError
from tests.logs import PlainEngine, rewritten

ROWS = '7,Hope,"Amara, hi"\n8,bot,"a ""b""\nc"\n7,bot,Søren\n'
CLEAN = "conversation_id,author,text\n" + ROWS


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace(",", ";").replace("; ", ", "),
        lambda text: text.replace(",", "\t").replace("\t ", ", "),
        lambda text: "sep=|\n" + text.replace(",", "|").replace("| ", ", "),
        lambda text: text.replace("conversation_id,author,text", " Conversation ID,AUTHOR,Nachricht "),
        lambda text: "Chat export, March\nSupport desk,,\n\n" + text,
        lambda text: text.replace("text\n", "text\n\n,,\n") + "\n,,\nTotal: 3 rows\n",
        lambda text: text.replace("text\n", "text\nconversation_id,author,text\n"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, save):
    engine = PlainEngine()
    clean = rewritten(tmp_path, "clean.csv", CLEAN)
    assert 'epoH,"Chiamaka, hi"' in clean
    assert rewritten(tmp_path, "saved.csv", save(CLEAN), engine) == save(clean)
    assert [len(turns) for turns in engine.turns()] == [2, 1]


def test_titles_headers_and_unknown_columns_are_scanned(tmp_path):
    text = "For Amara\ntext,Okonjo,x,x\nhi,1,Amara,Søren\n"
    assert rewritten(tmp_path, "log.csv", text) == "For Chiamaka\ntext,Eze,x,x\nhi,1,Chiamaka,Åke\n"


@pytest.mark.parametrize("text", ["1,Amara,hi\n2,bot,Amara\n", "Amara\nhi, Amara\n", "text\nhi, Amara\n"])
def test_no_header_or_one_column(tmp_path, text):
    assert rewritten(tmp_path, "log.csv", text) == text.replace("Amara", "Chiamaka")


def test_the_column_with_sentences_is_the_text_when_no_name_says_so(tmp_path):
    engine = PlainEngine()
    rewritten(tmp_path, "log.csv", "a,b,c\nYour name?,1,x\nhope,2,y\n", engine)
    assert engine.turns() == [["Your name?", "hope"]]


def test_a_row_without_an_id_belongs_to_the_conversation_above(tmp_path):
    engine = PlainEngine()
    rewritten(tmp_path, "log.csv", "chat_id,text\n1,a\n,b\n2,c\n,d\n", engine)
    assert engine.turns() == [["a", "b"], ["c", "d"]]


def test_only_a_table_of_conversations_has_their_ids_under_id(tmp_path):
    listed = rewritten(tmp_path, "chats.csv", "id,topic\n7,a\n").split()[1].split(",")[0]
    assert rewritten(tmp_path, "chats.csv", "id,chat_id,text\n7,7,a\n").split()[1] == f"7,{listed},a"
    assert listed != "7"


def test_formulas_become_text_and_are_counted(tmp_path):
    formulas, others = ["=1+1", "@SUM(A1)", "-2+3", "+cmd|x", "\t=A1"], ["-5", "+1.5", "+1 202 555 0143", "-"]
    (tmp_path / "log.csv").write_text("n,text\n" + "".join(f"1,{cell}\n" for cell in formulas + others))
    summary = anonymize_path(tmp_path / "log.csv", tmp_path / "out.csv", PlainEngine())
    cells = [line[2:] for line in (tmp_path / "out.csv").read_text().splitlines()[1:]]
    assert cells == ["'" + formula for formula in formulas] + others
    assert "Wrote 5 formula cells as text." in summary.remarks()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('7,bot,"Amara\n7,bot,hi\n', "quote"),
        ('7,bot,"Amara\n7,bot,"hi"\n', "quote"),
        ("7,bot,hi, Amara\n", "4 cells"),
    ],
)
def test_a_broken_row_is_named_or_dropped(tmp_path, row, cause):
    with pytest.raises(AnonymizerError, match=f"log.csv, line 6: .*{cause}"):
        rewritten(tmp_path, "log.csv", CLEAN + row)
    assert rewritten(tmp_path, "log.csv", CLEAN + row, skip_bad=True) == rewritten(tmp_path, "log.csv", CLEAN)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.lists(st.lists(st.sampled_from([*',;"\n\r é', "Amara "])).map("".join), min_size=2, max_size=2)
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, rows, delimiter, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([["text", "reply"], *rows])
    new = rewritten(tmp_path_factory.getbasetemp(), "any.csv", text.getvalue())
    assert new == text.getvalue().replace("Amara", "Chiamaka")
