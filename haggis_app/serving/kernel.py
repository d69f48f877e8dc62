"""The kernel behind a served page: IPython's, without what only a notebook's author needs."""

import gc
import sys
from pathlib import Path
from typing import Any


def main() -> None:
    """Start the kernel. Without the debugger and the completer it is quicker and smaller."""
    for unused in ("debugpy", "jedi"):
        sys.modules[unused] = None  # type: ignore[assignment]

    import comm
    from ipykernel.kernelapp import IPKernelApp
    from jinja2 import FileSystemBytecodeCache

    app: Any = IPKernelApp.instance()
    app.initialize([*sys.argv[1:], "--HistoryManager.enabled=False"])

    from widgets.base.templates import ENVIRONMENT

    # The server's private folder, so that each template is compiled once for the whole class.
    ENVIRONMENT.bytecode_cache = FileSystemBytecodeCache(str(Path(app.connection_file).parent))
    # Otherwise a visitor could ask the kernel to build any widget it knows.
    comm.get_comm_manager().targets.pop("jupyter.widget", None)
    # What the notebook loaded stays for good; collections that skip it do not delay a click.
    app.shell.events.register("post_run_cell", lambda _: gc.freeze())
    app.start()


if __name__ == "__main__":
    main()
