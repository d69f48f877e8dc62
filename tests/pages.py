"""Drives a screen without a browser: reads what it draws, and sends what a page would send."""

import itertools
import json
import re
from functools import lru_cache

from bs4 import BeautifulSoup
from ipywidgets.widgets import widget

_NUMBERS = itertools.count(1)


def drawn(screen):
    """The HTML that the page is sent."""
    return screen.get_state("_html")["_html"]


def address(screen):
    """The address that the page is told to show."""
    return screen.get_state("_address")["_address"]


@lru_cache(maxsize=8)
def parsed(html):
    """A tree to read, not to change. Pictures are left empty, but keep their labels."""
    return BeautifulSoup(re.sub(r"(?s)(<svg[^>]*>).*?</svg>", r"\1</svg>", html), "html.parser")


def find(screen, selector):
    """The drawn elements that a CSS selector matches."""
    return parsed(drawn(screen)).select(selector)


def live_widgets():
    """Every widget that has not been closed, by its id."""
    return widget._instances


def inner(screen):
    """The screen that is shown inside this one."""
    (slot,) = find(screen, "[data-slot]")
    return live_widgets()[slot["data-slot"].removeprefix("anywidget:")]


def words(node):
    """The words in an element."""
    return " ".join(node.get_text(" ").split())


def text(screen):
    """The words on the screen."""
    return words(parsed(drawn(screen)))


def notice(screen):
    """The refusal or confirmation on show, if any, without its link to a rule."""
    shown = find(screen, ".hg-notice p")
    return "".join(shown[0].find_all(string=True, recursive=False)).strip() if shown else ""


def act(screen, action, /, **arguments):
    """Send an action by name, and return the screen's HTML. ``data=`` is an uploaded file."""
    buffers = [arguments.pop("data")] if isinstance(arguments.get("data"), bytes) else []
    message = {"view": "test", "n": next(_NUMBERS), "action": action, "args": arguments}
    screen._handle_custom_msg(message, buffers)
    return drawn(screen)


def use(screen, control, /, **values):
    """Click, submit or change a drawn element. ``values`` are what the person entered."""
    action, arguments = json.loads(control["data-on"])
    return act(screen, action, **(arguments | values))


def press(screen, label):
    """Click the first enabled button or link with these words, or this ``aria-label``."""
    controls = find(screen, ":is(button, a)[data-on]:not([disabled])")
    named = [each for each in controls if label in (words(each), each.get("aria-label"))]
    assert named, f"No button {label!r} among {[words(each) for each in controls]}"
    return use(screen, named[0])


def wait(screen):
    """Let the drawn timers run out, as the page does for bots. False if there are none."""
    timers = [json.loads(node["data-after"]) for node in find(screen, "[data-after]")]
    for action, arguments, _ in timers:
        act(screen, action, **arguments)
    return bool(timers)


def visit(screen, address=None, stored=None, blocked=False):
    """Open the screen in a page with this address and this browser storage."""
    found = {key: (stored or {}).get(key) for key in screen.storage_keys}
    return act(screen, "_opened", stored=found, blocked=blocked, address=address)


def outbox(screen):
    """A list that collects the (message, buffers) sent from now on: stores and downloads."""
    sent = []
    screen.send = lambda content, buffers=None: sent.append((content, buffers))
    return sent
