"""A shell that runs a notebook statement by statement, and notes what each shows and sets."""

import ast
import io
import json
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any

import ipywidgets

from haggis_app.export.values import pack
from haggis_app.publishing import failures, figures
from widgets.base.chart import Chart

WIDGET = "application/vnd.jupyter.widget-view+json"
#: The keys of our own outputs: printed text, an error's sentence, and a widget that was on show.
PRINTED, ERROR, LIVE = "printed", "error", "live"
Output = dict[str, Any]


@dataclass
class Step:
    """One statement. ``values`` holds the names that it changed, ``None`` if they cannot travel.

    ``lacks`` says what keeps it from running in a browser, and ``files`` what it reads there.
    """

    source: str = ""
    outputs: list[Output] = field(default_factory=list)
    values: dict[str, bytes | None] = field(default_factory=dict)
    lacks: str = ""
    files: set[Path] = field(default_factory=set)


@dataclass
class Record:
    """One cell. ``after`` is what showed once its statements had run, as matplotlib's plots do."""

    steps: list[Step] = field(default_factory=list)
    after: list[Output] = field(default_factory=list)
    failure: str = ""

    @property
    def outputs(self) -> list[Output]:
        return [*(output for step in self.steps for output in step.outputs), *self.after]


class Recorder(io.TextIOBase):
    """Takes the place of a page for an IPython shell, and of its standard output."""

    def __init__(self, shell: Any, notebook: str) -> None:
        self.shell, self._notebook = shell, notebook
        self.raised: list[BaseException] = []
        self._record, self._number, self._may_fail = Record(), 0, False
        self._targets: list[list[Output]] = [[]]
        self._captured: dict[Any, list[Output]] = {}
        self._names: dict[str, tuple[object, bytes | None]] = {}
        self._statements: list[ast.stmt] = []
        self._is_inside = False
        self._run_code, shell.run_code = shell.run_code, self._statement
        shell.enable_gui = lambda *_: None
        shell.display_pub.publish = lambda data, *_, **__: self._targets[-1].append(data)
        shell.display_pub.clear_output = lambda *_, **__: self._targets[-1].clear()
        shell.displayhook.write_output_prompt = shell.displayhook.finish_displayhook = lambda: None
        shell.displayhook.write_format_data = shell.display_pub.publish
        shell.compile.get_code_name = lambda *_: failures.cell_name(self._number)
        failures.catch_errors(shell, self._report)
        figures.install()
        self._capture_output_widgets()

    def write(self, text: str) -> int:
        outputs = self._targets[-1]
        if text and not (outputs and PRINTED in outputs[-1]):
            outputs.append({PRINTED: ""})
        if text:
            outputs[-1][PRINTED] += text
        return len(text)

    def run(self, number: int, source: str, may_fail: bool) -> Record:
        record = self._record = Record()
        self._number, self._may_fail, self._targets = number, may_fail, [record.after]
        try:
            self._statements = ast.parse(self.shell.transform_cell(source)).body
        except SyntaxError:
            self._statements = []
        with redirect_stdout(self):
            self.shell.run_cell(source, store_history=True)
        for outputs in (*(step.outputs for step in record.steps), record.after):
            outputs[:] = self._stills(outputs)
        return record

    async def perform(self, step: Step, node: ast.stmt, code: CodeType, **how: Any) -> bool:
        """Run one statement, and say whether the cell must stop there."""
        has_failed: bool = await self._run_code(code, **how)
        step.values = self._changes()
        return has_failed

    async def _statement(self, code: CodeType, result: object = None, **how: Any) -> Any:
        if self._is_inside:  # a magic runs a cell of its own
            return await self._run_code(code, result, **how)
        node = self._statements[len(self._record.steps)]
        step = Step(ast.unparse(node))
        self._record.steps.append(step)
        self._is_inside, self._targets = True, [step.outputs]
        try:
            return await self.perform(step, node, code, result=result, **how)
        finally:
            self._is_inside, self._targets = False, [self._record.after]

    def _changes(self) -> dict[str, bytes | None]:
        names = self.shell.user_ns.items()
        own = {name: it for name, it in names if name not in self.shell.user_ns_hidden}
        before, self._names = self._names, {name: (it, pack(it)) for name, it in own.items()}
        changed = {
            name: packed
            for name, (it, packed) in self._names.items()
            if name not in before or before[name][0] is not it or before[name][1] != packed
        }
        return changed | dict.fromkeys(before.keys() - own.keys())

    def _report(self, error: BaseException) -> None:
        self.raised.append(error)
        if self._may_fail:
            self._targets[-1].append({ERROR: failures.reason(error)})
        else:
            self._record.failure = failures.describe(error, self._notebook, self._number)

    def _capture_output_widgets(self) -> None:
        leave = ipywidgets.Output.__exit__

        def enter(widget: Any) -> None:
            self._targets.append(self._captured.setdefault(widget, []))

        def finish(widget: Any, *caught: object) -> Any:
            is_handled = leave(widget, *caught)
            self._targets.pop()
            return is_handled

        ipywidgets.Output.__enter__, ipywidgets.Output.__exit__ = enter, finish

    def _stills(self, outputs: list[Output]) -> list[Output]:
        """The outputs, with each widget replaced by what can be shown of it without Python."""
        stills: list[Output] = []
        for output in outputs:
            if WIDGET in output:
                widget = ipywidgets.widget_serialization["from_json"](
                    f"IPY_MODEL_{output[WIDGET]['model_id']}", None
                )
                stills += self._parts(widget)
            else:
                stills.append(output)
        return stills

    def _parts(self, widget: Any) -> Iterator[Output]:
        if isinstance(widget, ipywidgets.Output):
            yield {LIVE: "output"}
            appended = [it.get("data") or {PRINTED: it.get("text", "")} for it in widget.outputs]
            yield from self._stills([*appended, *self._captured.get(widget, [])])
        elif isinstance(widget, ipywidgets.Box):
            for child in widget.children:
                yield from self._parts(child)
        elif isinstance(widget, Chart):
            yield {LIVE: "chart"}
            yield {"text/html": figures.element(json.dumps(widget.context()["figure"]))}
        else:
            yield {LIVE: "control"}
