"""What the ``haggis`` and ``haggle`` commands share."""

import io
import sys
from typing import Any

import click

from haggis_core.errors import Refusal

PORT = click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: the first free from 8866."
)
ADDRESS = click.option(
    "--address",
    metavar="HOST",
    help="This computer's address for the QR code, if it is on several networks. Implies --lan.",
)
NO_BROWSER = click.option("--no-browser", is_flag=True, help="Do not open a browser.")


class Commands(click.Group):
    """Ends on a refusal with its message and exit code 1. A bug keeps its traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):  # a name must not fail on an old terminal
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from refusal
