"""What a person does in a tab of any engine. A tab only navigates, evaluates, clicks and types."""

import json
import re
import time
from pathlib import Path
from typing import NamedTuple

from tests.browser.driving import SETTLED, wait_until

LOOK = Path(__file__).with_name("look.js").read_text(encoding="utf-8")
PATIENCE = 45


class Target(NamedTuple):
    """The first enabled, drawn match of a selector whose name or text matches a pattern."""

    selector: str
    words: str = ""


def button(name):
    return Target("button, a[href]:not(.app-bar *)", f"^(?:{name})$")


def field(name):
    return Target("input, textarea", f"^{name}")


def card(code):
    return Target(f'button[data-card="{code}"]')


def message(words):
    return Target("[role=status], [role=alert]", words)


def text(words):
    return Target("h1, h2, h3, p, li, td", re.escape(words))


class Person:
    """Sees and presses only what is wholly on screen and uncovered, unless told to ``scroll``."""

    def __init__(self, tab, url):
        self.tab = tab
        tab.goto(url)
        self.settle()

    def settle(self):
        wait_until(lambda: self.tab.evaluate(SETTLED), "the screen")

    def finds(self, target):
        return self._look(target, scroll=False).get("fault") != "is not there"

    def sees(self, target, scroll=False):
        deadline = time.monotonic() + PATIENCE
        while "fault" in (seen := self._look(target, scroll)):
            assert time.monotonic() < deadline, f"{target} {seen['fault']}."
            time.sleep(0.05)
        assert self.tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return seen

    def presses(self, *targets, scroll=False):
        """A tap that a redraw or the guard against double taps has swallowed is made again."""
        for target in targets:
            wait_until(lambda target=target: self._tap(target, scroll), f"a tap on {target}", 60)
            self.settle()

    def types(self, target, words, scroll=False):
        self.presses(target, scroll=scroll)
        self.tab.evaluate("document.activeElement.select()")
        self.tab.type(words)
        self.settle()

    def reads(self, selector, attribute):
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.tab.evaluate(f"{nodes}.map((node) => node.getAttribute('{attribute}'))")

    def _tap(self, target, scroll):
        self.tab.click(*self.sees(target, scroll)["spot"])
        return self.tab.evaluate("window.targetWasHit")

    def _look(self, target, scroll):
        return self.tab.evaluate(f"({LOOK})({json.dumps(target._asdict() | {'scroll': scroll})})")
