import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from haggis_app.haggle_cli import main
from haggis_app.server import Server
from haggis_app.serving import network
from haggis_core import haggle
from haggis_core.haggle.rulesets import links
from haggis_host import hosting
from tests.app.test_network import plug_in

LINES = "Friday\nNörth: 4y 3b 2o 1w\nSouth: 5b\nEast: 7y\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hands.txt").write_text(LINES, encoding="utf-8")
    return lambda *words, **options: CliRunner().invoke(main, words, **options)


def test_score_as_a_table(run):
    done = run("score", "hands.txt")
    assert [line.split()[:3] for line in done.stdout.splitlines()[1:]] == [
        ["1", "Nörth", "102"],
        ["2", "South", "10"],
        ["3", "East", "eliminated"],
    ]
    assert done.stderr == "Note: Row 1 (“Friday”) was ignored: it is a title.\n"


def test_score_as_json_and_csv(run):
    players = json.loads(run("score", "-", "--format", "json", input=LINES).stdout)["players"]
    assert [(p["name"], p["total"], p["rank"]) for p in players] == [
        *(("Nörth", 102, 1), ("South", 10, 2), ("East", None, 3))
    ]
    assert sum(line["points"] for line in players[0]["ledger"]) == 102
    text = run("score", "hands.txt", "--format", "csv", "--seed", "5").stdout
    again = json.loads(run("score", "-", "--format", "json", input=text).stdout)
    assert (again["players"], again["seed"]) == (players, 5)
    assert "exported with seed 5, not 6" in run("score", "-", "--seed", "6", input=text).stderr


def test_score_with_a_rule_set_file(run, tmp_path):
    (tmp_path / "calm.toml").write_text(haggle.ORIGINAL.without(6).to_toml(), encoding="utf-8")
    assert " 112 " in run("score", "hands.txt", "--rules", "calm.toml").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["score", "-"], "Row 2: “a” is listed twice"),
        (["score", "gone.csv"], "gone.csv"),
        (["score", "hands.txt", "--rules", "gone.toml"], "Cannot read gone.toml"),
        (["kit", "--players", "201", "--out", "k.pdf"], "from 2 to 200"),
        (["kit", "--out", "k.pdf"], "--players N, or --names FILE"),
        (["check", "hands.txt"], "TOML"),
        (["host", "--data", "hands.txt/in"], "cannot be used"),
    ],
)
def test_a_refusal_names_its_cause_and_gives_no_result(run, words, cause):
    done = run(*words, input="A: 1r\na: 2r")
    assert isinstance(done.exception, SystemExit) and done.exit_code
    assert cause in done.stderr
    assert not done.stdout


def test_kit_from_a_class_list(run, tmp_path):
    (tmp_path / "class.csv").write_text("Name\nNorth\nSouth\nEast\n", encoding="utf-8")
    done = run("kit", "--names", "class.csv", "--out", "k.pdf", "--seed", "3", "--spares", "1")
    assert "4 envelopes" in done.stdout and "seed 3" in done.stdout
    assert "reach nobody" in done.stderr and "--rule-cards 5" in done.stderr
    assert "South" in PdfReader(tmp_path / "k.pdf").pages[1].extract_text()


def test_check(run):
    done = run("check", "easy", "--no-trading")
    assert (done.exit_code, done.stdout) == (0, f"{haggle.check(haggle.rule_set('easy'))}\n")


def test_check_lets_bots_trade_under_a_progress_bar_and_takes_a_link(run):
    text = haggle.rule_set("easy").to_toml().replace("order =", "# order =")
    text += '[[rules]]\nkind = "majority"\ncolour = "lime"\nties = "next"\npoints = 200\n'
    done = run("check", f"http://localhost/#haggle?set={links.packed(haggle.RuleSet.parse(text))}")
    assert done.exit_code == 1 and "Bots are trading" in done.stderr
    assert "Rule 9 (Most limes) decides the winner" in done.stdout


def test_score_loads_nothing_heavy():
    script = (
        "import sys; from haggis_app.haggle_cli import main;"
        "main(['score', '-'], standalone_mode=False);"
        "print({'anywidget', 'fpdf', 'openpyxl', 'pandas', 'jinja2'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"A: 1r", capture_output=True)
    assert done.stdout.split()[-1] == b"set()"


def test_score_says_what_it_understood_and_takes_corrections(run):
    sheet = "Wer,Rot,Blue\nPoints Possible,9,9\nNorth,1,2\nSouth,0,?"
    refused = run("score", "-", input=sheet)
    assert refused.exit_code == 1 and "--preview" in refused.stderr
    flags = ("--name-column", "wer", "--count-column", "red=B", "--drop-row", "4")
    assert run("score", "-", *flags, "--preview", input=sheet).stdout.splitlines()[:5] == [
        "Read names from column A (“Wer”).",
        "Read red from column B (“Rot”) and blue from column C (“Blue”).",
        "Row 2 (“Points Possible, 9, 9”): left out, as it describes the columns, not a player",
        "Row 3: North: 1 red, 2 blue",
        "Row 4 (“South, 0, ?”): left out, as that was your choice",
    ]
    done = run("score", "-", *flags, "--format", "json", input=sheet)
    assert [player["name"] for player in json.loads(done.stdout)["players"]] == ["North"]
    assert "Read names from column A" in done.stderr


def test_a_preview_of_a_class_list_writes_no_kit(run, tmp_path):
    flags = ("--names", "-", "--out", "k.pdf", "--preview", "--name-column", "B")
    done = run("kit", *flags, input="Name,Team\nIo,North\nJo,South")
    assert "Row 3: South" in done.stdout and not (tmp_path / "k.pdf").exists()


@pytest.mark.parametrize(
    ("option", "hosts"),
    [
        (["--lan"], ("192.0.2.7", "192.0.2.8")),
        (["--address", "192.0.2.8"], ("192.0.2.8", "192.0.2.7")),
    ],
)
def test_the_desk_is_offered_every_address_the_chosen_one_first(
    monkeypatch, tmp_path, option, hosts
):
    plug_in(monkeypatch, ("wlan0", "192.0.2.7"), ("eth0", "192.0.2.8"))
    held = SimpleNamespace(getsockname=lambda: ("", 8866))
    monkeypatch.setattr(network, "listen", lambda port, lan: [held] * lan)
    monkeypatch.setattr(Server, "run", lambda *_, announce, **__: announce())
    monkeypatch.setattr(os, "environ", dict(os.environ))
    result = CliRunner().invoke(main, ["host", "--data", str(tmp_path), *option])
    urls = [f"http://{host}:8866/" for host in hosts]
    assert result.stdout.startswith(f"Players: {urls[0]}\n")
    assert hosting.settings()[0] == urls
