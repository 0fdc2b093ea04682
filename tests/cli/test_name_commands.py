import json

from click.testing import CliRunner

from anonymizer.cli import main


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, **options)


def test_origin_prints_a_line_for_each_name():
    lines = run("origin", "Hiroshi Tanaka", "Khalid", "--top", "2").output.splitlines()
    assert [line.count("%") for line in lines] == [2, 2]
    assert lines[0].split()[2] == "JP"


def test_origin_reads_standard_input_and_writes_json():
    output = run("origin", "-", "--json", input="\ufeffZoë\r\n\r\nKhalid\r\n").output
    assert [json.loads(line)["name"] for line in output.splitlines()] == ["Zoë", "Khalid"]


def test_explain_goes_letter_by_letter():
    assert [line.split()[0] for line in run("origin", "Eze", "--explain").output.splitlines()] == [
        "e",
        "ez",
        "eze",
    ]


def test_generate_prints_the_number_asked_for():
    lines = run("generate", "NG", "--part", "full", "-n", "4").output.splitlines()
    assert [len(line.split()) for line in lines] == [2] * 4


def test_an_unknown_country_is_explained():
    result = run("generate", "Nigeria")
    assert result.exit_code == 1
    assert "ISO code" in result.output
