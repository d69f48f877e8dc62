"""The parts of the lab that every card changes. They can be drawn before the card is added."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from widgets.base.templates import render
from widgets.haggle_lab import view
from widgets.haggle_lab.holding import KEPT, analysed
from widgets.haggle_lab.state import LabState

_AT_ONCE = 400  # hands that may be scored during a click


class Look(NamedTuple):
    """What decides those parts, besides the table."""

    selected: int | None
    only: frozenset[int]  # the rule cards on show, if not all
    editable: bool
    with_cards: bool
    with_next: bool
    odds_wanted: bool


class Scored(NamedTuple):
    piles: Markup
    lamps: Markup
    cards: Markup
    chart: Markup
    social: list[int]  # the rule cards on show that depend on the rivals
    waterfall: list[view.Bar]
    with_odds: bool
    shows_average: bool


@lru_cache(maxsize=KEPT)
def scored(table: LabState, look: Look) -> Scored:
    seen = analysed(table)
    with_odds = look.odds_wanted or seen.effort <= _AT_ONCE
    piles, waterfall = view.piles(seen, look.selected, with_odds), view.waterfall(seen)
    shown = (it for it in seen.cards if not look.only or it.rule.number in look.only)
    findings = [(it, view.mood(it, table.rules)) for it in shown]
    drawn = findings if look.with_cards else []
    return Scored(
        render("haggle_lab/piles.html", piles=piles, hand=seen.hand, with_next=look.with_next),
        render("haggle_lab/lamps.html", findings=findings),
        render("haggle_lab/cards.html", findings=drawn, rules=table.rules, look=look),
        render("haggle_lab/chart.html", waterfall=waterfall, total=seen.total),
        [it.rule.number for it, _ in findings if it.rule.effect.is_social],
        waterfall,
        with_odds,
        any(pile.shows_average for pile in piles),
    )
