"""The kernel behind a served page: IPython's, without what only a notebook's author needs."""

import sys


def main() -> None:
    """Start the kernel. Without the debugger and the completer it is quicker and smaller."""
    for unused in ("debugpy", "jedi"):
        sys.modules[unused] = None  # type: ignore[assignment]

    import comm
    from ipykernel.kernelapp import IPKernelApp

    app = IPKernelApp.instance()
    app.initialize(
        [*sys.argv[1:], "--HistoryManager.enabled=False", "--InteractiveShell.cache_size=0"]
    )

    import ipywidgets  # noqa: F401

    # Otherwise a visitor could ask the kernel to build any widget it knows.
    comm.get_comm_manager().targets.pop("jupyter.widget", None)
    app.start()


if __name__ == "__main__":
    main()
