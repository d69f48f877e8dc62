"""Compares what came in with what was dealt."""

from dataclasses import dataclass

from haggis_core.haggle import Colour, Envelope
from haggis_core.haggle.sheets.collector import too_sociable
from haggis_core.names import name_key
from haggis_core.text import counted, listing
from haggis_host.game import Game
from widgets.desk.matching import has_names


@dataclass(frozen=True)
class Tally:
    """A name that is not on the list is a latecomer's, unless only such names are in use."""

    #: The players' envelopes under whose name nothing has been entered.
    awaited: tuple[Envelope, ...]
    strangers: tuple[str, ...]
    expected: int
    missing: int
    #: How many took part, as far as is known.
    players: int
    #: For each colour, the cards that came in and the cards that were dealt.
    cards: tuple[tuple[Colour, int, int], ...]
    #: The warning about each colour of which too many came in.
    excess: dict[str, str]
    warnings: tuple[str, ...]


def tally(game: Game) -> Tally:
    """Count the envelopes and the cards."""
    entered = {name_key(name) for name in game.entries}
    listed = {name_key(envelope.name) for envelope in game.envelopes}
    absent = [envelope for envelope in game.envelopes if name_key(envelope.name) not in entered]
    awaited = tuple(envelope for envelope in absent if not envelope.spare)
    strangers = tuple(name for name in game.entries if name_key(name) not in listed)
    # After a deal by headcount, a host enters either the envelopes' numbers or the players' names.
    by_own_names = not has_names(game) and len(awaited) == len(game.deal.players)
    stand_ins = min(len(strangers), len(awaited)) if by_own_names else 0
    latecomers = len(strangers) - stand_ins
    unopened = [envelope for envelope in absent if envelope.spare][latecomers:]
    out = [envelope for envelope in game.envelopes if envelope not in unopened]
    cards = tuple(
        (
            colour,
            sum(hand.get(colour.name, 0) for hand in game.entries.values()),
            sum(envelope.cards[colour.name] for envelope in out),
        )
        for colour in game.rules.colours
    )
    missing = len(awaited) - stand_ins
    excess = {
        colour.name: f"{colour.counted(came)} came in, "
        f"but only {counted(dealt, 'was', 'were')} dealt."
        for colour, came, dealt in cards
        if came > dealt and out
    }
    players = max(len(out), len(game.entries))
    hands = game.entries if "partners" in game.rules.dealings else {}
    warnings = too_sociable({name: game.rules.hand(it) for name, it in hands.items()}, players)
    warnings += excess.values()
    if missing and game.entries:
        who = "" if stand_ins else f": {listing([e.name for e in awaited], most=5)}"
        warnings.append(f"{counted(missing, 'envelope is', 'envelopes are')} missing{who}.")
    if len(game.entries) > len(out) > 0:
        warnings.append(f"{len(game.entries)} envelopes came in, but only {len(out)} were dealt.")
    if strangers and not by_own_names:
        warnings.append(f"Not on the list of names: {listing(strangers, most=5)}.")
    expected = len(game.entries) + missing if missing else len(out)
    return Tally(awaited, strangers, expected, missing, players, cards, excess, tuple(warnings))
