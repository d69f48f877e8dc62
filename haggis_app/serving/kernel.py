"""The kernel behind a served page: IPython's, without what only a notebook's author needs."""

import gc
import logging
import sys
from pathlib import Path
from typing import Any

from haggis_core.errors import Refusal


def main() -> None:
    """Start the kernel. Without the debugger and the completer it is quicker and smaller."""
    for unused in ("debugpy", "jedi"):
        sys.modules[unused] = None  # type: ignore[assignment]

    import comm
    from ipykernel.kernelapp import IPKernelApp
    from jinja2 import FileSystemBytecodeCache

    app: Any = IPKernelApp.instance()
    options = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]
    app.initialize([*sys.argv[1:], *options])
    _keep_errors_from_visitors(app.shell)

    from widgets.base.templates import ENVIRONMENT

    # The server's private folder, so that each template is compiled once for the whole class.
    ENVIRONMENT.bytecode_cache = FileSystemBytecodeCache(str(Path(app.connection_file).parent))
    # Otherwise a visitor could ask the kernel to build any widget it knows.
    comm.get_comm_manager().targets.pop("jupyter.widget", None)
    # What the notebook loaded stays for good; collections that skip it do not delay a click.
    app.shell.events.register("post_run_cell", lambda _: gc.freeze())
    app.start()


def _keep_errors_from_visitors(shell: Any) -> None:
    """Send logs, warnings and tracebacks to the server's terminal. IPython sends them to a page."""
    sys.stderr = sys.__stderr__
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    tell_page = shell._showtraceback

    def show(_kind: object, error: BaseException, _lines: object) -> None:
        if not isinstance(error, Refusal):
            logging.getLogger("haggis").error("The notebook failed", exc_info=error)
            error = Refusal("Something went wrong on our side.")
        tell_page(Refusal, error, [str(error)])

    shell._showtraceback = show


if __name__ == "__main__":
    main()
