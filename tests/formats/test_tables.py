import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from anonymizer.batch import anonymize_dataframe, anonymize_path
from anonymizer.errors import AnonymizerError
from tests.logs import PlainEngine, rewritten


def test_parquet_keeps_types_and_untouched_values(tmp_path):
    def table(name, phone, user):
        return pa.table(
            {
                "user_id": user,
                "text": pa.array([name, None], pa.large_string()),
                "tag": pa.array([name, "x"]).dictionary_encode(),
                "nested": [{"who": [name], "n": 2**62}, None],
                "map": pa.array([[(name, name)], []], pa.map_(pa.string(), pa.string())),
                "phone": [phone, None],
                "at": pa.array([1741079700123456789, None], pa.timestamp("ns", "UTC")),
                "score": [0.1, float("inf")],
            },
            metadata={"owner": name},
        )

    packed = io.BytesIO()
    pq.write_table(table("Amara", 5550143, pa.array([1, 2], pa.int32())), packed, compression="none")
    content = rewritten(tmp_path, "log.parquet", packed.getvalue())
    new = pq.read_table(io.BytesIO(content))
    assert new.equals(table("Chiamaka", 3410555, new["user_id"]))
    assert new["user_id"].type == pa.int32()
    assert new["user_id"].to_pylist() != [1, 2]
    assert new.schema.metadata == {b"owner": b"Chiamaka"}
    assert b"Amara" not in content


def test_parquet_from_pandas_keeps_its_index_but_no_unused_category(tmp_path):
    tags = pd.Categorical(["x"], categories=["x", "Amara"])
    frame = pd.DataFrame({"tag": tags, "text": ["Amara"]}, index=pd.Index([5], name="n"))
    frame.attrs["by"] = "Amara"
    content = rewritten(tmp_path, "log.parquet", frame.to_parquet(compression=None))
    assert pd.read_parquet(io.BytesIO(content)).to_dict("index") == {5: {"tag": "x", "text": "Chiamaka"}}
    assert b"Amara" not in content


def test_a_workbook_keeps_its_look_and_hides_nobody(tmp_path):
    book = openpyxl.Workbook()
    book.properties.creator = "Amara"
    sheet = book.active
    sheet.title = "Amara"
    sheet.oddHeader.center.text = "Amara"
    when = datetime.datetime(2025, 3, 4, 9, 15)
    for row in (
        ["Export for Amara"],
        [],
        ["Sent", "Author", "Message"],
        [when, "Hope", '="Amara"'],
        [1.5, "bot", "hi"],
    ):
        sheet.append(row)
    sheet["C5"].comment = openpyxl.comments.Comment("ask Amara", "Amara")
    sheet["C5"].hyperlink = "mailto:amara@example.com"
    sheet["A3"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("hidden").append(["Amara"])
    book["hidden"].sheet_state = "hidden"
    book.save(tmp_path / "log.xlsx")

    summary = anonymize_path(tmp_path / "log.xlsx", tmp_path / "out.xlsx", PlainEngine())

    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Chiamaka"]
    assert list(sheet.values)[2:] == [
        ("Sent", "Author", "Message"),
        (when, "epoH", '="Chiamaka"'),
        (1.5, "bot", "hi"),
    ]
    assert (sheet["C4"].data_type, summary.notes.formulas) == ("s", 1)
    assert (sheet["A3"].font.bold, sheet["C5"].comment.text) == (True, "ask Chiamaka")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as parts:
        assert [name for name in parts.namelist() if b"amara" in parts.read(name).lower()] == []
        assert {part.date_time[0] for part in parts.infolist()} == {1980}


@pytest.mark.parametrize("name", ["log.xlsx", "log.parquet", "log.db", "log.sql"])
def test_a_damaged_file_is_refused(tmp_path, name):
    with pytest.raises(AnonymizerError, match=name):
        rewritten(tmp_path, name, b"SQLite format 3\0 Amara" if name == "log.db" else b"PK Amara")


def test_a_dataframe_keeps_its_dtypes_and_is_not_changed():
    def frame(name, phone):
        content = {
            "text": pd.array([name, None], dtype="string"),
            "tag": pd.Categorical(["x", name], categories=[name, "x"], ordered=True),
            "phone": pd.array([phone, None], dtype="Int64"),
            "mobile": [float(phone), float("nan")],
            "at": pd.to_datetime(["2025-03-04 09:15:00.123456789", None]),
            "any": [{"k": (name,)}, [name]],
            name: [True, False],
        }
        return pd.DataFrame(content).set_axis(pd.Index([name, name], name="key"))

    original = frame("Amara", 5550143)
    pd.testing.assert_frame_equal(anonymize_dataframe(original, PlainEngine()), frame("Chiamaka", 3410555))
    pd.testing.assert_frame_equal(original, frame("Amara", 5550143))


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(),
        pd.DataFrame({"text": []}),
        pd.DataFrame([[1, 2]]),
        pd.DataFrame([[1, 2]], columns=["a", "a"]),
    ],
)
def test_odd_dataframes_come_back(frame):
    pd.testing.assert_frame_equal(anonymize_dataframe(frame, PlainEngine()), frame)


def test_narrow_ids_are_widened_and_still_join():
    frame = pd.DataFrame({"conversation_id": pd.array([1, 2, 1], dtype="int8"), "text": list("abc")})
    engine = PlainEngine()
    first, second, third = anonymize_dataframe(frame, engine)["conversation_id"]
    assert first == third != second
    assert engine.turns() == [["a", "c"], ["b"]]


def test_scales_and_bins_come_back_whole_but_for_a_name():
    def frame(*people):
        return pd.DataFrame(
            {
                "text": ["hi"] * 3,
                "bin": pd.cut([20, 25, 40], [18, 30, 50, 70]),
                "stars": pd.Categorical([1, 1, 2], range(1, 6), ordered=True),
                "rank": pd.Categorical(["x"] * 3, ["x", *people], ordered=True),
            }
        )

    pd.testing.assert_frame_equal(anonymize_dataframe(frame("Amara"), PlainEngine()), frame())


def test_an_unsigned_id_stays_one():
    ids = pd.DataFrame({"text": ["hi"], "user_id": pd.array([2**64 - 5], dtype="uint64")})
    new = anonymize_dataframe(ids, PlainEngine()).user_id
    assert new.dtype == "uint64"
    assert new[0] != ids.user_id[0]


def test_parquet_hides_no_value_in_a_map_or_a_range_index(tmp_path):
    index = pd.RangeIndex(88123, 88124, name="user_id")
    table = pa.Table.from_pandas(pd.DataFrame({"text": ["hi"]}, index=index))
    table = table.append_column("more", pa.array([[("zip", "10115")]], pa.map_(pa.string(), pa.string())))
    pq.write_table(table, written := io.BytesIO())
    content = rewritten(tmp_path, "log.parquet", written.getvalue())
    assert b"88123" not in content
    assert pd.read_parquet(io.BytesIO(content)).more[0] == [("zip", "51101")]


def test_a_form_in_a_workbook_loses_its_values(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Postcode", "10115"], ["PIN", 4821]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    new = openpyxl.load_workbook(io.BytesIO(rewritten(tmp_path, "form.xlsx", saved.getvalue())))
    assert list(new.active.values) == [("Postcode", "51101"), ("PIN", 1284)]
