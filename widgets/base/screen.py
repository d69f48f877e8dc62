"""The base of every screen: Python renders HTML, and the page reports what the person did."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, TypeVar
from urllib.parse import parse_qsl, urlencode

import traitlets

from haggis_core.clauses import clause
from haggis_core.errors import Refusal
from widgets.base import edits, sources
from widgets.base.actions import action, bind
from widgets.base.templates import render
from widgets.base.widget import Widget

Part = TypeVar("Part")

_LOG = logging.getLogger("haggis")
_MOST_UPLOADED = 16_000_000  # bytes; more than any screen's own limit
_FAULT = "Something went wrong on our side. Try again, or reload the page."


class Screen(Widget):
    """One long-lived widget that redraws after each action and each change of a public trait.

    A subclass names its template and styles, supplies ``context``, marks methods with
    ``@action``, and ends its ``__init__`` with ``self.refresh()``. An action refuses by raising
    a `Refusal`, whose message the page shows. Any other error is logged, and not shown.
    """

    #: Paths inside the ``widgets`` package.
    template: ClassVar[str]
    styles: ClassVar[tuple[str, ...]] = ()
    #: The word after ``#`` that this screen answers to, or ``*`` for every address.
    route: ClassVar[str] = ""
    #: The browser storage entries that ``on_stored`` is told about.
    storage_keys: tuple[str, ...] = ()

    _esm = sources.script(sources.ROOT / "base" / "runtime.js")
    _setup = traitlets.Dict().tag(sync=True)
    _html = traitlets.Unicode()  # the page gets it as a base and an edit
    _base = traitlets.Unicode().tag(sync=True)
    _edit = traitlets.Unicode().tag(sync=True)
    _address = traitlets.Unicode().tag(sync=True)
    _ack = traitlets.Unicode().tag(sync=True)

    def __init__(self, *, routed: bool = False, **keywords: Any) -> None:
        """``routed`` lets the screen read and write the page's address."""
        self._drawn = ""
        self._sent = edits.Base()
        self._notice: dict[str, object] = {}
        self._notices = 0
        self._clause = ""
        self._stored: dict[str, str | None] = {}
        self._upload = bytearray()
        self._parts: dict[str, object] = {}
        self._last_seen: dict[str, int] = {}
        setup = {
            "styles": [[name, sources.style(name)] for name in ("theme.css", *self.styles)],
            "route": self.route if routed else "",
            "storage": list(self.storage_keys),
        }
        super().__init__(_setup=setup, **keywords)
        self.on_msg(self._receive)

    def add_part(self, name: str, part: Part) -> Part:
        """Own a part, whose actions a template then calls as ``on("name.action")``."""
        self._parts[name] = part
        return part

    def context(self) -> Mapping[str, object]:
        """The values that the template needs."""
        return {}

    def address(self) -> Mapping[str, str] | None:
        """The parameters to keep in the page's address, or ``None`` to leave it alone."""
        return None

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        """The page opened, or went to, an address that this screen answers to."""

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        """What the browser holds: told on opening, and whenever another tab has changed it."""

    def store(self, key: str, value: str | None) -> None:
        """Write to the browser's storage, or remove the entry with ``None``.

        Nothing is written before ``on_stored`` has reported the key, or if another tab has
        written since; ``on_stored`` then reports the other tab's value.
        """
        if key in self._stored and self._stored[key] != value:
            self.send({"do": "store", "key": key, "value": value, "expected": self._stored[key]})
            self._stored[key] = value

    def download(self, name: str, data: bytes, mime: str = "application/octet-stream") -> None:
        """Offer the visitor a file."""
        self.send({"do": "download", "name": name, "mime": mime}, [data])

    def navigate(self, address: str) -> None:
        """Take the page to an address such as ``#learn``, as a link would."""
        self.send({"do": "navigate", "address": address})

    def notify(self, text: str, clause: str = "", *, error: bool = False) -> None:
        """Show a sentence over the screen until the person's next action."""
        self._notices += 1
        self._notice = {"text": text, "clause": clause, "error": error, "key": self._notices}

    def clear_notice(self) -> None:
        """Take the sentence down, because it no longer holds."""
        self._notice = {}

    def _draw(self) -> None:
        with self.hold_sync():
            body = render(self.template, **{"panels": self.panels, **self.context()})
            shown = clause(self._clause) if self._clause else None
            over = {"notice": self._notice, "clause": shown, "unread": self._unread.values()}
            self._drawn = render("base/frame.html", body=body, **over)
            self._show(str(self._drawn))
            params = self.address()
            query = urlencode(params or {})
            self._address = "" if params is None else f"#{self.route}?{query}".rstrip("?")

    def _show(self, html: str) -> None:
        if html == self._html:
            return
        if (edit := self._sent.edit(html)) is None:
            self._sent = edits.Base(html)
        self._html, self._base, self._edit = html, self._sent.html, edit or ""

    def set_state(self, sync_data: object) -> None:
        """Ignore a page that writes to traits. Pages act through actions alone."""

    def close(self) -> None:
        """Free the widget, and the layout that ipywidgets made for it."""
        if self.comm is not None:
            self.layout.close()
        super().close()

    @action
    def _show_clause(self, clause_id: str = "") -> None:
        # Only a clause that is linked on screen: in a live game the others are secrets.
        self._clause = clause_id if f'data-clause="{clause_id}"' in self._drawn else ""

    @action
    def _dismiss(self) -> None:
        """Nothing more to do: every action of the person's clears the notice."""

    @action
    def _opened(self, stored: dict[str, str | None], blocked: bool, address: str | None) -> None:
        if address is not None:  # the person has gone somewhere, or come back
            self.clear_notice()
            self._clause = ""
        for key in self.storage_keys:
            if key in stored and (blocked or self._stored.get(key, ...) != stored[key]):
                self._stored[key] = stored[key]
                if blocked:
                    del self._stored[key]
                self._attempt(partial(self.on_stored, key, stored[key], blocked))
        if address is not None and self._setup["route"]:
            route, _, query = address.removeprefix("#").partition("?")
            if self.route in ("*", route):
                self.on_address(route, dict(parse_qsl(query, keep_blank_values=True)))

    def _receive(self, _widget: object, message: object, buffers: Sequence[bytes]) -> None:
        match message:
            case {"want": "plotly"}:
                with suppress(Refusal):
                    self.send({"do": "plotly"}, [sources.plotly_script().read_bytes()])
            case {"piece": int(start)} if buffers and start in (0, len(self._upload)):
                self._upload[start:] = buffers[0][: _MOST_UPLOADED - start]
            case {"view": str(view), "n": int(number), **rest} if len(view) <= 32:
                with self._lock, self.hold_sync():
                    if self._is_new(view, number) and "action" in rest:
                        self._act(rest, buffers)
                    self._ack = f"{view}:{number}"
                self._tell_observers()

    def _is_new(self, view: str, number: int) -> bool:
        """Each view numbers its messages, so that one which arrives twice acts once."""
        last = self._last_seen.pop(view, 0)
        self._last_seen[view] = max(last, number)
        if len(self._last_seen) > 16:
            del self._last_seen[next(iter(self._last_seen))]
        return number > last

    def _act(self, message: Mapping[Any, Any], buffers: Sequence[bytes]) -> None:
        arguments = message.get("args", {})
        if buffers and isinstance(arguments, dict):
            arguments = {**arguments, "data": bytes(self._upload) + buffers[0]}
            self._upload.clear()
        if not message.get("unprompted") and message["action"] != "_show_clause":
            self.clear_notice()
            self._unread.clear()
        with self._without_redrawing():
            self._attempt(lambda: bind({"": self, **self._parts}, message["action"], arguments)())
        self._attempt(self._draw)

    def _attempt(self, step: Callable[[], None]) -> None:
        """Run a step so that a refusal becomes a notice, and no traceback reaches the page."""
        try:
            step()
        except Refusal as refusal:
            self.notify(str(refusal), refusal.clause, error=True)
        except Exception:
            _LOG.exception("%s failed", type(self).__name__)
            self.notify(_FAULT, error=True)
