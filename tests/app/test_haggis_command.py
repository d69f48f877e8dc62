import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from haggis_app import bundled, haggle_cli
from haggis_app.haggis_cli import main
from haggis_core.errors import Refusal


def test_a_busy_port_gets_a_plain_message_and_a_way_on():
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.output
    assert "--port" in result.output


@pytest.mark.parametrize(
    ("command", "words", "place"),
    [
        (main, ["lab"], "haggis_app.bundled.copy_lessons"),
        (haggle_cli.main, ["check", "easy"], "haggis_core.haggle.check"),
    ],
)
def test_a_refusal_is_one_sentence_and_a_bug_is_raised(command, words, place, monkeypatch):
    bug = ValueError("a bug")
    monkeypatch.setattr(place, Mock(side_effect=[Refusal("Not today."), bug]))
    refused = CliRunner().invoke(command, words)
    assert (refused.exit_code, refused.stderr) == (1, "Error: Not today.\n")
    assert CliRunner().invoke(command, words).exception is bug


@pytest.mark.parametrize("content", [b"", b"print(1)", b"[]", b"{}", b"\xff\xfe"])
def test_a_file_that_is_no_notebook_is_refused(content, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(content)
    result = CliRunner().invoke(main, ["serve", "--no-browser", str(tmp_path / "a.ipynb")])
    assert result.exit_code == 1
    assert "is not a Jupyter notebook" in result.stderr


def test_copying_the_lessons_keeps_the_users_edits(tmp_path):
    count = bundled.copy_lessons(tmp_path)
    (tmp_path / "00_start.ipynb").write_text("mine", encoding="utf-8")
    next(tmp_path.glob("01*")).unlink()
    assert (count > 5, bundled.copy_lessons(tmp_path)) == (True, 1)
    assert (tmp_path / "00_start.ipynb").read_text(encoding="utf-8") == "mine"


def test_export_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    result = CliRunner().invoke(main, ["export", str(tmp_path)])
    assert "holds other files" in result.output
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "mine"


def imported_by(code):
    script = f"import sys; old = set(sys.modules); {code}; print(*set(sys.modules) - old)"
    names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return {name.partition(".")[0] for name in names}


def test_the_core_loads_no_third_party_package():
    loaded = imported_by("from haggis_core import haggis, haggle, learn; learn.stages()")
    assert loaded - sys.stdlib_module_names == {"haggis_core"}


def test_the_learners_screens_load_nothing_heavy():
    screens = "Course(), HaggleLab(), HandLab(), PlayTable(), Rules(), TradeGame()"
    loaded = imported_by(f"from widgets import {screens.replace('()', '')}; {screens}")
    assert not loaded & {"pandas", "numpy", "plotly", "openpyxl", "fpdf", "nbformat"}
    assert not loaded & {"haggis_host", "chardet"}


def test_the_app_opens_without_a_database_or_a_reader_of_files():
    loaded = imported_by("from widgets import App, Course; App(), Course('bombs')")
    assert not loaded & {"haggis_host", "chardet", "markdown_it"}
