"""What has just happened at the table and what comes next, in words."""

from collections.abc import Sequence

from haggis_core import haggis
from haggis_core.haggis import words
from haggis_core.haggis.combinations import options_text
from haggis_core.haggis.public import Event, Public
from haggis_core.text import counted, listing


def whom(name: str) -> str:
    """A name in the middle of a sentence."""
    return "you" if name == "You" else name


def company(record: haggis.Record) -> str:
    """``you, Yousef and Fox bot``."""
    return listing(whom(seat.name) for seat in record.seats)


def deed(event: Event, names: Sequence[str]) -> str:
    """``passed``, ``bet 15``, ``played a pair of 7s``."""
    if event.move is None:
        return f"bet {event.bet}"
    if event.move.combination:
        return f"played a {words.aside(event.move.combination.key)}"
    if event.move.give_to is None:
        return "passed"
    return f"gave the trick to {whom(names[event.move.give_to])}"


def news(state: Public, names: Sequence[str]) -> str:
    """The last thing that anybody did, and the trick that it settled."""
    if not state.log:
        return ""
    event = state.log[-1]
    name, move = names[event.seat], event.move
    if move and move.combination and event.seat in state.out:
        return f"{name} {deed(event, names)} and went out."
    if move and move.is_pass and state.must_give:
        return "Nobody beat the bomb."
    if move and move.is_pass and state.trick:
        top = state.trick[-1]
        played = words.aside(top.combination.key)
        return f"{names[top.seat]} played a {played}, and {whom(name)} passed."
    if move is None or state.trick:
        return f"{name} {deed(event, names)}."
    trick = state.tricks[-1]
    worth = f"({counted(trick.points, 'point')})"
    if move.give_to is not None:
        return f"{name} {deed(event, names)} {worth}."
    if trick.taker == trick.winner:
        first, *others = (names[seat] for seat in _last_passes(state))
        passers = listing([first, *map(whom, others)])
        return f"{passers} passed, so {whom(names[trick.taker])} took the trick {worth}."
    winner, taker = names[trick.winner], whom(names[trick.taker])
    return f"{winner} won with a bomb, which gives the trick {worth} to {taker}."


def prompt(view: haggis.View, names: Sequence[str], mine: bool) -> str:
    """What the person at the foot of the table is to do, or whom they are waiting for."""
    if view.is_over:
        return "The round is over."
    if not mine:
        name = names[view.to_act]
        return f"{name} {'are' if name == 'You' else 'is'} next."
    if view.must_give:
        worth = counted(view.trick_points, "point")
        return f"You must give the trick ({worth}) to an opponent."
    if view.table is None:
        return "Your lead: select a single card, a set or a run."
    return f"Your turn: {options_text(view.hand, view.table)}."


def passed(state: Public) -> list[int]:
    """The seats that have passed on the play that is on the table."""
    return _last_passes(state) if state.trick else []


def _last_passes(state: Public) -> list[int]:
    """The seats that have passed since cards were last played, in order."""
    seats: list[int] = []
    for event in reversed(state.log):
        if event.move and event.move.combination:
            break
        if event.move and event.move.is_pass:
            seats.insert(0, event.seat)
    return seats
