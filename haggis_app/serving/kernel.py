"""The kernel behind a served page: IPython's, without what only a notebook's author needs."""

import gc
import hashlib
import logging
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

from haggis_app.publishing import failures, figures
from haggis_core.errors import Refusal

_OUR_PACKAGES = {"haggis_core", "haggis_host", "widgets"}


def main() -> None:
    """Start the kernel. Without the debugger and the completer it is quicker and smaller."""
    for unused in ("debugpy", "jedi"):
        sys.modules[unused] = None  # type: ignore[assignment]

    import comm
    from jinja2 import FileSystemBytecodeCache

    from haggis_app.serving.quiet_kernel import DirectApp, QuietKernel

    app: Any = DirectApp.instance(kernel_class=QuietKernel)
    options = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]
    app.initialize([*sys.argv[1:], *options])
    # IPython would send logs and warnings to the page.
    sys.stderr = sys.__stderr__
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    # It would warn at every visit, since the page closes a channel that is already closed.
    logging.getLogger("Comm").setLevel(logging.ERROR)
    private = Path(app.connection_file).parent
    app.shell.haggis = Progress(app.shell, private)
    figures.install()

    from widgets.base.templates import ENVIRONMENT

    # The server's private folder, so that each template is compiled once for the whole class.
    ENVIRONMENT.bytecode_cache = FileSystemBytecodeCache(str(private))
    # Otherwise a visitor could ask the kernel to build any widget it knows.
    comm.get_comm_manager().targets.pop("jupyter.widget", None)
    # What the notebook loaded stays for good; collections that skip it do not delay a click.
    app.shell.events.register("post_run_cell", lambda _: gc.freeze())
    app.start()


class Progress:
    """Hears from the server which notebook and cell are running, and reports errors by them."""

    def __init__(self, shell: Any, private: Path) -> None:
        self._shell, self._private = shell, private
        self._notebook = self._version = ""
        self._explain = self._may_fail = False
        self._cell = 0
        self._names: list[str] = []
        usual_name = shell.compile.get_code_name
        shell.compile.get_code_name = lambda *code: (self._names or [usual_name(*code)]).pop()
        failures.catch_errors(shell, self._report)

    def begin(self, notebook: str, path: str, version: str, explain: bool) -> None:
        """Forget the notebook that warmed this kernel. ``explain`` puts reasons on the page."""
        from ipywidgets import Widget

        if self._notebook:
            Widget.close_all()
            self._shell.reset(new_session=False)
        self._notebook, self._version, self._explain = notebook, version, explain
        os.chdir(Path(path).parent)

    def at(self, cell: int, may_fail: bool = False) -> None:
        """The next code to run is this cell's. 0 says that the last cell has run."""
        self._cell, self._may_fail = cell, may_fail
        self._names = [failures.cell_name(cell)] if cell else []

    def _report(self, error: BaseException) -> None:
        is_answer = isinstance(error, Refusal) and not self._cell
        if self._may_fail or is_answer:
            return failures.tell_page(self._shell, failures.reason(error))
        report = failures.describe(error, self._notebook, self._cell)
        # Once for each version of the notebook, and not once for each of thirty visitors.
        mark = hashlib.sha256(ascii([self._version, report]).encode()).hexdigest()
        with suppress(FileExistsError):
            (self._private / mark).touch(exist_ok=False)
            logging.getLogger("haggis").error(report, exc_info=error if _is_ours(error) else None)
        is_for_teacher = self._explain and self._cell
        return failures.tell_page(self._shell, report if is_for_teacher else failures.FOR_VISITORS)


def _is_ours(error: BaseException) -> bool:
    """Whether an error is a bug in this project, which is logged with its whole traceback."""
    modules = [it.f_globals.get("__name__", "") for it, _ in traceback.walk_tb(error.__traceback__)]
    packages = {module.partition(".")[0] for module in modules[-1:]}
    return not isinstance(error, Refusal) and bool(packages & _OUR_PACKAGES)


if __name__ == "__main__":
    main()
