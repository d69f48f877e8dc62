"""Runs a notebook in a process of its own: in full, or within the limits of a browser."""

import ast
import os
import pickle
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ipykernel.zmqshell import InteractiveShell  # type: ignore[attr-defined]
from traitlets.config import Config

from haggis_app.export.in_browser import stand_in
from haggis_app.export.limits import Lacking, Limits, inside_functions
from haggis_app.export.recording import Record, Recorder, Step
from haggis_app.export.values import pack
from haggis_app.publishing import failures

_TOO_SLOW = 124
_INLINE = "module://matplotlib_inline.backend_inline"


@dataclass(frozen=True)
class Job:
    """``cells`` are numbers, sources, and whether each may fail.

    With ``full``, the records of a full run, only ``packages`` can be imported.
    """

    name: str
    path: Path
    root: Path
    cells: Sequence[tuple[int, str, bool]]
    full: Sequence[Record] = ()
    packages: Collection[str] = ()


def rehearse(job: Job) -> list[Record]:
    """A record for each cell, up to the first that fails."""
    with tempfile.TemporaryDirectory(prefix="haggis-") as scratch:
        Path(scratch, "job").write_bytes(pickle.dumps(job))
        Path(scratch, "records").touch()
        done = subprocess.run(
            [sys.executable, "-c", f"from {__name__} import main; main()"],
            cwd=scratch,
            env=os.environ | {"IPYTHONDIR": scratch, "MPLBACKEND": _INLINE},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            # Warnings are heard once, in the full run.
            stderr=subprocess.DEVNULL if job.full else None,
        )
        records: list[Record] = []
        with Path(scratch, "records").open("rb") as file, suppress(EOFError):
            while True:
                records.append(pickle.load(file))
    if len(records) < len(job.cells) and not (records and records[-1].failure):
        why = failures.TOO_SLOW if done.returncode == _TOO_SLOW else failures.CRASHED
        records.append(Record(failure=f"{job.name}, cell {job.cells[len(records)][0]}: {why}"))
    return records


def main() -> None:
    """The process of its own. It starts in the folder that holds its job."""
    job: Job = pickle.loads(Path("job").read_bytes())
    with Path("records").open("wb", buffering=0) as records:
        shell = InteractiveShell.instance(config=Config(HistoryManager=Config(enabled=False)))
        os.chdir(job.path.parent)
        recorder = Understudy(shell, job) if job.full else Recorder(shell, job.name)
        for cell in job.cells:
            alarm = threading.Timer(failures.CELL_SECONDS, os._exit, [_TOO_SLOW])
            alarm.start()
            record = recorder.run(*cell)
            alarm.cancel()
            records.write(pickle.dumps(record))
            if record.failure:
                break
    os._exit(0)  # whatever threads the notebook has left running


class Understudy(Recorder):
    """Where a statement cannot run as in a browser, its results from the full run stand in."""

    def __init__(self, shell: Any, job: Job) -> None:
        super().__init__(shell, job.name)
        self._full = iter(job.full)
        self._models: list[Step] = []
        #: The names that the browser will not have, each with what it lacks for them.
        self._missing: dict[str, str] = {}
        self._root = str(job.root)
        self._limits = Limits(job.root, job.packages)

    def run(self, number: int, source: str, may_fail: bool) -> Record:
        self._models = list(next(self._full).steps)
        record = super().run(number, source, may_fail=True)
        return Record(record.steps)

    async def perform(self, step: Step, node: ast.stmt, code: CodeType, **how: Any) -> bool:
        model = self._models.pop(0) if self._models else Step()
        self.raised.clear()
        self._limits.opened.clear()
        step.lacks = "await" if how.get("async_") else self._foresee(code)
        if not step.lacks:
            self._limits.active = True
            await self._run_code(code, **how)
            self._limits.active = False
            step.lacks = _lack(self.raised[0], self._missing) if self.raised else ""
        if step.lacks:
            self._stand_in(step, node, model)
        else:
            step.files = self._files(code)
        self._missing = {k: v for k, v in self._missing.items() if k not in self.shell.user_ns}
        return not self._models

    def _foresee(self, code: CodeType) -> str:
        """What a function that this statement defines would lack, when a click came to call it."""
        for instruction in inside_functions(code):
            name = str(instruction.argval).partition(".")[0]
            if instruction.opname == "LOAD_GLOBAL" and name in self._missing:
                return self._missing[name]
            if instruction.opname == "IMPORT_NAME" and not self._limits.has(name):
                return name
        return ""

    def _stand_in(self, step: Step, node: ast.stmt, model: Step) -> None:
        names = self.shell.user_ns
        spoilt = [it for it in _altered(node) if it in names and pack(names[it]) is None]
        step.outputs[:] = model.outputs
        for name, value in (dict.fromkeys(spoilt) | model.values).items():
            step.values[name] = value
            try:
                stand_in(self.shell, {name: value})
            except Exception:  # it is made of something that the browser lacks
                step.values[name] = None
            if step.values[name] is None:
                self._missing[name] = step.lacks

    def _files(self, code: CodeType) -> set[Path]:
        """What was opened, the teacher's modules, and the files that a function names."""
        loaded = (vars(it) for it in list(sys.modules.values()) if type(it) is ModuleType)
        modules = [it["__file__"] for it in loaded if self._root in str(it.get("__file__"))]
        texts = [it.argval for it in inside_functions(code) if it.opname == "LOAD_CONST"]
        named = set()
        for name in (*modules, *texts):
            with suppress(OSError, TypeError, ValueError):
                named |= {Path(name).resolve()} if Path(name).is_file() else set()
        return {path for path in named | self._limits.opened if self._limits.is_teachers(path)}


def _altered(node: ast.stmt) -> set[str]:
    """The names whose objects a statement may change: ``a.b = …``, ``a[b] = …`` and ``a.b(…)``."""
    names = set()
    for part in ast.walk(node):
        is_set = isinstance(getattr(part, "ctx", None), ast.Store | ast.Del)
        owner = part.func if isinstance(part, ast.Call) else part if is_set else None
        while isinstance(owner, ast.Attribute | ast.Subscript):
            owner = owner.value
            if isinstance(owner, ast.Name):
                names.add(owner.id)
    return names


def _lack(error: BaseException, missing: dict[str, str]) -> str:
    """What an error shows to be lacking, in a few words."""
    if isinstance(error, Lacking):
        return str(error)
    if isinstance(error, NameError) and error.name in missing:
        return missing[error.name]
    if isinstance(error, ImportError):
        named = re.search(r"pandas|numpy", str(error))
        return error.name or (named[0] if named else failures.reason(error))
    return f"something else ({failures.reason(error)})"
