"""Voila, configured for a classroom: our own routes and pool, and no CDN."""

import asyncio
import logging
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.handlers import KernelHandler
from jupyterlab_server.config import get_federated_extensions
from tornado.web import Application, RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from haggis_app.bundled import TEMPLATE
from haggis_app.serving.assets import AssetHandler, Assets
from haggis_app.serving.catalogue import Catalogue
from haggis_app.serving.handlers import AliveHandler, PageHandler, SocketHandler
from haggis_app.serving.pool import Page, Pool
from haggis_app.serving.runner import Runner
from widgets.base.sources import plotly_script

EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]
_KERNEL = r"(?P<kernel_id>[\w-]+)"


class ThisPythonSpecs(KernelSpecManager):
    """Runs every notebook with this Python, whatever kernels the user has registered."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-m", "haggis_app.serving.kernel", "-f", "{connection_file}"]
        # A signal would make a kernel that is stopped while it starts print a traceback.
        return KernelSpec(argv=argv, language="python", interrupt_mode="message")


class IgnoreShutdownHandler(RequestHandler):
    """Voila says goodbye before the page has really gone, so the socket decides instead."""

    def post(self) -> None:
        self.set_status(204)


class Site:
    """Starts and stops the kernels of a notebook or a folder, and routes requests to them."""

    def __init__(
        self, source: Path, scratch: Path, base_url: str, remote: bool, show_code: bool = False
    ) -> None:
        self._launches: set[asyncio.Future[str]] = set()
        self.catalogue = Catalogue(source, base_url, show_code)
        voila = self.voila = Voila(
            config=_config(scratch),
            # Kernels start here, where no file of a teacher's can stand in for a module of ours.
            root_dir=str(scratch),
            base_url=base_url,
            log_level="ERROR",
        )
        # Tornado warns at every connection about a ping interval that Jupyter handles itself.
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        # After a restart, each open page asks once for a kernel that has gone.
        logging.getLogger("tornado.application").setLevel(logging.ERROR)
        voila.connection_dir = str(scratch)
        voila.voila_configuration = VoilaConfiguration(parent=voila)
        voila.setup_template_dirs()
        voila.template_paths = [str(TEMPLATE), *voila.template_paths]
        self.settings = voila.init_settings() | {
            "allow_remote_access": remote,
            "log_function": lambda handler: None,
            # Room for a 10 MB score sheet.
            "websocket_max_message_size": 16 * 2**20,
        }
        # A visitor takes six of ZeroMQ's sockets, and by default it allows 1,023.
        context = voila.kernel_manager.context
        context.set(zmq.MAX_SOCKETS, context.get(zmq.SOCKET_LIMIT))
        found = get_federated_extensions(voila.labextensions_path)
        self.assets = Assets(
            {"static": next(p for p in map(Path, voila.static_paths) if (p / "voila.js").exists())}
            | {f"extensions/{name}": Path(found[name]["ext_path"]) for name in EXTENSIONS}
            | {"plotly.min.js": plotly_script()}
        )
        assets_url = f"{base_url}assets/{self.assets.version}"
        page_config = get_page_config(
            base_url, self.settings, voila.log, voila.voila_configuration
        ) | {
            "fullStaticUrl": f"{assets_url}/static",
            "fullLabextensionsUrl": f"{assets_url}/extensions",
            "hgPlotly": f"{assets_url}/plotly.min.js",
            "hgAlive": f"{base_url}alive",
        }
        self.runner = Runner(voila, page_config, explain=not remote)

    def application(self, pool: Pool, code: str) -> Application:
        # jupyter-server-proxy escapes a user's name again, so that %40 arrives as %2540.
        base = re.escape(self.voila.base_url).replace("%", "%(?:25)?")
        themes = next(route for route in self.voila.init_handlers() if "/api/themes/" in route[0])
        pages = {"pool": pool, "code": code, "catalogue": self.catalogue, "runner": self.runner}
        routes: list[Any] = [
            (f"{base}alive/([\\w-]+)", AliveHandler, {"pool": pool}),
            (f"{base}api/kernels/{_KERNEL}", KernelHandler),
            (f"{base}api/kernels/{_KERNEL}/channels", SocketHandler, {"pool": pool}),
            (f"{base}voila/api/shutdown/.*", IgnoreShutdownHandler),
            (f"{base}assets/{self.assets.version}/(.*)", AssetHandler, {"assets": self.assets}),
            (f"{base}voila/api/themes/(.*)", *themes[1:]),
            (f"{base}?()", PageHandler, pages),
            (f"{base}(.+)", PageHandler, pages),
            ("(.*)", PageHandler, pages),
        ]
        return Application(routes, **self.settings)

    async def start(self) -> Page:
        lesson, pages = self.catalogue.for_spares()
        # A kernel is stopped without warning, so its temporary files go where we will remove them.
        environment = os.environ | self.catalogue.environment | {"TMPDIR": self.voila.root_dir}
        # Jupyter cannot shut down a kernel whose launch was cancelled, so a launch always finishes.
        manager = self.voila.kernel_manager
        launch = asyncio.ensure_future(manager.start_kernel(path="", env=environment))
        self._launches.add(launch)
        launch.add_done_callback(self._launches.discard)
        kernel = await asyncio.shield(launch)
        try:
            html: list[str] = []
            await self.runner.run(kernel, lesson, pages, html.append)
            return Page(kernel, "".join(html), lesson)
        except Exception:
            await self.stop(kernel)
            raise

    async def is_alive(self, kernel: str) -> bool:
        manager = self.voila.kernel_manager
        return kernel in manager and bool(await manager.get_kernel(kernel).is_alive())

    async def stop(self, kernel: str) -> None:
        # Kernels keep nothing: all that matters is in the browser or in SQLite.
        if kernel in self.voila.kernel_manager:
            with suppress(KeyError, RuntimeError):
                await self.voila.kernel_manager.shutdown_kernel(kernel, now=True)

    async def close(self) -> None:
        await asyncio.gather(*self._launches, return_exceptions=True)
        await self.voila.kernel_manager.shutdown_all(now=True)


def _config(scratch: Path) -> Config:
    # Socket files are private and need no free ports, but their paths must stay near 100 bytes.
    transport = "ipc" if os.name == "posix" and len(os.fsencode(scratch)) < 50 else "tcp"
    return Config(
        VoilaConfiguration=Config(
            allow_template_override="NO",
            allow_theme_override="NO",
            attempt_fix_notebook=False,
            extension_allowlist=EXTENSIONS,
            file_allowlist=[],
            kernel_spec_manager_class=ThisPythonSpecs,
        ),
        KernelManager=Config(autorestart=False, transport=transport),
        MappingKernelManager=Config(buffer_offline_messages=False),
        ZMQChannelsWebsocketConnection=Config(limit_rate=False),
    )
