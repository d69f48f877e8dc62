"""A scripted visitor that loads a page and its widget state as a browser would, without drawing."""

import asyncio
import json
import re
import uuid
from collections.abc import Callable
from typing import Any

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

from widgets.base.edits import applied

PATIENCE = 180


def html_of(model: dict[str, Any]) -> str:
    return applied(model["_base"], model["_edit"])


class Visitor:
    """``await visitor.load()``, then ``open``, ``act`` and ``until``; ``leave`` at the end."""

    def __init__(self, url: str) -> None:
        self.url = url
        #: The synced state of every live widget, by model id.
        self.models: dict[str, dict[str, Any]] = {}
        #: The browser storage that screens have written.
        self.storage: dict[str, str | None] = {}
        self.root = ""
        self._session = uuid.uuid4().hex
        self._sent = 0
        self._news = asyncio.Event()
        self._socket: WebSocketClientConnection

    async def load(self) -> None:
        """Fetch the page, connect to its kernel and ask for all widget state."""
        client = AsyncHTTPClient(force_instance=True)
        reply = await client.fetch(self.url, request_timeout=PATIENCE)
        client.close()
        page = reply.body.decode()
        kernel = re.search(r'"kernelId": "(.+?)"', page)
        root = re.search(r'"model_id": "(\w+)"', page)
        if not (kernel and root):
            raise LookupError("The page is blank.")
        self.root = root[1]
        address = f"ws{self.url[4:]}api/kernels/{kernel[1]}/channels?session_id={self._session}"
        request = HTTPRequest(address, connect_timeout=PATIENCE, request_timeout=PATIENCE)
        self._socket = await websocket_connect(request, on_message_callback=self._hear)
        control = {"comm_id": uuid.uuid4().hex, "target_name": "jupyter.widget.control"}
        self.send("comm_open", control | {"data": {}}, {"version": "1.0.0"})
        self.send("comm_msg", control | {"data": {"method": "request_states"}})
        await self.until(lambda: self.root in self.models)

    @property
    def screens(self) -> list[str]:
        """The model ids of the screens on show, outermost first."""
        found = [self.root]
        while slot := re.search(r'data-slot="anywidget:(\w+)"', html_of(self.models[found[-1]])):
            found.append(slot[1])
        return found

    @property
    def html(self) -> str:
        """What the innermost screen shows."""
        return html_of(self.models[self.screens[-1]])

    async def open(self, address: str = "") -> None:
        """Go to an address such as ``#learn``, telling each screen what a page would."""
        depth = 0
        while depth < len(self.screens):
            screen = self.screens[depth]
            stored = {
                key: self.storage.get(key) for key in self.models[screen]["_setup"]["storage"]
            }
            await self._call(screen, "_opened", stored=stored, blocked=False, address=address)
            depth += 1

    async def act(self, action: str, /, **arguments: object) -> None:
        """Call an action of the innermost screen, and wait for its answer."""
        await self._call(self.screens[-1], action, **arguments)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until what the kernel has sent makes ``condition()`` true."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    def leave(self) -> None:
        self._socket.close()

    def send(self, kind: str, content: object, metadata: object = None) -> None:
        """Send one Jupyter message."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self._session}
        message = {
            "channel": "shell",
            "header": header | {"version": "5.3", "username": "", "date": ""},
            "parent_header": {},
            "metadata": metadata or {},
            "content": content,
        }
        self._socket.write_message(json.dumps(message))

    async def _call(self, screen: str, action: str, /, **arguments: object) -> None:
        self._sent += 1
        number = self._sent
        content = {"view": "script", "n": number, "action": action, "args": arguments}
        self.send("comm_msg", {"comm_id": screen, "data": {"method": "custom", "content": content}})
        await self.until(lambda: int(self.models[screen]["_ack"].partition(":")[2] or 0) >= number)

    def _hear(self, raw: str | bytes | None) -> None:
        if not isinstance(raw, str):
            return
        message = json.loads(raw)
        kind, content = message["header"]["msg_type"], message["content"]
        data = content.get("data", {}) if kind.startswith("comm_") else {}
        if kind == "comm_close":
            self.models.pop(content["comm_id"], None)
        elif "states" in data:
            self.models |= {key: model["state"] for key, model in data["states"].items()}
        elif "state" in data:
            self.models.setdefault(content["comm_id"], {}).update(data["state"])
        elif data.get("content", {}).get("do") == "store":
            self.storage[data["content"]["key"]] = data["content"]["value"]
        self._news.set()
