"""A lecturer's folder, with the untidy things that real ones hold."""

import json

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40">
<rect width="120" height="40" rx="8" fill="#d9822b"/></svg>"""


def code(source, *tags, **more):
    return new_code_cell(source, metadata={"tags": list(tags)}, **more)


def write(path, *cells, **metadata):
    """A string is a Markdown cell."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(new_notebook(cells=cells, metadata=metadata)), encoding="utf-8")
    return path


def make(folder):
    stale = [new_output("stream", text="stale output")]
    write(
        folder / "1 Café.ipynb",
        "# Café odds\n\nWho scores best? The mean is $\\frac{1}{n}\\sum x_i$.\n\n"
        "![A bar](<img/my bar.svg>) [Go on](<week 2.5/widgets.ipynb>), or get "
        "[the handout](handout.txt). [Answers](_answers.ipynb)",
        code(
            "import pandas as pd\nimport plotly.express as px\nfrom helper import double\n"
            "scores = pd.read_csv('scores.csv')\nbest = scores.points.max()\n"
            "print('Twice the best is', double(best))",
            outputs=stale,
        ),
        code("px.bar(scores, x='seat', y='points', title='Last line')", "show-code"),
        code("px.line(scores, x='seat', y='points', title='Shown').show(renderer='browser')"),
        code("scores"),
        code("from widgets import HandLab\nHandLab(f'{best}r 8r J')"),
        code(
            "from ipywidgets import interact\n@interact(top=(1, 3))\ndef draw(top=2):\n"
            "    px.bar(scores.head(top), x='seat', y='points', title=f'Top {top}').show()"
        ),
    )
    write(
        folder / "week 2.5" / "widgets.ipynb",
        "# Sliders and tabs\n\nOrdinary widgets sit beside ours. [Back](../1%20Caf%C3%A9.ipynb)",
        code(
            "import ipywidgets as w\nimport plotly.graph_objects as go\n"
            "from widgets import Chart, HaggleLab\nfrom words import greet\n"
            "slider, label = w.IntSlider(2, description='Cards'), w.Label(greet(2))\n"
            "slider.observe(lambda c: setattr(label, 'value', greet(c.new)), 'value')\n"
            "chart = Chart({'data': [{'type': 'bar', 'y': [1, 2]}]})\n"
            "pick = w.Dropdown(options=['red', 'blue'], description='Colour')\n"
            "row = w.HBox([slider, label, pick, w.Button(description='Deal', icon='check')])\n"
            "w.Tab([w.VBox([row, chart]), HaggleLab('4y 2b')], titles=['Sliders', 'Haggle'])"
        ),
        code(
            "@w.interact(bars=(1, 4))\ndef draw(bars=2):\n    assert bars < 4, 'private reason'\n"
            "    return go.Figure(go.Bar(y=list(range(1, bars + 1))), {'title': f'{bars} bars'})"
        ),
        haggis={"show_code": True},
    )
    write(
        folder / "10_fails.ipynb",
        "# A mistake\n\nThis one fails.",
        code("from helper import double\nprint('before')"),
        code("limit = 3\ndouble(None)"),
        code("print('never')"),
        "The prose goes on.",
    )
    write(folder / "2_plain.ipynb", "Only words, and $x^2$.", code("print(6 * 7)"))
    write(folder / "_answers.ipynb", "# Answers")
    write(folder / ".ipynb_checkpoints" / "2_plain-checkpoint.ipynb", "# Checkpoint")
    files = {
        "damaged.ipynb": nbformat.writes(new_notebook())[:-9],
        "helper.py": "def double(number):\n    return number * 2\n",
        "scores.csv": "seat,points\nNorth,7\nSouth,4\nEast,5\n",
        "marks.csv": "private marks",
        "handout.txt": "Read me",
        "img/my bar.svg": PICTURE,
        "week 2.5/words.py": "def greet(n):\n    return f'{n} ' + open('word.txt').read()",
        "week 2.5/word.txt": "cards chosen",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
