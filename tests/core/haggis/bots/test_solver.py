import pytest

from haggis_core.haggis import Hand, Round, plan, readings, solve
from haggis_core.haggis.bots import solver
from tests.core.haggis import reference
from tests.core.haggis.positions import after, ending


@pytest.mark.parametrize(("size", "count"), [(3, 60), (4, 12)])
def test_winning_moves_agree_with_plain_minimax(size, count):
    winners = set()
    for seed in range(count):
        position = ending(seed, size)
        expected = [m for m in position.legal_moves() if reference.first_out(position.play(m)) == 0]
        solution = solve(position)
        assert list(solution.winning_moves) == expected
        assert after(position, *solution.line).out == (solution.winner,) == (0 if expected else 1,)
        winners.add(solution.winner)
    assert winners == {0, 1}


def test_the_shortcuts_of_the_race_lose_nothing(monkeypatch):
    positions = [ending(seed, 5, most_wilds=3) for seed in range(25)]
    positions.append(Round.from_hands(["3r 5o 7g 9b 4r J", "2g 6g 10r Q K"]))
    quick = [solve(position).winning_moves for position in positions]
    monkeypatch.setattr(solver.Race, "_useful", lambda _, *args: solver.generate.plays(*args))
    assert quick == [solve(position).winning_moves for position in positions]


def test_points_agree_with_plain_minimax():
    for seed in range(25):
        position = ending(seed, 3).bet(1, 15)
        search = solver.Points(position.haggis.points + 15)
        start = (position.hands[0].mask, position.hands[1].mask, 0, 0)
        for move in position.legal_moves():
            assert search.after(move.raw, start) == reference.best_margin(position.play(move))


def test_what_the_solver_refuses(monkeypatch):
    with pytest.raises(ValueError, match="two players"):
        solve(Round.deal(3))
    with pytest.raises(ValueError, match="at most 24"):
        solve(Round.deal(2))
    monkeypatch.setattr(solver, "MAX_POSITIONS", 10)
    with pytest.raises(ValueError, match="more than 10 positions"):
        solve(ending(1, 7))


def test_a_finished_round_has_a_winner_and_no_line():
    solution = solve(Round.from_hands(["2r", "3r"]).play("2r"))
    assert (solution.winner, solution.line, solution.winning_moves) == (0, (), ())


def test_a_plan_uses_every_card_once_in_real_combinations():
    for seed in range(150):
        hand = Round.deal(2 + seed % 2, seed).hands[0] - ["", "J", "Q", "J Q", "K"][seed % 5]
        plays = plan(hand).plays
        assert Hand([card for play in plays for card in play.cards]) == hand
        assert all(play in readings(play.cards) for play in plays)


@pytest.mark.parametrize(
    ("hand", "plays"),
    [
        ("2r 3r 4r 5r 4g", {"2r 3r 4r 5r", "4g"}),
        ("3r 5o 7g 9b 2b", {"3r 5o 7g 9b", "2b"}),
        ("2r 3r 5r 6r 9g J", {"2r 3r 5r 6r J", "9g"}),
        ("2r 9g Q K", {"2r", "9g", "Q K"}),
        ("7r J", {"7r J"}),
        ("", set()),
    ],
)
def test_plans(hand, plays):
    assert {str(play.cards) for play in plan(hand).plays} == plays
