import pytest

from haggis_host.league.notebook import needed

BOOM = "boom = 1 / 0\nboom()"


def answer(*cells):
    """What ``choose`` returns, with a cell that must not run between each two."""
    spaced = [source for cell in cells for source in (cell, BOOM)]
    names = {}
    for code in needed({f"cell {n}": cell for n, cell in enumerate(spaced, 1)}, ["choose", "bet"]):
        exec(code, names)
    return names["choose"](None)


RETURN_X = "def choose(view):\n    return x"


@pytest.mark.parametrize(
    "cells",
    [
        ["view = 1 / 0", "def choose(view):\n    return 3 if view is None else 0"],
        ["def choose(view):\n    return later()", "def later():\n    return 3\nlater(1 / 0)"],
        ["x = 1 / 0", RETURN_X, "x = 3"],
        ["def choose(view, x=1 / 0): pass", "def choose(view):\n    return 3"],
        ["x = 1", "x += 2", RETURN_X],
        ["y = 3", "x = y", "y = 1 / 0", RETURN_X],
        ["y = 3", "def f():\n    return y", "x = f()", "y = 4", RETURN_X],
        ["def tidy(view):\n    return x", "choose = tidy", "x = 3"],
        ["k = 1", "x = sum(k for _ in 'abc')", "k = 5", RETURN_X],
        ["t = {}", "for n in range(4):\n    t[n] = n", "choose = lambda view: t[3]"],
        ["t = []", "t.append(3)", "t.plot()", "choose = lambda view: t[0]"],
        ["x = 0", "def train():\n    global x\n    x = 3", "train()", RETURN_X],
        ["t = []", "def fill(a):\n    a.append(3)", "fill(t)", "choose = lambda view: t[0]"],
        ["x = 3", "def show(a):\n    a / 0", "show(x)", RETURN_X],
        [
            "class B:\n  def learn(s): s.x = 3\n  def go(s, v): return s.x",
            "b = B()\nb.learn()",
            "choose = b.go",
        ],
        ["import math", "math.sqrt(-1)", "choose = lambda view: math.isqrt(9)"],
        ["import os.path\nimport nothing_of_the_kind", "choose = lambda v: 3 * len(os.sep)"],
        ["from math import *", "choose = lambda view: isqrt(9)"],
        ["from math import *", "x = 3", "from nothing_of_the_kind import y", RETURN_X],
        ["try:\n    import nothing_of_the_kind as x\nexcept ImportError:\n    x = 3", RETURN_X],
        ["%pip install q\n!ls -l\nfiles = !ls\nlen?\nx = 3\n%timeit x / 0", RETURN_X],
        ["%%time\nx = 3", RETURN_X],
        ["%time x = 3", RETURN_X],
        ["x = 3", "%%bash\nx=4", RETURN_X],
        ["%matplotlib inline\nx = (7\n%4)", RETURN_X],
        ["if True:\n    !ls\n    x = 3", RETURN_X],
        ["x = 3", "this is not Python (", "await asyncio.sleep(1)", RETURN_X],
        ["def choose(view:", "x = 3", RETURN_X],
        ["seen = []", "def choose(v):\n    seen.append(v)\n    return 3", "choose(1 / 0)"],
        ["x = 3", RETURN_X, "for bet in (15, 30):\n    print(1 / 0)"],
        ["x = 3", RETURN_X, "for deal in range(9):\n    x = 3", "del boom"],
        ["from __future__ import annotations", "def choose(view: Missing):\n    return 3"],
        ["import math, nothing_of_the_kind", "choose = lambda view: math.isqrt(9)"],
    ],
)
def test_what_choose_needs_runs_and_nothing_else(cells):
    assert answer(*cells) == 3


def test_a_needed_cell_that_is_not_python_is_named_with_its_line():
    with pytest.raises(SyntaxError) as caught:
        answer("%load_ext a\ndef helper()\n    return 3", "choose = lambda view: helper()")
    assert (caught.value.filename, caught.value.lineno) == ("cell 1", 2)
