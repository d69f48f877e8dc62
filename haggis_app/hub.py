"""Puts the app in JupyterLab's launcher, where jupyter-server-proxy is installed."""

import os
import sys

from haggis_app.bundled import TEMPLATE


def launcher() -> dict[str, object]:
    """The proxy's settings. It fills in where to listen, and the user's own URL prefix."""
    is_private = os.name == "posix"  # a port is open to every account on the machine
    place = "--unix-socket={unix_socket}" if is_private else "--port={port}"
    serve = ["serve", "--no-browser", place, "--base-url={base_url}haggis/"]
    return {
        "command": [sys.executable, "-m", "haggis_app.haggis_cli", *serve],
        "unix_socket": is_private,
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {"title": "Haggis and Haggle", "icon_path": str(TEMPLATE / "icon.svg")},
    }
