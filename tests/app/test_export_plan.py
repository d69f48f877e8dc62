"""What an exported notebook runs in the browser, and what it keeps from its run at export."""

import pytest

from haggis_app.export import plan, pyodide
from haggis_app.publishing.failures import FOR_VISITORS
from haggis_app.publishing.lesson import read
from tests.app import course
from tests.app.course import code, write


def make(root, *cells):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    return plan.make(read(write(root / "a.ipynb", *cells), "a.ipynb"), root, pyodide.packages())


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return make(
        course.make(tmp_path_factory.mktemp("course").resolve()),
        "import numpy as np, ipywidgets as w\nfrom helper import double\nbest = np.int64(7)\n"
        "private = np.str_('a secret')\nmarks = np.str_(open('marks.csv').read())",
        "np.arange(3)",
        "print(np.pi)\nw.IntSlider(double(best))",
        "def roll(_):\n    print(np.ones(1))\nbutton = w.Button()\nbutton.on_click(roll)\nbutton",
        "pick = w.Dropdown()\npick.options = np.arange(3).tolist()\npick",
        "w.interact(lambda n: open('handout.txt').read() if n else '', n=0);",
        "import threading\nthreading.Thread().start()\nimport sqlite3\nsqlite3.connect(':memory:')",
        code("print('first')\n1 / 0\nprint('unreached')", "raises-exception"),
    )


def test_a_cell_that_the_browser_cannot_run_keeps_its_output(mixed):
    assert "array([0, 1, 2])" in mixed.kept[2]
    assert "np." not in "".join(mixed.code.values())
    assert "a.ipynb, cell 2: it needs numpy, so the site shows today's output." in mixed.remarks
    assert any("cell 7: it needs sqlite3" in remark for remark in mixed.remarks)


def test_a_widget_stays_live_with_the_plain_values_that_it_needs(mixed):
    assert "'best': b" in mixed.code[1] and "'w': b" in mixed.code[1]
    assert "3.14159" in mixed.code[3] and mixed.code[3].endswith("w.IntSlider(double(best))")
    assert 3 not in mixed.kept


@pytest.mark.parametrize("cell", [4, 5])
def test_a_widget_that_would_fail_or_mislead_is_replaced_by_a_note(mixed, cell):
    assert "interactive only when" in mixed.kept[cell]
    warning = (
        f"a.ipynb, cell {cell}: its widgets will not work on the site, because they need numpy"
    )
    assert any(remark.startswith(warning) for remark in mixed.remarks)


def test_only_the_files_and_values_that_live_code_needs_are_published(mixed):
    assert mixed.remarks[-1].endswith("for its code: handout.txt, helper.py.")
    assert "secret" not in mixed.code[1] and "marks" not in mixed.code[1]
    assert not mixed.needs_plotly


def test_a_cell_that_is_meant_to_fail_shows_its_error(mixed):
    assert "ZeroDivisionError" in mixed.code[8] and "unreached" not in mixed.code[8]
    assert not mixed.failure


def test_a_notebook_without_controls_needs_no_python(tmp_path):
    chart = "from widgets import Chart\nChart({'data': [{'type': 'bar', 'y': [1]}]})"
    made = make(tmp_path, "print('<b>')\n1 + 1", "2 + 2;", chart, "%%time\nprint('timed')")
    assert (made.opening, made.code, made.remarks) == ("", {}, [])
    assert "<pre>&lt;b&gt;\n</pre>" in made.kept[1] and "<pre>2</pre>" in made.kept[1]
    assert made.kept[2] == "" and "<hg-figure" in made.kept[3] and "timed" in made.kept[4]


@pytest.mark.parametrize(
    ("source", "report"),
    [
        ("x = 1\nprint(y)", "a.ipynb, cell 2, line 2: NameError: name 'y' is not defined"),
        ("x = (", "a.ipynb, cell 2, line 1: SyntaxError"),
        ("import os\nos._exit(1)", "a.ipynb, cell 2: Python ended while it ran."),
    ],
)
def test_a_failing_cell_is_found_and_its_visitors_get_a_sentence(tmp_path, source, report):
    made = make(tmp_path, "1", source, "3")
    assert made.failure.startswith(report)
    assert FOR_VISITORS in made.kept[2] and "Error" not in made.kept[2] and 3 not in made.kept


def test_a_widget_before_a_failing_cell_stays_live(tmp_path):
    made = make(tmp_path, "import ipywidgets\nipywidgets.IntSlider()", "1 / 0", "3")
    assert made.failure.startswith("a.ipynb, cell 2, line 1: ZeroDivisionError")
    assert made.opening and made.code.keys() == {1} and "IntSlider" in made.code[1]
    assert made.kept.keys() == {2} and FOR_VISITORS in made.kept[2]
