"""The main journeys, in each engine and at each size.

Whatever is pressed or seen without ``scroll=True`` must be on screen as the page leaves it.
"""

import pytest

from haggis_core import haggis, learn
from tests.browser.driving import Command, wait_until
from tests.browser.engines.conftest import PHONE
from tests.browser.engines.person import PATIENCE, Target, button, card, field, message


def test_course(app, arrive):
    learner = arrive(f"{app}#learn?stage=runs")
    (level,) = learner.reads("[data-level]", "data-level")
    learner.presses(card("7r"), card("8r"), button("Play"))
    learner.sees(message("at least three cards"))

    answer = haggis.combination(learn.level(level).start().hint().action)
    picked = set(learner.reads('[data-card][aria-pressed="true"]', "data-card"))
    learner.presses(*map(card, sorted(picked ^ set(map(str, answer.cards)))), button("Play"))
    learner.sees(Target('[role=status] [aria-label$="of 3 stars"]'))
    learner.presses(button("Next"))
    assert learner.reads("[data-level]", "data-level") != [level]
    assert level in learner.tab.evaluate("JSON.stringify(localStorage)")


def test_table(app, arrive):
    player = arrive(f"{app}#play?seed=7&seats=person,club&pace=fast")

    def my_view():
        player.sees(button("Hint|No bet yet.*|Give to.*"))
        record = player.tab.evaluate("localStorage['haggis.game']")
        return haggis.Record.parse(record).game.round.view(0)

    my_view()
    if player.finds(button("No bet yet.*")):
        player.presses(button("No bet yet.*"))
    view = my_view()
    misfit = [view.hand[0], view.hand[-4]]
    player.presses(*map(card, misfit))
    player.sees(message(r"\w"))
    assert not player.finds(button("Play"))
    player.presses(button("Clear"))

    for _ in range(3):
        move = haggis.bot("greedy").choose(view)
        player.presses(*map(card, move.cards), button("Pass" if move.is_pass else "Play"))
        before, view = view, my_view()
        assert len(view.log) > len(before.log)
        assert view.hand == before.hand - move.cards


def test_hand_lab(app, arrive):
    visitor = arrive(f"{app}#hands?cards=7r+8r+J+3b+Q")
    visitor.presses(card("7r"), card("8r"))
    visitor.sees(message("at least three"))
    visitor.presses(card("J"))
    visitor.sees(message("J as the red 9"))
    visitor.presses(button("Play"))
    assert sorted(visitor.reads("button[data-card]", "data-card")) == ["3b", "Q"]
    visitor.types(field("On the table"), "eleven\n", scroll=True)
    visitor.sees(message("eleven"))


def test_haggle_lab(app, arrive):
    visitor = arrive(f"{app}#haggle?hand=4y2b1o2w")
    visitor.presses(button("Add blue"))
    visitor.sees(Target('[data-total="124"]'))
    visitor.sees(Target(".gl-waterfall .gl-total", "124"), scroll=True)


def test_a_plotly_chart(app, arrive):
    visitor = arrive(f"{app}#play?seed=1&seats=club,club&target=1&pace=fast")
    visitor.sees(Target(".play-sheet h1", "won the game"))
    visitor.sees(Target(".hg-chart", ""), scroll=True)
    visitor.sees(Target(".hg-chart:has(.main-svg)"))


def test_back_closes_a_dialog_and_otherwise_leaves(app, arrive):
    visitor = arrive(f"{app}#rules")
    evaluate = visitor.tab.evaluate
    evaluate("void (location.hash = '#haggle?hand=4y2b1o2w')")

    def read_a_ruling():
        visitor.presses(Target("a[data-clause]", "Ruling.*"), scroll=True)
        visitor.sees(button("Got it"))

    read_a_ruling()
    evaluate("history.back()")
    wait_until(lambda: not visitor.finds(button("Got it")), "the dialog to close", PATIENCE)
    read_a_ruling()
    visitor.presses(button("Got it"))
    visitor.presses(button("Add blue"), scroll=True)
    wait_until(lambda: "3b" in evaluate("location.hash"), "the address", PATIENCE)
    read_a_ruling()
    evaluate("history.back()")
    wait_until(lambda: not visitor.finds(button("Got it")), "the dialog to close", PATIENCE)
    assert visitor.reads("[data-total]", "data-total") == ["124"]
    read_a_ruling()
    visitor.presses(button("Got it"))
    evaluate("history.back()")
    visitor.sees(Target('[aria-label="Search the rules"]'))


def test_solo_trade(app, arrive):
    trader = arrive(f"{app}#trade?seed=3")
    trader.presses(button("Open my envelope"), button("Make an offer"), button("Fox bot.*"))
    trader.presses(button("Peek at a rule new to them"), button("Peek at a new rule"), scroll=True)
    trader.presses(button("Send offer"))
    trader.sees(Target('[aria-label="Notepad"] [data-rule]'), scroll=True)
    trader.presses(button("Hand in…"), scroll=True)
    trader.presses(button("Hand in and score"))
    trader.sees(Target("[data-total]"))


@pytest.fixture
def server(tmp_path):
    """Named before ``arrive``, it outlasts the tabs, which would log their lost connections."""
    options = ("--no-browser", "--port", 0, "--players", 2, "--data", tmp_path)
    with Command("haggle", "host", *options) as command:
        yield command


def test_hosting(server, arrive):
    host = arrive(server.url("Host"))
    host.presses(button("Play on phones"), scroll=True)
    first, second = (arrive(server.url("Players"), PHONE) for _ in range(2))
    first.types(field("Name"), "North\n")
    second.types(field("Name"), "north")
    second.presses(button("Join"))
    second.sees(message("already called North"))
    second.types(field("Name"), "South")
    second.presses(button("Join"))
    host.sees(Target("[data-player]", "South"), scroll=True)
    host.presses(button("Deal"), scroll=True)
    for player in (first, second):
        player.sees(Target('[data-color="blue"][data-count]'))
        player.sees(button("Make an offer"))
    assert "Traceback" not in server.output
