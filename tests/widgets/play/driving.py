"""Sets up a table, and plays at it with the controls that it draws."""

import re

from haggis_core import haggis
from tests.pages import drawn, find, outbox, press, use, visit
from widgets import PlayTable

GAME = "haggis.game"


def phase(table):
    return re.search(r'data-phase="(\w+)"', drawn(table))[1]


def make(table, move):
    """Make a move with the controls: select its cards, and then play them or choose a reading."""
    if move.is_pass:
        press(table, "Pass")
    elif move.give_to is not None:
        use(table, find(table, f'[data-key="give{move.give_to}"]')[0])
    else:
        for card in move.cards:
            use(table, find(table, f'[data-card="{card}"]')[0])
        shape = move.combination.code.rpartition(":")[0]
        use(table, find(table, f'[data-reading^="{shape}:"], [data-key="play"]')[0])


def upload(table, data):
    use(table, find(table, '[type="file"]')[0], name="game.txt", data=data)


def seated(hands, seats=("person", "club"), leader=0, **options):
    table = PlayTable(seats, **options)
    game = haggis.Game(len(seats), dealer=(leader - 1) % len(seats))
    table.game = game.with_round(haggis.Round.from_hands(hands, leader=leader))
    return table


def opened(link="#play", stored=None, **options):
    table = PlayTable(routed=True)
    sent = outbox(table)
    visit(table, link, stored, **options)
    return table, sent


def kept(sent):
    return {note["key"]: note["value"] for note, _ in sent if note["do"] == "store"}


def faces(table):
    """The number cards drawn anywhere on the page."""
    found = re.findall(r'aria-label="(red|orange|yellow|green|blue) (\d+)"', drawn(table))
    return {rank + colour[0] for colour, rank in found}
