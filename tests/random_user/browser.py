"""A browser without pixels: one tab with its storage, its history and whatever it has saved."""

import json

from tests.pages import act, address, drawn, find, inner, parsed


class Tab:
    """Shows the screen that ``make`` returns, and the screens inside it, as the runtime would."""

    def __init__(self, make, link="", storage=None):
        self._make = make
        self.storage = dict(storage or {})
        self.history = [link]
        self.downloads, self._sent_to = [], []
        self.root = self.last_reloaded = None
        self.reload()

    @property
    def screens(self):
        """Those on show, the outermost first."""
        found = [self.root]
        while "data-slot" in drawn(found[-1]):
            found.append(inner(found[-1]))
        return found

    @property
    def screen(self):
        return self.screens[-1]

    @property
    def page(self):
        """What the innermost screen has drawn."""
        return parsed(drawn(self.screen))

    def copy(self):
        """Another kernel at this address with this storage, which is what a reload gives."""
        return Tab(self._make, self.history[-1], self.storage)

    def reload(self):
        self.close()
        self.root, self._shown = self._make(), []
        self._settle()

    def go(self, link):
        if link != self.history[-1]:
            self.history.append(link)
            self._address_changed()

    def back(self):
        if len(self.history) > 1:
            self.history.pop()
            self._address_changed()

    def send(self, screen, action, arguments):
        act(screen, action, **arguments)
        self._settle()

    def wake(self):
        """Let each screen look at the database, as its watcher would."""
        for screen in self.screens:
            if hasattr(screen, "catch_up") and screen.comm:
                screen.catch_up()
        self._settle()

    def run_timers(self):
        screen = self.screen
        for timer in find(screen, "[data-after]"):
            self.send(screen, *json.loads(timer["data-after"])[:2])

    def close(self):
        if self.root:
            self.root.close()

    def _address_changed(self):
        for screen in self.screens:
            if _route(screen):
                act(screen, "_opened", stored={}, blocked=False, address=self.history[-1])
        self._settle()

    def _settle(self):
        """Tell each screen that has just appeared where it is, and follow the address."""
        while new := [screen for screen in self.screens if screen not in self._shown]:
            screen = new[0]
            self._shown.append(screen)
            screen.send = self._obey
            stored = {key: self.storage.get(key) for key in screen.storage_keys}
            link = self.history[-1] if _route(screen) else None
            act(screen, "_opened", stored=stored, blocked=False, address=link)
        self._shown = self.screens
        for screen in self._shown:
            if address(screen) and self.history[-1].partition("?")[0] == f"#{_route(screen)}":
                self.history[-1] = address(screen)
        if self._sent_to:
            self.go(self._sent_to.pop())

    def _obey(self, message, buffers=None):
        if message["do"] == "store":
            assert self.storage.get(message["key"]) in (message["expected"], message["value"])
            self.storage[message["key"]] = message["value"]
        elif message["do"] == "navigate":
            self._sent_to[:] = [message["address"]]
        elif message["do"] == "download":
            self.downloads.append((message["name"], bytes(buffers[0])))


def _route(screen):
    return screen.get_state("_setup")["_setup"]["route"]
