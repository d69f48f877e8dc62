"""The few addresses that a visitor can reach, besides the scripts."""

import hmac
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import RequestHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from haggis_app.serving.pool import ClassFull, Pool

_COOKIE = "haggis-join"


class PageHandler(JupyterHandler):
    """The one page, behind the join code if there is one."""

    def initialize(self, pool: Pool, code: str) -> None:
        self.pool, self.code = pool, code
        self.gone = False

    def write_error(self, status_code: int, **_: Any) -> None:
        self._reply(status_code, "That did not work", "Use the address that the server printed.")

    def on_connection_close(self) -> None:
        self.gone = True

    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        if not self._admitted():
            return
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
            if self.gone:
                self.pool.release(page.kernel)
            # Voila's own goodbye is refused without this cookie.
            _ = self.xsrf_token
            self.write(page.html)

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
            self.redirect(self.base_url)
        return not typed

    def _reply(self, status: int, title: str, text: str, ask_code: bool = False) -> None:
        self.set_status(status)
        template = self.settings["voila_jinja2_env"].get_template("message.html")
        self.write(
            template.render(
                title=title, text=text, ask_code=ask_code, home=self.base_url, wait=status == 503
            )
        )


class MissingHandler(PageHandler):
    """Every other address."""

    async def get(self) -> None:
        self._reply(404, "Nothing is here", "This server shows one page.")


class AliveHandler(RequestHandler):
    """GET asks whether a page still has its kernel. POST gives the kernel up."""

    def initialize(self, pool: Pool) -> None:
        self.pool = pool

    async def get(self, kernel: str) -> None:
        alive = kernel in self.pool.taken and await self.pool.kernels.is_alive(kernel)
        if not alive:
            self.pool.release(kernel)
        self.set_status(204 if alive else 410)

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

    async def open(self, kernel_id: str) -> Any:
        self.pool.connected(kernel_id)
        self.set_nodelay(True)  # an answer follows a status message, and must not wait behind it
        return await super().open(kernel_id)

    def on_close(self) -> None:
        super().on_close()
        self.pool.release(self.kernel_id)
