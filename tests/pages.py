"""Drives a screen without a browser, through the same messages that a page sends."""

import html
import itertools
import re

_NUMBERS = itertools.count(1)


def act(screen, action, /, **arguments):
    """Do what a click does, and return the screen's HTML. ``data=`` is an uploaded file."""
    buffers = [arguments.pop("data")] if isinstance(arguments.get("data"), bytes) else []
    message = {"view": "test", "n": next(_NUMBERS), "action": action, "args": arguments}
    screen._handle_custom_msg(message, buffers)
    return screen._html


def visit(screen, address=None, stored=None, blocked=False):
    """Open the screen in a page with this address and this browser storage."""
    found = {key: (stored or {}).get(key) for key in screen.storage_keys}
    return act(screen, "_opened", stored=found, blocked=blocked, address=address)


def text(screen):
    """The words on the screen."""
    bare = re.sub(r"<svg.*?</svg>|<[^>]+>", " ", screen._html)
    return " ".join(html.unescape(bare).split())


def notice(screen):
    """The refusal or confirmation on show, if any."""
    return screen._notice.get("text", "")


def outbox(screen):
    """A list that collects the (message, buffers) sent from now on: stores and downloads."""
    sent = []
    screen.send = lambda content, buffers=None: sent.append((content, buffers))
    return sent
