"""The one-page app: a home screen, a menu, and one screen at a time."""

import json
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import widgets
from haggis_core import haggle, learn
from haggis_core.text import quoted
from widgets.base import Screen, result

_IN_BROWSER = sys.platform == "emscripten"
#: The variable in which a server lists the lessons that it offers, as JSON.
LESSONS = "HAGGIS_LESSONS"


@dataclass(frozen=True)
class Destination:
    screen: str
    label: str  # in the menu, if it is there
    title: str
    summary: str


DESTINATIONS = {
    "learn": Destination("Course", "Learn", "Learn by playing", "Every rule is a small puzzle."),
    "play": Destination(
        "PlayTable", "Play", "Play Haggis", "Against bots or friends, with a coach at your side."
    ),
    "hands": Destination(
        "HandLab", "Hands", "Hand lab", "Pick any cards. See what they form, and why."
    ),
    "coach": Destination(
        "AskCoach", "", "What should I have played?", "Ask the coach about a game with real cards."
    ),
    "trade": Destination(
        "TradeGame", "Trade", "Play Haggle", "Trade cards and secrets with a room full of bots."
    ),
    "haggle": Destination(
        "HaggleLab", "Haggle", "Haggle lab", "Build a hand and watch every rule card react."
    ),
    "rules": Destination("Rules", "Rules", "Rules", "Search both games, or print a player aid."),
}


class App(Screen):
    """Every screen behind one menu, each at its own address, such as ``#hands``.

    >>> app = App()
    """

    template = "app/shell.html"
    styles = ("app/shell.css",)
    route = "*"

    def __init__(self, **keywords: Any) -> None:
        self._place = ""
        self._lessons = json.loads(os.environ.get(LESSONS, "{}"))
        self._screens: dict[str, Screen] = {}
        super().__init__(routed=True, **keywords)
        self.refresh()
        if not _IN_BROWSER:
            # A served kernel does this while it waits for its visitor, not during the rush.
            for destination in DESTINATIONS.values():
                getattr(widgets, destination.screen)
            learn.stages()

    @result
    def value(self) -> str:
        """The route of the screen on show, such as ``hands``; empty on the home page."""
        return self._place

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if route and route not in DESTINATIONS:
            self.notify(f"There is no screen called {quoted(route)}. Choose one here.", error=True)
        elif route and route not in self._screens:
            self._screens[route] = getattr(widgets, DESTINATIONS[route].screen)(routed=True)
        self._place = route if route in DESTINATIONS else ""

    def context(self) -> Mapping[str, object]:
        return {
            "destinations": DESTINATIONS,
            "haggle": haggle.ORIGINAL,
            "lessons": self._lessons,
            "place": self._place,
            "screen": self._screens.get(self._place),
            "static": _IN_BROWSER,
        }

    def close(self) -> None:
        for screen in self._screens.values():
            screen.close()
        super().close()
