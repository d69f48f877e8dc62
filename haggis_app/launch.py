"""Where the commands start, so that Ctrl-C ends them quietly even while Python loads them."""

import sys
from importlib import import_module


def haggis() -> None:
    _run("haggis_app.haggis_cli")


def haggle() -> None:
    _run("haggis_app.haggle_cli")


def _run(module: str) -> None:
    try:
        import_module(module).main()
    except KeyboardInterrupt:
        sys.exit("\nAborted!")  # as click ends a command that has loaded
