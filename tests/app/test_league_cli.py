import csv
import io
import json
import signal
import subprocess
import sys

import psutil
import pytest
from click.testing import CliRunner
from jupyter_client.manager import run_kernel

from haggis_app.haggis_cli import main
from haggis_core import haggis
from tests.browser.driving import wait_until
from tests.host.league.test_folder import FIRST, write
from widgets import Chart, PlayTable

CLASS = {
    "=Zoë.py": f"print('hello')\n{FIRST}",
    "bo.py": "def choose(view):\n    print('oops')\n    return view.table.rank\n",
}


def league(folder, *options):
    return CliRunner().invoke(main, ["league", str(folder), "--seconds", "60", *map(str, options)])


def test_json_is_all_that_is_printed(tmp_path):
    ended = league(write(tmp_path, CLASS), "--deals", 1, "--format", "json", "--add", "club")
    standings = json.loads(ended.stdout, parse_constant=pytest.fail)["standings"]
    assert [(each["name"], each["forfeits"]) for each in standings] == [
        ("club", 0),
        ("=Zoë", 0),
        ("bo", 4),
    ]
    assert standings[0]["margin"] == -standings[1]["margin"] > 0
    assert "bo.py, line 3" in standings[2]["reasons"][0]
    assert "runs with your rights" in ended.stderr


def test_csv_keeps_a_name_from_running_as_a_formula(tmp_path):
    ended = league(write(tmp_path, CLASS), "--deals", 2, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(ended.stdout)))
    assert [(row["name"], row["forfeits"]) for row in rows] == [("'=Zoë", "0"), ("bo", "4")]
    assert float(rows[1]["margin"]) == -181


def test_the_table_the_report_and_records_that_open_at_the_table(tmp_path):
    report, records = tmp_path / "league.html", tmp_path / "rounds"
    ended = league(write(tmp_path, CLASS), "--deals", 1, "--report", report, "--records", records)
    assert "bo.py, line 3" in ended.stdout
    assert "bo.py, line 3" in report.read_text(encoding="utf-8")
    saved = sorted(path.relative_to(records).as_posix() for path in records.rglob("*.txt"))
    assert saved == ["=Zoë/bo/deal-1-forfeit.txt", "bo/=Zoë/deal-1-forfeit.txt"]
    assert "# bo forfeited" in (records / saved[1]).read_text(encoding="utf-8")
    table = PlayTable()
    table.record = haggis.Record.load(records / saved[1])
    table.review(seat=0)
    assert table.context()["phase"] == "review"
    assert [seat.name for seat in table.record.seats] == ["bo (forfeit)", "=Zoë"]
    table.close()


def test_the_figure_is_one_that_plotly_and_chart_take():
    import plotly.graph_objects as go

    figure = haggis.league({"a": "club", "b": "greedy", "c": print}, 2, progress=False).figure()
    assert go.Figure(figure).layout.yaxis.ticktext == ("a", "b", "c")
    Chart(figure).close()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--report", "bo.py"], "end its name in .html"),
        (["--report", "missing/league.html"], "there is no folder missing"),
        (["--records", "."], "is not empty"),
        (["--deals", "0"], "A league has 1 to"),
    ],
)
def test_bad_options_are_refused_before_any_play(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(write(tmp_path, CLASS))
    ended = league(".", *options)
    assert (ended.exit_code, ended.stdout) == (1, "")
    assert message in ended.stderr


def test_a_missing_folder_is_named(tmp_path):
    assert "Cannot read the folder" in league(tmp_path / "missing").stderr


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL", None])
def test_however_the_league_ends_no_process_is_left(tmp_path, ending):
    spawns = (
        "import os, subprocess, sys, time\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'])\n"
        "def choose(view):\n    open('thinking', 'w')\n"
        "    while not os.path.exists('go'): time.sleep(0.05)\n"
        "    return view.legal_moves()[0]\n"
    )
    write(tmp_path, {"ann.py": spawns, "bo.py": FIRST})
    start = "import signal as s; s.signal(s.SIGINT, s.default_int_handler); "
    start += "from haggis_app.launch import haggis; haggis()"
    arguments = ["league", tmp_path, "--deals", "1", "--seconds", "300"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", start, *arguments], **pipes) as command:
        wait_until((tmp_path / "thinking").exists, "the bot's first move")
        family = psutil.Process(command.pid).children(recursive=True)
        assert len(family) == 3
        if ending:
            command.send_signal(getattr(signal, ending))
        else:
            (tmp_path / "go").touch()
        assert b"Traceback" not in command.communicate()[1]
    wait_until(lambda: all(map(has_ended, family)), "the bots to end")


def test_a_folder_runs_from_a_jupyter_kernel(tmp_path):
    cell = (
        "from haggis_host.league import run_folder\n"
        f"run_folder({str(write(tmp_path, CLASS))!r}, deals=1, seconds=60)"
    )
    faulty = (
        "from haggis_core import haggis\ndef f(view):\n    return 1 / 0\n"
        "haggis.league({'f': f, 'g': 'club'}, 1, progress=False).forfeits[0].where"
    )
    messages = []
    with run_kernel(startup_timeout=300) as kernel:
        for code in (cell, faulty):
            kernel.execute_interactive(code, output_hook=messages.append, timeout=300)
    folder, here = (m["content"]["data"] for m in messages if m["msg_type"] == "execute_result")
    assert "bo.py, line 3" in folder["text/html"]
    assert "hello" not in str(messages)
    assert here["text/plain"] == "'a cell, line 3, “return 1 / 0”'"
