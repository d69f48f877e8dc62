"""Runs a lesson in this process, and follows its suggestions as a reader would."""

import ast
import re
import shlex
from pathlib import Path

import nbformat

from haggis_app import haggis_cli, haggle_cli
from tests import pages

#: A sentence that starts with one of these tells the reader to do something.
_ORDERS = (
    "Add|Answer|Ask|Change|Check|Deal|Drag|Edit|Find|Give|Lift|Move|Open|Pick|Play|Press|Put|Raise"
    "|Remove|Replace|Run|Save|Select|Set|Swap|Switch|Tap|Try|Type|Use"
)
_ORDER = re.compile(rf"(?:^|[.?!] )(?:{_ORDERS})\b|(?:[Tt]hen|Now) (?:{_ORDERS.lower()})\b")
_ITEM = re.compile(r"(?m)^(?:-|\d+\.) ")
_CHECKED_ELSEWHERE = re.compile(r'(?m)^(?:Check\("[\w.-]+"|Course\("[\w-]+"\))')


def flat(text):
    return " ".join(text.split())


def entries(notebook, kind):
    """Each of the ``suggestions`` or ``claims``, with the text cell that makes it."""
    return [(cell, entry) for cell in notebook.cells for entry in cell.metadata.get(kind, ())]


def suggestions_in_prose(notebook):
    """Each item under “Things to try”, and each paragraph that gives an order, with its cell.

    The words that lead into one of our exercises or stages are left to the tests of those.
    """
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
        if cell.cell_type != "markdown":
            continue
        paragraphs = cell.source.split("\n\n")
        if following and _CHECKED_ELSEWHERE.search(following.source):
            paragraphs.pop()
        heading = ""
        for paragraph in paragraphs:
            if paragraph.startswith("#"):
                heading = paragraph
            elif _ITEM.match(paragraph):
                if heading.endswith("Things to try"):
                    yield from ((cell, flat(item)) for item in _ITEM.split(paragraph)[1:])
            elif _ORDER.search(flat(paragraph)):
                yield cell, flat(paragraph)


def command(line):
    """Read a command line as our programs do, and stop short of running it."""
    program, name, *arguments = shlex.split(line)
    main = {"haggis": haggis_cli.main, "haggle": haggle_cli.main}[program]
    main.commands[name].make_context(name, arguments)


def _unrefused(do):
    """One of the drivers in `tests.pages`, which now fails if the screen refuses."""

    def done(screen, *arguments, **keywords):
        html = do(screen, *arguments, **keywords)
        assert not pages.find(screen, ".hg-notice.hg-bad"), pages.notice(screen)
        return html

    return done


class Reader:
    """One run of a lesson, which remembers its variables as they stood before each cell."""

    def __init__(self, path):
        self.notebook = nbformat.read(path, as_version=4)
        self._cells = {it.id: it.source for it in self.notebook.cells if it.cell_type == "code"}
        self._names = {"__name__": "__main__"}
        self._before = {}
        #: What each cell ends with, by its id.
        self.values = {}
        for name, source in self._cells.items():
            self._before[name] = dict(self._names)
            self.values[name] = self._run(source, name)
        self._at_end = dict(self._names)

    def last(self, name):
        """A variable as the unedited lesson leaves it."""
        self.follow({})
        return self._names[name]

    def follow(self, entry):
        """Make the entry's edits, run the lesson from the first of them, then run its code."""
        cells = dict(self._cells)
        for old, new in entry.get("edit", {}).items():
            holders = [name for name, source in cells.items() for _ in range(source.count(old))]
            assert len(holders) == 1, f"{old!r} is in the lesson's code {len(holders)} times."
            cells[holders[0]] = cells[holders[0]].replace(old, new)
        edited = [name for name in cells if cells[name] != self._cells[name]]
        self._names.clear()
        self._names.update(self._before[edited[0]] if edited else self._at_end)
        if edited:
            for name in list(cells)[list(cells).index(edited[0]) :]:
                self._run(cells[name], name)
        tools = {
            "shown": lambda name: self._run(cells[name], name),
            "press": _unrefused(pages.press),
            "act": _unrefused(pages.act),
            "wait": pages.wait,
            "text": pages.text,
            "outbox": pages.outbox,
            "command": command,
            "Path": Path,
        }
        self._names.update(tools)
        self._run(entry.get("run", ""), "run")

    def _run(self, source, name):
        """Run a cell, and return its last value, drawn as a notebook would draw it."""
        tree = ast.parse(source)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, f"<{name}>", "exec"), self._names)
        if last is None:
            return None
        value = eval(compile(ast.Expression(last.value), f"<{name}>", "eval"), self._names)
        getattr(value, "_repr_html_", value.__repr__)()
        return value
