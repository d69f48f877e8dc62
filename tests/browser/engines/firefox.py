"""Firefox, through the WebDriver BiDi socket that it opens itself. Debian has no geckodriver."""

import base64
import itertools
import json
import os
import shutil
from contextlib import closing, contextmanager

import websocket

from tests.browser.driving import Command

PROGRAMS = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)
ENTER = "\ue007"


def installed_firefox():
    return next(filter(None, map(shutil.which, [os.environ.get("FIREFOX", ""), *PROGRAMS])), None)


@contextmanager
def running_firefox(profile, dead_port):
    """All but loopback goes to a proxy at ``dead_port``, and no name is looked up."""
    settings = {
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": dead_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": dead_port,
        "network.trr.mode": 5,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    options = ("--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", 0)
    with Command(installed_firefox(), *options) as process:
        address = process.printed(r"BiDi listening on (ws://\S+)\n")
        with closing(websocket.WebSocket()) as socket:
            socket.connect(f"{address}/session", timeout=120, suppress_origin=True)
            yield Firefox(socket)


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.log = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != number:
            self.log.append(message["params"])
        assert message["type"] == "success", message
        return message["result"]

    def new_tab(self, width, height):
        return FirefoxTab(self, width, height)


class FirefoxTab:
    def __init__(self, browser, width, height):
        self.browser = browser
        self.user = browser.send("browser.createUserContext")
        self.id = browser.send("browsingContext.create", type="window", **self.user)["context"]
        self._send("browsingContext.setViewport", viewport={"width": width, "height": height})

    @property
    def errors(self):
        own = [entry for entry in self.browser.log if entry["source"].get("context") == self.id]
        return [entry["text"] for entry in own if entry["type"] == "javascript"]

    def goto(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete")

    def evaluate(self, expression):
        reply = self.browser.send(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then((it) => JSON.stringify(it ?? null))",
            target={"context": self.id},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def type(self, text):
        keys = itertools.product(text.replace("\n", ENTER), ("keyDown", "keyUp"))
        self._perform("key", [{"type": kind, "value": key} for key, kind in keys])

    def screenshot(self):
        return base64.b64decode(self._send("browsingContext.captureScreenshot")["data"])

    def close(self):
        self.browser.send("browser.removeUserContext", **self.user)

    def _perform(self, device, steps):
        self._send(
            "input.performActions", actions=[{"type": device, "id": device, "actions": steps}]
        )

    def _send(self, method, **params):
        return self.browser.send(method, context=self.id, **params)
