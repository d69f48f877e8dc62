"""Runs a notebook, or a folder of them, as a web app until Ctrl-C."""

import asyncio
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

import click
from tornado.httpserver import HTTPServer
from tqdm import tqdm

from haggis_app.serving import network, system
from haggis_app.serving.pool import Pool

if TYPE_CHECKING:
    from haggis_app.serving.site import Site


class Server:
    """Holds a port from the moment it is made, so that its addresses are known before it runs.

    ``shared_urls`` are for other devices, likeliest first; without ``lan`` they are ``local_url``
    alone. ``address`` implies ``lan`` and names the first. With ``socket_file`` there is no port.
    Kernels inherit ``os.environ`` as it is when ``run`` is called.
    """

    def __init__(
        self,
        port: int | None = None,
        lan: bool = False,
        base_url: str = "/",
        *,
        address: str | None = None,
        socket_file: Path | None = None,
    ) -> None:
        self.lan = lan or address is not None
        path = quote(base_url.strip("/"), safe="/%@+:,=")
        self._base_url = f"/{path}/".replace("//", "/")
        self._remote = self.lan or self._base_url != "/" or socket_file is not None
        hosts = network.lan_addresses(address) if self.lan else []
        if self.lan and not hosts:
            click.echo("This computer is on no network. Join the Wi-Fi, or start a hotspot.")
        if socket_file:
            self._sockets = network.listen_privately(socket_file)
            self.local_url = f"unix:{socket_file}:{self._base_url}"
        else:
            self._sockets = network.listen(port, self.lan)
            port = self._sockets[0].getsockname()[1]
            self.local_url = f"http://{network.LOOPBACK}:{port}{self._base_url}"
        on_network = [f"http://{host}:{port}{self._base_url}" for host in hosts]
        self.shared_urls = on_network or [self.local_url]
        self.shared_url = self.shared_urls[0]

    def print_addresses(self, label: str) -> None:
        """Print the address to hand out, then those on this computer's other networks."""
        click.echo(f"{label}: {self.shared_url}")
        for other in self.shared_urls[1:]:
            choice = f"--address {urlsplit(other).hostname}"
            click.echo(f"Or, on another network: {other} (for the QR code, add {choice})")

    def run(
        self,
        notebook: Path,
        *,
        announce: Callable[[], None],
        visitors: int = 1,
        room_for: int = 0,
        code: str = "",
        open_url: str | None = None,
        show_code: bool = False,
    ) -> None:
        """Warm a kernel for each of ``visitors``, call ``announce``, and serve until stopped.

        More may come, as far as the `places` for the larger of that and ``room_for``.
        ``notebook`` may be a folder. Its notebooks then share the kernels, and the cap on them.
        """
        from haggis_app.serving.site import Site

        def ready() -> None:
            announce()
            click.echo("Press Ctrl-C to stop.")
            if open_url:
                threading.Thread(target=webbrowser.open, args=(open_url,), daemon=True).start()

        system.allow_many_files()
        short = "/tmp" if sys.platform == "darwin" else None  # its own is too long for sockets
        with (
            tempfile.TemporaryDirectory("", "haggis-", short) as scratch,
            suppress(KeyboardInterrupt),
            asyncio.Runner(loop_factory=system.new_event_loop) as runner,
        ):
            site = partial(Site, notebook, Path(scratch), self._base_url, self._remote, show_code)
            runner.run(self._serve(site, visitors, places(max(visitors, room_for)), code, ready))

    async def _serve(
        self,
        make_site: Callable[[], "Site"],
        visitors: int,
        limit: int,
        code: str,
        ready: Callable[[], None],
    ) -> None:
        _cancel_on_signals()
        site = make_site()
        pool = Pool(site, visitors, limit, parallel=min(os.cpu_count() or 2, 8))
        try:
            with tqdm(total=visitors, desc="Warming up", unit="seat", disable=visitors < 2) as bar:
                await pool.warm(bar.update)
            HTTPServer(site.application(pool, code)).add_sockets(self._sockets)
            ready()
            while True:
                await asyncio.sleep(0.5)
                pool.tend()
        except asyncio.CancelledError:
            click.echo("\nStopped.")
        finally:
            pool.is_closing = True
            await site.close()


def places(visitors: int) -> int:
    """The cap on kernels: the class, and a third more for reloads and second tabs."""
    return max(12, visitors + visitors // 3)


def _cancel_on_signals() -> None:
    """Stop in good order on any signal to stop. On Windows, asyncio handles Ctrl-C itself."""
    task = asyncio.current_task()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if task and hasattr(signal, name):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), task.cancel)
