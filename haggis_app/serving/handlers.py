"""The few addresses that a visitor can reach, besides the scripts."""

import hmac
import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from haggis_app.publishing.lesson import Lesson
from haggis_app.publishing.pages import Pages
from haggis_app.serving.catalogue import Catalogue
from haggis_app.serving.pool import ClassFull, Page, Pool
from haggis_app.serving.runner import Runner

_COOKIE = "haggis-join"
_ASK_TEACHER = "Please tell your teacher."


class PageHandler(JupyterHandler):
    """Notebooks, their index and the files that they show, behind the join code if there is one."""

    def initialize(self, pool: Pool, code: str, catalogue: Catalogue, runner: Runner) -> None:
        self.pool, self.code, self.catalogue, self.runner = pool, code, catalogue, runner
        self.gone = False
        self._running = ""

    def write_error(self, status_code: int, **_: Any) -> None:
        self._reply(status_code, "That did not work", "Use the address that the server printed.")

    def on_connection_close(self) -> None:
        self.gone = True
        self.pool.release(self._running)

    async def get(self, address: str) -> None:
        self.set_header("Cache-Control", "no-store")
        if not self._admitted():
            return
        match self.catalogue.find(address):
            case Lesson(problem=problem) as lesson, _ if problem:
                why = f"{lesson.name} {problem}." if self.runner.explain else _ASK_TEACHER
                self._reply(500, "This notebook cannot be opened", why)
            case Lesson() as lesson, Pages() as pages:
                await self._open(lesson, pages)
            case Pages() as pages:
                self.write(pages.contents(with_problems=self.runner.explain))
            case Path() as file:
                await self._send_file(file)
            case _:
                self._reply(404, "Nothing is here", "The page may have been renamed or removed.")

    async def _open(self, lesson: Lesson, pages: Pages) -> None:
        self.pool.keep_only(self.catalogue.for_spares()[0])
        try:
            page = await self.pool.take()
        except ClassFull:
            self._reply(
                503,
                "The class is full",
                f"All {self.pool.limit} places are taken. Close any other tab that shows this "
                "app, or share with a neighbour. This page tries again by itself.",
            )
        except Exception:
            self.log.exception("A kernel did not start")
            self._reply(503, "That did not start", "This page tries again by itself.")
        else:
            # Voila's own goodbye is refused without this cookie.
            _ = self.xsrf_token
            if self.gone:
                self.pool.release(page.kernel)
            elif page.notebook is lesson:
                self.write(page.html)
            else:
                await self._run(page, lesson, pages)

    async def _run(self, spare: Page, lesson: Lesson, pages: Pages) -> None:
        """Run a notebook in a kernel that was warmed for another. The visitor reads meanwhile."""
        self._running = spare.kernel
        self.pool.connected(spare.kernel)
        try:
            await self.runner.run(spare.kernel, lesson, pages, self.write, self.flush)
        finally:
            self._running = ""
            self.pool.expect(spare.kernel)

    async def _send_file(self, file: Path) -> None:
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        self.set_header("Content-Type", f"{kind}; charset=utf-8" if "text/" in kind else kind)
        with file.open("rb") as stream, suppress(StreamClosedError):
            # In pieces, since thirty visitors may ask for one long recording.
            while piece := stream.read(2**20):
                self.write(piece)
                await self.flush()

    def _admitted(self) -> bool:
        typed = self.get_argument("code", "")
        given = "".join(typed.upper().split()) or self.get_cookie(_COOKIE) or ""
        if self.code and not hmac.compare_digest(given.encode(), self.code.encode()):
            wrong = "That is not today's code. " if typed else ""
            text = f"{wrong}Type the code on your teacher's screen."
            self._reply(403 if typed else 200, "Haggis and Haggle", text, ask_code=True)
            return False
        if typed:
            self.set_cookie(_COOKIE, self.code, httponly=True, samesite="Lax", expires_days=1)
            # Relative, since a proxy may have spelt the rest of the path differently.
            self.redirect("./" + self.request.path.rpartition("/")[2])
        return not typed

    def _reply(self, status: int, title: str, text: str, ask_code: bool = False) -> None:
        self.set_status(status)
        template = self.settings["voila_jinja2_env"].get_template("message.html")
        self.write(
            template.render(
                title=title, text=text, ask_code=ask_code, home=self.base_url, wait=status == 503
            )
        )


class AliveHandler(RequestHandler):
    """GET asks whether a page still has its kernel. POST gives the kernel up."""

    def initialize(self, pool: Pool) -> None:
        self.pool = pool

    async def get(self, kernel: str) -> None:
        alive = kernel in self.pool.taken and await self.pool.kernels.is_alive(kernel)
        if not alive:
            self.pool.release(kernel)
        self.set_status(503 if self.pool.is_closing else 204 if alive else 410)

    def post(self, kernel: str) -> None:
        self.pool.release(kernel)
        self.set_status(204)


class SocketHandler(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """A kernel lives as long as its page's socket. A page that loses it reloads."""

    def initialize(self, pool: Pool) -> None:
        super().initialize()
        self.pool = pool

    def write_error(self, status_code: int, **_: Any) -> None:
        """The status says it all; Jupyter's error page needs files that we do not serve."""

    async def open(self, kernel_id: str) -> None:
        self.pool.connected(kernel_id)
        self.set_nodelay(True)  # a small message must not wait for the one before it to arrive
        await super().open(kernel_id)
        # Jupyter reads each message a second time, to cull idle kernels. Ours end with their page.
        if kernel_id in self.kernel_manager:
            self.kernel_manager.stop_watching_activity(kernel_id)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        """A visitor may leave while the kernel is still answering."""
        with suppress(WebSocketClosedError):
            return super().write_message(message, binary)
        return None

    def on_close(self) -> None:
        super().on_close()
        self.pool.release(self.kernel_id)
