"""What must hold after anything that anybody does."""

import re
from collections import Counter
from contextlib import closing

from markupsafe import escape

from haggis_core import haggis
from tests.pages import drawn, words
from tests.random_user.user import TRAP
from widgets import PlayTable, TradeGame

CODE = re.compile(
    r"</?[a-z]+[ >]|&#?\w+;|\{\{|\{%|\*\*|`|\b(set|seq|bomb):\d|\bhagg(is|le)\.[a-z]+\.\w"
    r"|\bNone\b(?![ .]+\w)|\b(True|False|nan|Undefined|Traceback|\w+Error)\b|0x[0-9a-f]{6}|\['|\('"
)
#: What a screen is about, as opposed to what is merely open or picked on it.
FACTS = ("data-total", "data-color", "data-count", "data-stage")


def shows_no_code(tab):
    page = tab.page
    assert not page.select("tt"), "typed text became markup"
    labels = [node["aria-label"] for node in page.select("[aria-label]")]
    shown = " ".join([words(page), *labels]).replace(TRAP, "")
    found = CODE.search(shown)
    assert not found, shown[max(0, found.start() - 80) : found.end() + 80]


def facts(tab):
    screen, page = tab.screen, tab.page
    if isinstance(screen, PlayTable):
        return screen.record, screen.open_hands, screen.order, screen.pace
    nodes = [node for node in page.find_all() if not node.attrs.keys().isdisjoint(FACTS)]
    outside = [node for node in nodes if not node.find_parent("dialog")]
    return list(map(words, page.find_all("h1"))), [list(map(node.get, FACTS)) for node in outside]


def survives_a_reload(tab):
    now = tab.history[-1], dict(tab.storage), facts(tab)
    if now == tab.last_reloaded:
        return
    tab.last_reloaded = now
    with closing(tab.copy()) as again:
        assert type(again.screen).__name__ == type(tab.screen).__name__
        assert facts(again) == facts(tab)


def keeps_cards_and_secrets(tab):
    screen = tab.screen
    if isinstance(screen, PlayTable) and screen.game:
        _haggis_table(screen, tab.page)
    elif isinstance(screen, TradeGame) and tab.page.select("[data-count]"):
        market_keeps_its_cards(screen.market)
        if not screen.market.is_over:
            shows_only_rules_seen(screen, screen.market, screen.market.view(0).notepad.seen)


def _haggis_table(table, page):
    now = table.game.round
    played = [card for seat in range(now.players) for card in now.played(seat)]
    held = [card for hand in now.hands for card in hand]
    numbers = [card for card in (*held, *played, *now.haggis) if not card.is_wild]
    assert sorted(numbers) == sorted(c for c in haggis.Hand.deck(now.players) if not c.is_wild)
    people = [seat for seat in table.record.seats if seat.player == "person"]
    in_play = page.select("[data-phase=playing], [data-phase=cover], [data-phase=betting]")
    if people and in_play and not table.open_hands:
        covered = page.select("[data-phase=cover]")
        mine = () if covered else table.view.hand
        hidden = {c.name for c in (*held, *now.haggis) if not c.is_wild and c not in mine}
        drawn_cards = page.select('[data-key="body"] .hg-card svg[aria-label]')  # not in a rule
        faces = {face["aria-label"] for face in drawn_cards}
        assert faces.isdisjoint(hidden)


def market_keeps_its_cards(market):
    held = sum((Counter(dict(player.cards)) for player in market.players), Counter())
    dealt = sum((Counter(dict(player.dealt or {})) for player in market.players), Counter())
    assert held == dealt


def shows_only_rules_seen(screen, market, seen):
    sent = drawn(screen)
    assert {rule.number for rule in market.rules.rules if escape(rule.text) in sent} <= set(seen)
