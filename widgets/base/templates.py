"""Renders the screens' Jinja templates. Whatever is not ``Markup`` is escaped."""

import json
from collections.abc import Callable, Hashable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from haggis_core.text import counted, listing, numeral, signed
from widgets.base import cards, prose
from widgets.base.sources import ROOT

_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def on(action: str, /, **arguments: object) -> Markup:
    """The attribute that makes a button, form, field or dialog call an action."""
    return Markup(f'data-on="{escape(_json([action, arguments]))}"')


def after(milliseconds: int, action: str, /, **arguments: object) -> Markup:
    """A timer that calls an action once, unless a redraw removes it first.

    It starts again when its arguments change, so pass the turn or step that it is for.
    """
    timer = _json([action, arguments, milliseconds])
    return Markup('<i hidden data-after="{}"></i>').format(timer)


def chart(figure: Mapping[str, Any], label: str, height: int = 300) -> Markup:
    """A plotly chart from a plain ``{"data": [...], "layout": {...}}``. ``label`` is read aloud."""
    return Markup(
        '<div class="hg-chart" role="img" aria-label="{}" style="height:{}em" data-chart="{}"'
        " data-keep></div>"
    ).format(label, height / 16, _json(figure))


def slot(screen: Any) -> Markup:
    """Show another screen inside this one. Whoever made that screen closes it."""
    return Markup('<div data-key="{0}" data-slot="anywidget:{0}" data-keep></div>').format(
        screen.model_id
    )


@lru_cache(maxsize=1024)
def again(macro: Callable[..., Markup], *arguments: Hashable, **keywords: Hashable) -> Markup:
    """Call a macro that depends on its arguments alone, or take what it gave last time."""
    return macro(*arguments, **keywords)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a chain of maps, which each include and import walks key by key."""
        return {**self.globals, **(d or {})}


ENVIRONMENT = _Environment(
    loader=FileSystemLoader(ROOT),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
ENVIRONMENT.globals.update(
    on=on,
    again=again,
    after=after,
    chart=chart,
    slot=slot,
    counted=counted,
    card=cards.card,
    card_button=cards.card_button,
    card_back=cards.card_back,
    suit=cards.suit,
    colour_card=cards.colour_card,
    clause_link=prose.clause_link,
    prose=prose.prose,
)
ENVIRONMENT.filters.update(
    signed=lambda points: signed(round(points)), listing=listing, numeral=numeral, tuple=tuple
)


def render(template: str, /, **context: object) -> Markup:
    """Fill in a template, named by its path inside this package."""
    return Markup(ENVIRONMENT.get_template(template).render(context))
