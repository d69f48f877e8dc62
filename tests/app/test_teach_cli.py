import io
import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from haggis_app.haggis_cli import main
from haggis_host.classes.classes import Classes
from haggis_host.classes.students import Students

FILE = Path(__file__).parents[1] / "formats" / "hand-in-1.json"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def test_files_alone_need_no_class_and_leave_nothing_behind(tmp_path):
    result = run("grades", "--data", tmp_path / "none", "--format", "json", FILE, FILE)
    (student,) = json.loads(result.stdout)["students"]
    assert (student["name"], student["solved"]) == ("Zoë North", ["singles.beat", "singles.race"])
    assert (student["stars"]["singles.beat"], student["reported"]) == (2, {"odds.card": 3})
    assert not list(tmp_path.iterdir())


def test_a_file_joins_its_students_row_and_a_class_is_chosen_by_name(store, tmp_path):
    for title, name in (("9b", "North, Zoe"), ("9c", "Bo")):
        Students(store, Classes(store).create(title).id).add(name)
    result = run("grades", "--data", tmp_path, "--class", "9B", FILE)
    assert (result.stdout.splitlines()[1:], result.stderr) == (['"North, Zoe",2,4,2,1'], "")
    result = run("grades", "--data", tmp_path, FILE)
    assert "“9c”, the class last taught" in result.stderr and "is not in the class" in result.stderr
    assert "only “9b” and “9c”" in run("grades", "--data", tmp_path, "--class", "9d").stderr


def test_a_workbook_goes_to_a_file_or_a_pipe(tmp_path):
    piped = run("grades", "--data", tmp_path, "--format", "xlsx", FILE).stdout_bytes
    run("grades", "--data", tmp_path, "--format", "xlsx", "-o", tmp_path / "out.xlsx", FILE)
    for source in (io.BytesIO(piped), tmp_path / "out.xlsx"):
        book = openpyxl.load_workbook(source)
        assert book["Grades"]["A2"].value == "Zoë North"
        assert [it.value for it in book["Levels"]["H"]] == ["source", "file", "file", "reported"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["grades"], "There is no class in"),
        (["grades", "absent.json"], "Cannot read absent.json"),
        (["grades", __file__], "This is not a hand-in file"),
        (["grades", FILE, "-o", "absent/out.csv"], "absent/out.csv"),
        (["teach", "--preview"], "need --names FILE"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, words, cause):
    result = run(*words, "--data", tmp_path)
    assert result.exit_code and cause in result.stderr


def test_a_faulty_class_list_starts_nothing(tmp_path):
    (names := tmp_path / "names.txt").write_text("Ann\nann\n")
    result = run("teach", "--names", names, "--data", tmp_path / "data")
    assert "listed twice" in result.stderr and not (tmp_path / "data").exists()
