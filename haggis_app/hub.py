"""Puts the app in JupyterLab's launcher, where jupyter-server-proxy is installed."""

import sys

from haggis_app.bundled import TEMPLATE


def launcher() -> dict[str, object]:
    """The proxy's settings. It fills in the port and the user's own URL prefix."""
    serve = ["serve", "--no-browser", "--port={port}", "--base-url={base_url}haggis/"]
    return {
        "command": [sys.executable, "-m", "haggis_app.haggis_cli", *serve],
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {"title": "Haggis and Haggle", "icon_path": str(TEMPLATE / "icon.svg")},
    }
