import json
import runpy
from pathlib import Path

import psutil
import pytest

from haggis_core import Refusal, haggis
from haggis_host.league import remote, run_folder, shadow

LESSON = Path(__file__).parents[3] / "notebooks" / "04_write_a_bot.ipynb"
FIRST = "def choose(view):\n    return view.legal_moves()[0]\n"
DICE = "import random\ndef choose(view):\n    return random.choice(view.legal_moves())\n"


def notebook(*sources, after=None):
    whole = json.loads(after.read_text(encoding="utf-8")) if after else {"cells": []}
    whole["cells"] += [{"cell_type": "code", "source": each} for each in sources]
    return json.dumps(whole)


def write(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def run(folder, files, deals=1, **options):
    options = {"seconds": 60, "progress": False} | options
    return run_folder(write(folder, files), deals, **options)


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.parametrize("seed", range(12))
def test_a_shadow_gives_the_same_views_as_the_real_round(seed):
    end = haggis.play_out(haggis.Round.deal(seed=seed), ["club", "beginner"])
    for seat in (0, 1):
        real, followed = end.at(0), shadow.dealt(seat, end.dealt[seat].mask)
        for event in end.log:
            assert followed.view(seat) == real.view(seat)
            real = real.apply(event)
            followed = shadow.followed(followed, seat, shadow.entries([event]))


def test_a_folder_gives_the_result_of_the_same_bots_in_this_process(tmp_path):
    illegal = "def choose(view):\n    return max(view.hand)\n"
    files = {"ann.py": DICE, "bo.py": FIRST, "cy.py": illegal}
    result = run(tmp_path, files, deals=3, seed=4, add=["club"])
    players = {Path(name).stem: runpy.run_path(str(tmp_path / name))["choose"] for name in files}
    here = haggis.league({**players, "club": "club"}, 3, seed=4, progress=False)
    assert type(result) is haggis.League
    assert result.forfeits
    assert (result.standings, result.forfeits) == (here.standings, here.forfeits)
    assert result.record("ann", "club", 3) == here.record("ann", "club", 3)
    assert sorted(path.name for path in tmp_path.iterdir()) == list(files)


def test_a_seed_repeats_bots_with_state_sets_and_generators_of_their_own(tmp_path):
    def bot(start, index):
        return (
            f"{start}\ndef choose(view):\n    moves = view.legal_moves()\n"
            f"    return moves[{index} % len(moves)]\n"
        )

    files = {
        "count.py": bot("import itertools\ncalls = itertools.count()", "next(calls)"),
        "own.py": bot("import random\nrandom.seed()\nrng = random.Random()", "rng.randrange(99)"),
        "sets.py": bot("", "list(set(view.hand))[0].rank"),
        "array.py": bot("import numpy as np\nk = np.random.randint(9999)", "k"),
    }
    first, second = run(tmp_path, files, deals=2), run(tmp_path, files, deals=2)
    assert not first.forfeits
    assert first.standings == second.standings


SOUND = {
    "loud.py": "import os, sys\nprint('é' * 10**6)\ndef choose(view):\n    print('x' * 10**5)\n"
    "    os.write(1, b'{}\\n'); os.write(2, b'!')\n    return view.legal_moves()[0]\n",
    "random.py": DICE,
    "json.py": FIRST,
    "neighbour.py": "from tools import pick\ndef choose(view):\n    return pick(view)\n",
    "data.py": f"from pathlib import Path\nopen('n.txt').read(), Path(__file__).stat()\n{FIRST}",
    "guarded.py": FIRST + "if __name__ == '__main__':\n    input()\n",
    "typed.py": "from __future__ import annotations\nimport dataclasses\n"
    f"@dataclasses.dataclass\nclass Memory:\n    n: int = 0\nbet = 15\n{FIRST}",
    "latin.py": f"# Zoë et André, première année\n{FIRST}".encode("cp1252"),
    "wide.py": FIRST.replace("\n", "\r\n").encode("utf-16"),
    "Zoë O'Neil.PY": FIRST.encode("utf-8-sig"),
    "ann.py": FIRST,
    "ann.ipynb": notebook("%pip install x", FIRST),
    "lesson.ipynb": notebook(
        "%%time\nhaggis.tournament([tidy, 'expert'], deals=100_000)",
        "punter = Punter()\nchoose, bet = punter.choose, punter.bet\ninput()",
        after=LESSON,
    ),
}
OTHER = {
    "tools.py": "def pick(view):\n    return view.legal_moves()[0]\n",
    "n.txt": "3",
    "._ann.py": b"\0\5\x16\7",
}
FAULTY = {
    "syntax.py": ("x = 1\ndef choose(view)\n", "syntax.py, line 2, “def choose(view)”: Did not l"),
    "none.py": ("def chose(view): pass", "none.py: Did not load. No choose"),
    "empty.py": ("", "No choose"),
    "asks.py": ("def choose(view):\n    return input()", "asks.py, line 2, “return input()”: EOF"),
    "exits.py": (FIRST + "exit()", "exits.py, line 3, “exit()”: Did not load. SystemExit"),
    "stops.py": ("def choose(view):\n    raise KeyboardInterrupt", "stops.py, line 2"),
    "needs.py": ("import nothing_of_the_kind", "needs.py, line 1, “import nothing_of_the_kind”"),
    "deep.py": ("import tools\nchoose = lambda view: tools.pick(3)", "tools.py, line 2, “return"),
    "noargs.py": ("\ndef choose():\n    pass", "noargs.py, line 2, “def choose():”: TypeError"),
    "binary.py": (bytes(range(256)) * 4, "binary.py: Unreadable: This is not a text file"),
    "run.py": ("import haggis_host.league as h\nh.run_folder('.')", "A bot cannot start a league"),
    "cut.ipynb": ('{"cells": [', "cut.ipynb: Unreadable: This is not a Jupyter notebook"),
    "unnamed.ipynb": (notebook("def tidy(view): ..."), "such as “choose = tidy”"),
    "cell.ipynb": (notebook("1", "\nchoose = lambda view: [][0]"), "cell.ipynb, cell 2, line 2, "),
}


def test_odd_but_sound_hand_ins_all_play(tmp_path, capfd):
    result = run(tmp_path, SOUND | OTHER)
    assert [str(each) for each in result.forfeits] == []
    expected = {name if name.startswith("ann.") else Path(name).stem for name in SOUND}
    assert {each.name for each in result} == expected
    assert result[0].name == "lesson"
    assert [note.partition(": ")[2] for note in result.notes] == [
        "tools.py.",
        "n.txt.",
        "ann.ipynb and ann.py.",
    ]
    assert capfd.readouterr() == ("", "")


def test_faulty_hand_ins_forfeit_with_the_reason(tmp_path):
    files = {name: content for name, (content, _) in FAULTY.items()}
    result = run(tmp_path, files | OTHER, add=["club"])
    assert (result[0].name, result[0].forfeits) == ("club", 0)
    for name, (_, reason) in FAULTY.items():
        assert reason in result.reasons(Path(name).stem)[0]
        assert result[Path(name).stem].forfeits == 2 * len(FAULTY)


COUNTS_STARTS = "import os, time\nopen('starts.txt', 'a').write('x')\n"


def starts(folder):
    return len((folder / "starts.txt").read_text())


def test_a_bot_that_always_hangs_is_withdrawn_after_a_few_waits(tmp_path):
    hangs = COUNTS_STARTS + "def choose(view):\n    while True: time.sleep(0.01)\n"
    result = run(tmp_path, {"ann.py": hangs, "bo.py": "no"}, deals=30, seconds=1)
    withdrawn, late = result.reasons("ann")
    assert late.startswith("5 rounds: ann.py, line 4, “while True: time.sleep(0.01)”: Out of time")
    assert "it held" in late
    assert withdrawn.startswith("55 rounds: ann.py, line 4")
    assert starts(tmp_path) == remote.MOST_IN_A_ROW


def test_a_bot_that_hangs_as_it_loads_is_waited_for_once(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "LOAD_SECONDS", 1)
    files = {"ann.py": COUNTS_STARTS + "while True: pass", "bo.py": "no"}
    [reason] = run(tmp_path, files, deals=5, seconds=1).reasons("ann")
    assert reason.startswith("10 rounds: ann.py, line 3, “while True: pass”: Did not load. Out of")
    assert starts(tmp_path) == 1


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        ("os._exit(3)", "Crash: its process ended, with exit code 3."),
        ("time.sleep(999)", "Out of time: it was still running after 3 s."),
        ("__import__('re').match('(a*)*b', 'a' * 99)", "Out of time: it was still running after 3"),
    ],
)
def test_one_hang_or_crash_costs_one_round(tmp_path, trouble, reason):
    once = (
        f"{COUNTS_STARTS}def choose(view):\n"
        f"    if len(view.log) > 3 and os.path.getsize('starts.txt') == 1: {trouble}\n"
        "    return view.legal_moves()[0]\n"
    )
    result = run(tmp_path, {"ann.py": once}, deals=2, seconds=3, add=["greedy"])
    [forfeit] = result.forfeits
    assert forfeit.reason.startswith(reason)
    assert result.record(*forfeit.round).game.round.is_over


def test_a_position_that_crashed_a_bot_twice_is_not_tried_again(tmp_path):
    crashes = (
        f"{COUNTS_STARTS}def choose(view):\n"
        "    if not view.log: os._exit(1)\n    return view.legal_moves()[0]\n"
    )
    result = run(tmp_path, {"ann.py": crashes} | {f"{n}.ipynb": "" for n in range(8)})
    assert result["ann"].forfeits == 8
    assert starts(tmp_path) == 1 + remote.MOST_ALIKE


def test_crashes_now_and_then_have_a_limit_too(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "MOST_IN_ALL", 6)
    crashes = (
        f"{COUNTS_STARTS}def choose(view):\n"
        "    if not view.log: os._exit(1)\n    return view.legal_moves()[0]\n"
    )
    result = run(tmp_path, {"ann.py": crashes, "bo.ipynb": ""}, deals=12)
    assert "Withdrawn: it hung or crashed 6 times." in result.reasons("ann")[0]
    assert starts(tmp_path) == 6


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"notes.txt": ""}, {}, "holds no bot"),
        ({"ann.py": FIRST}, {}, "at least two bots, and this has 1"),
        ({"ann.py": FIRST}, {"add": ["clubs"]}, "There is no bot 'clubs'"),
        ({"ann.py": FIRST}, {"seconds": float("nan")}, "A move may take"),
        ({"ann.py": FIRST}, {"add": "club", "deals": 0}, "A league has 1 to"),
    ],
)
def test_refusals(tmp_path, files, options, message):
    with pytest.raises(Refusal, match=message):
        run(tmp_path, files, **options)
