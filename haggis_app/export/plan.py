"""Decides what of a notebook runs in the browser, and what is kept from its run at export.

The notebook runs twice here: in full, and then within the browser's limits. A statement that
passes the second run is published as it is. Any other is replaced by its results from the first.
"""

import base64
import io
import posixpath
import re
import zipfile
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from haggis_app.export import stills
from haggis_app.export.in_browser import failure
from haggis_app.export.recording import ERROR, LIVE, Record, Step
from haggis_app.export.rehearsal import Job, rehearse
from haggis_app.publishing.failures import FOR_VISITORS
from haggis_app.publishing.lesson import Cell, Lesson

_SUPPORT = "__import__('haggis_app.export.in_browser').export.in_browser"


@dataclass
class Plan:
    """By cell number, the code for the browser and the HTML that is kept.

    ``opening`` runs before the cells. Without it the page starts no Python at all.
    """

    code: dict[int, str] = field(default_factory=dict)
    kept: dict[int, str] = field(default_factory=dict)
    opening: str = ""
    needs_plotly: bool = False
    failure: str = ""
    remarks: list[str] = field(default_factory=list)


def make(lesson: Lesson, root: Path, packages: Collection[str]) -> Plan:
    """``packages`` are those that the browser can import."""
    cells = [cell for cell in lesson.cells if cell.runs]
    job = Job(lesson.name, lesson.path, root, [(it.number, it.source, it.may_fail) for it in cells])
    full = rehearse(job) if cells else []
    plan = Plan(
        kept={it.number: stills.to_html(run.outputs) for it, run in zip(cells, full, strict=False)}
    )
    if full and full[-1].failure:
        plan.failure = full.pop().failure
        plan.kept[cells[len(full)].number] += failure(FOR_VISITORS)
    if any(stills.has_controls(record.outputs) for record in full):
        limited = rehearse(replace(job, cells=job.cells[: len(full)], full=full, packages=packages))
        plan.failure = plan.failure or limited[-1].failure
        if not limited[-1].failure:
            _divide(plan, lesson, root, list(zip(cells, full, limited, strict=False)))
    return plan


def _divide(
    plan: Plan, lesson: Lesson, root: Path, runs: list[tuple[Cell, Record, Record]]
) -> None:
    steps = [step for _, _, limited in runs for step in limited.steps]
    live = [step for step in steps if not step.lacks]
    for cell, _, limited in runs:
        plan.remarks += _remarks(f"{lesson.name}, cell {cell.number}", limited.steps)
    if not any(stills.has_controls(step.outputs) for step in live):
        return
    # A value that no published statement names stays on the teacher's computer.
    words = set(re.findall(r"\w+", " ".join(step.source for step in live)))
    for step in steps:
        step.values = {name: value for name, value in step.values.items() if name in words}
    for cell, full, limited in runs:
        _write_cell(plan, cell, full, limited.steps)
    files = sorted({path for step in live for path in step.files})
    modules = " ".join(it.read_text("utf-8", "replace") for it in files if it.suffix == ".py")
    plan.needs_plotly = "plotly" in words or "plotly" in modules or "plotly" in _carried(steps)
    place = posixpath.dirname(lesson.path.relative_to(root).as_posix())
    plan.opening = f"{_SUPPORT}.begin(get_ipython(), {_zipped(files, root)!r}, {place!r})"
    # Pyodide fetches a package when a cell names it.
    plan.opening += "\nimport plotly" * plan.needs_plotly
    if files:
        names = ", ".join(path.relative_to(root).as_posix() for path in files)
        plan.remarks.append(f"{lesson.name}: its page holds these files, for its code: {names}.")


def _write_cell(plan: Plan, cell: Cell, full: Record, steps: list[Step]) -> None:
    """A cell whose output is all kept shows it at once. Otherwise Python shows it, in order."""
    is_live = any(step.outputs for step in steps if not step.lacks)
    lines = [_replacement(step, is_live) if step.lacks else step.source for step in steps]
    if is_live:
        del plan.kept[cell.number]
        if full.after:
            lines.append(_replacement(Step(outputs=full.after), is_shown=True))
    is_quiet = not is_live or cell.source.rstrip().endswith(";")
    plan.code[cell.number] = "\n".join([*lines, *["pass"] * is_quiet])


def _replacement(step: Step, is_shown: bool) -> str:
    shown = stills.to_html(step.outputs) if is_shown else ""
    return f"{_SUPPORT}.stand_in(get_ipython(), {step.values!r}, {shown!r})"


def _carried(steps: list[Step]) -> str:
    return str([value for step in steps for value in step.values.values() if value])


def _remarks(place: str, steps: list[Step]) -> list[str]:
    kept = [it for it in steps if it.lacks and not any(ERROR in out for out in it.outputs)]
    for step in kept:
        if stills.has_controls(step.outputs):
            return [
                f"{place}: its widgets will not work on the site, because they need {step.lacks}. "
                "Visitors get a note, and any chart or text that they first showed."
            ]
    if shown := [step for step in kept if any(LIVE not in output for output in step.outputs)]:
        return [f"{place}: it needs {shown[0].lacks}, so the site shows today's output."]
    return []


def _zipped(files: list[Path], root: Path) -> str:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files:
            archive.writestr(path.relative_to(root).as_posix(), path.read_bytes())
    return base64.b64encode(packed.getvalue()).decode()
