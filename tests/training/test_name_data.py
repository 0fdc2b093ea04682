import gzip

import numpy as np
import pandas as pd
import pytest

from anonymizer.errors import AnonymizerError
from anonymizer.text import fold
from anonymizer.training.name_data import Lottery, held_out, read_names
from anonymizer.training.name_data.chinese import is_pinyin
from anonymizer.training.name_data.parts import with_parts
from anonymizer.training.name_data.public import _PERMITTED
from anonymizer.training.name_data.south_asian import native_spellings, transliterate


def rows(path):
    return read_names([path])[["name", "part", "country", "gender", "count"]].values.tolist()


@pytest.mark.parametrize(
    "content",
    [
        "name,country,part,gender,count\nZoë,NA,given,f,3\nNan,TH,,,\n",
        "\ufeffName;Country;Part;Gender;Count\r\n Zoe\u0308 ;na;First;Female;3\r\n;;;;\r\nNan;TH\r\n",
        'name\tnationality\tpart\tgender\tcount\n"Zoë"\tNA\tgiven\tF\t3.0\n\nNan\tTH\t\t\t\n',
    ],
)
def test_a_csv_reads_alike_however_it_was_saved(tmp_path, content):
    (tmp_path / "names.csv").write_bytes(content.encode())
    assert rows(tmp_path / "names.csv") == [["Zoë", "given", "NA", "f", 3], ["Nan", "", "TH", "", 1]]


def test_each_text_file_is_a_class(tmp_path):
    (tmp_path / "Irish.txt").write_text("O'Neill\n\nSeán Ó Sé\n", encoding="utf-8")
    (tmp_path / "Polish.txt").write_text("Nowak\n")
    assert [row[:3] for row in rows(tmp_path)] == [
        ["O'Neill", "", "Irish"],
        ["Seán Ó Sé", "full", "Irish"],
        ["Nowak", "", "Polish"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"first,land\nAda,NG\n", "columns 'name' and 'country'"),
        (b"name,country\nAda,NG\nEze,\n", "line 3: the country is empty"),
        (b"name,country\n123,NG\n", "line 2: a name needs a letter"),
        (b"name,country\nEze, Ada,NG\n", "line 2: more fields"),
        (b"name,country,gender\nAda,NG,x\n", "line 2: 'gender'"),
        (b"name,country,count\nAda,NG,nan\n", "line 2: 'count'"),
        (b'name,country\n"Ada,NG\n', "quotes"),
        (b"name,country\nZo\xeb,NL\n", "not UTF-8"),
        (b"name,country\n", "no names"),
    ],
)
def test_bad_data_is_refused_with_its_line_and_cause(tmp_path, content, message):
    (tmp_path / "names.csv").write_bytes(content)
    with pytest.raises(AnonymizerError, match=message):
        read_names([tmp_path / "names.csv"])


def test_the_collection_gives_only_permitted_rows(tmp_path, monkeypatch):
    for packages in ("faker_names", "gap_fillers"):
        monkeypatch.setattr(f"anonymizer.training.name_data.public.{packages}", pd.DataFrame)
    files = {
        "wikidata_by_country": ["Ada\tgiven\tNG\tng\tf\t2"],
        "stats_other_terms": ["Iara\tgiven\tBR\tIBGE\tf\t9", "Kari\tgiven\tNO\tSSB\tf\t9"],
        "book_surnames": ["Eze\tfamily\tNG\tNigerian\t\t1"],
    }
    for file, lines in files.items():
        text = "\n".join(["name\tpart\tcountry\tlabel\tgender\tcount", *lines])
        (tmp_path / f"{file}.tsv.gz").write_bytes(gzip.compress(text.encode()))
    assert sorted(row[0] for row in rows(tmp_path)) == ["Ada", "Iara"]
    assert not {"book_surnames", "tutorial_surnames", "korea_given", "nana_dev"} & set(_PERMITTED)


def test_full_names_give_their_parts_in_the_order_of_their_country(tmp_path):
    (tmp_path / "n.csv").write_text(
        "name,country\nWang Wei,CN\nLei Wang,CN\nWang Fang,CN\nAnn Wang,CN\nAda Eze,NG\n"
    )
    names = with_parts(read_names([tmp_path / "n.csv"]))
    assert set(names.name[names.part == "family"]) == {"Wang", "Eze"}


def test_validation_shares_no_spelling_of_a_name_with_training():
    names = read_names([]).assign(weight=1.0)
    validating = held_out(names, 0.1)
    assert 0.05 < validating.mean() < 0.15
    assert set(map(fold, names.name[validating])).isdisjoint(map(fold, names.name[~validating]))


def test_a_deal_gives_each_row_its_due():
    rows = Lottery(pd.Series([1.0, 3.0, 2.0], index=[5, 6, 7])).deal(np.random.default_rng(0), 12)
    assert sorted(rows) == [5] * 2 + [6] * 6 + [7] * 4
    assert list(rows) != sorted(rows)


@pytest.mark.parametrize(
    ("name", "script", "expected"),
    [
        ("राहुल", "Kannada", "ರಾಹುಲ್"),
        ("कृष्ण", "Telugu", "కృష్ణ"),
        ("मोहन", "Malayalam", "മോഹൻ"),
        ("अरविंद", "Malayalam", "അരവിന്ദ്"),
        ("संजय", "Gujarati", "સંજય"),
        ("हरप्रीत", "Gurmukhi", "ਹਰਪ੍ਰੀਤ"),
        ("जॉन", "Kannada", ""),
    ],
)
def test_a_devanagari_name_is_written_in_a_sister_script(name, script, expected):
    assert transliterate(name, script) == expected


def test_romanized_names_are_found_in_the_word_lists():
    found = native_spellings(["Srinivas", "Sameer", "Chidambaram", "Xqzzyk"], "hi", "Devanagari")
    assert found == {"Srinivas": "श्रीनिवास", "Sameer": "समीर", "Chidambaram": "चिदंबरम"}


def test_pinyin():
    assert all(is_pinyin(name, "given") for name in ("Jiangkai", "Wei", "Xiao'an"))
    assert not any(is_pinyin(name, "family") for name in ("Wong", "Lee", "Tsai"))
