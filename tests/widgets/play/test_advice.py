"""Whatever the table and the hand lab advise is followed, from the words drawn, and must work."""

import random
import re
from types import SimpleNamespace

import pytest

from haggis_core import haggis
from tests.core.haggis.following import followed, near_miss
from tests.pages import find, notice, press, text, use, wait, words
from tests.widgets.play.driving import make
from widgets import HandLab, PlayTable
from widgets.play import charts

INSTRUCTION = r"(?:; |Your turn: )((?:swap|add|leave out|play|pass|nothing|no)\b[^;]*)\.(?: Rule)?$"


def status(screen):
    return words(find(screen, '[role="status"]')[0])


def advised(screen, hand, table):
    """The moves that the status line allows. It may advise nothing, but not the impossible."""
    instruction = re.search(INSTRUCTION, status(screen))
    if not instruction:
        assert ";" not in status(screen) and "Your turn" not in status(screen)
        return []
    moves = followed(instruction[1], screen.selected, hand, table)
    assert moves, status(screen)
    return sorted(moves, key=str)


def positions(seed):
    """Games from the middle of a round played at random, with cards to be played."""
    chance, game = random.Random(seed), haggis.Game(2 + seed % 2, seed=seed)
    while not game.round.is_over:
        if not game.round.must_give:
            yield game
        moves = game.round.legal_moves()
        game = game.play(chance.choice(moves[:6] + moves[-1:]))


def attempts(chance, hand, table):
    """Nothing selected, for the prompt, and then some refused selections."""
    misses = (near_miss(chance, hand, table) for _ in range(2))
    return [haggis.Hand(), *(cards for cards in misses if not haggis.explain(cards, table))]


def table_for(game):
    seats = ["person" if seat == game.round.to_act else "club" for seat in range(game.players)]
    table = PlayTable(seats)
    table.game = game
    return table


@pytest.mark.parametrize("seed", range(2))
def test_the_tables_suggestions_can_be_played(seed):
    chance, count = random.Random(seed), 0
    for game in list(positions(seed))[::3]:
        table = table_for(game)
        view = table.view
        for cards in attempts(chance, view.hand, view.table):
            table.game, table.selected = game, cards
            if moves := advised(table, view.hand, view.table):
                assert set(moves) <= set(view.legal_moves()), status(table)
                table.selected = ""
                make(table, move := chance.choice(moves))
                assert table.game.round.log[-1].move.cards == move.cards, notice(table)
                count += 1
    assert count >= 10


@pytest.mark.parametrize("seed", range(2, 4))
def test_a_hint_and_then_the_gold_button_make_the_move_that_it_names(seed):
    for game in list(positions(seed))[4::7]:
        table = table_for(game)
        press(table, "Hint")
        said = status(table)
        picks = [it for it in find(table, "[data-reading]") if "Coach's pick" in words(it)]
        (button,) = picks or find(table, ".play-actions .hg-primary:not([disabled])")
        use(table, button)
        made = table.game.round.log[len(game.round.log)].move
        name = haggis.words.aside(made.combination.key) if made.combination else None
        told, _, suits = said.partition(". ")[0].removeprefix("Coach: ").partition(", using ")
        cards = [card.name for card in made.cards]
        assert told in ([f"Play the {it}" for it in (name, *cards[:1])] if name else ["Pass"])
        assert set(filter(None, re.split(", | and ", suits))) <= set(cards)


@pytest.mark.parametrize("seed", range(4, 6))
def test_the_hand_labs_suggestions_can_be_played(seed):
    chance, count = random.Random(seed), 0
    for game in list(positions(seed))[::3]:
        view = game.round.view(game.round.to_act)
        for cards in attempts(chance, view.hand, view.table):
            lab = HandLab(view.hand, selected=cards, table=view.table)
            if moves := advised(lab, view.hand, view.table):
                assert set(moves) <= set(view.legal_moves()), status(lab)
                follow_in_the_lab(lab, move := chance.choice(moves))
                assert lab.cards == view.hand - move.cards, notice(lab)
                assert bool(lab.table) != move.is_pass
                count += 1
    assert count >= 10


@pytest.mark.parametrize("seed", range(6, 8))
def test_the_plays_that_the_lab_lists_can_be_played(seed):
    count = 0
    for game in list(positions(seed))[::6]:
        view = game.round.view(game.round.to_act)
        lab = HandLab(view.hand, table=view.table)
        for button in find(lab, ".lab-shelf button")[::3]:
            use(lab, button)
            cards = lab.selected
            use(lab, find(lab, '[data-reading], [aria-keyshortcuts="p"]:not([disabled])')[0])
            assert cards and lab.cards == view.hand - cards, notice(lab)
            press(lab, "Undo")
            count += 1
    assert count >= 5


def follow_in_the_lab(lab, move):
    if move.is_pass:
        press(lab, "Pass and clear table")
    else:
        lab.selected = move.cards
        use(lab, find(lab, '[data-reading], [aria-keyshortcuts="p"]:not([disabled])')[0])


@pytest.mark.parametrize(
    ("hand", "advice"),
    [
        ("3r 5o 7g 9b J", "nothing in your hand beats it, so pass"),
        ("3r 5o 7g 9b J Q K", "play the Q-K bomb or the J-Q-K bomb, or pass"),
    ],
)
def test_the_lab_does_not_mend_a_bomb_that_is_too_weak_for_the_table(hand, advice):
    lab = HandLab(hand, table="J K")
    assert f"Your turn: {advice}." in text(lab)
    lab.selected = "3r 5o 7g J"
    assert "blue 9" not in status(lab)
    advised(lab, lab.cards, lab.table)


def test_a_hint_that_empties_the_hand_offers_no_plan():
    offered = set()
    for game in (game for game in positions(2) if len(game.round.hands[game.round.to_act]) < 4):
        table = table_for(game)
        press(table, "Hint")
        while wait(table) and "Coach:" not in status(table):
            pass
        offered.add(("you go out" in status(table), "Show the plan" in status(table)))
    assert offered == {(True, False), (False, True)}


@pytest.mark.parametrize(
    ("values", "axis"), [([20, -80], [-110, 32]), ([50], [-15, 56]), ([], [-3, 1.2])]
)
def test_the_reviews_chart_has_room_for_a_mark_under_its_lowest_point(values, axis):
    judged = [SimpleNamespace(value=value, grade="") for value in values]
    figure = charts.evaluation(SimpleNamespace(judged=judged, decisions=judged, index=0))
    assert figure["layout"]["yaxis"]["range"] == pytest.approx(axis)
