import random

import pytest

from haggis_core import IllegalMove
from haggis_core.haggis import LEVELS, Bot, Game, Round, bot, play_out, tournament
from haggis_core.haggis.bots import expert, planner, policy, search
from haggis_core.haggis.bots.master import search as master_search
from haggis_core.haggis.bots.world import World
from haggis_core.haggis.cards import Move
from tests.core.haggis.positions import after, random_round, with_hidden_cards_shuffled


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 600)
    monkeypatch.setattr(expert, "BET_DEALS", 8)
    monkeypatch.setattr(master_search, "DEALS", 12)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3])
def test_hidden_cards_never_change_a_move_or_a_bet(level, players):
    for now in random_round(players, seed=5)[:-1:4]:
        seat = now.to_act
        twin = with_hidden_cards_shuffled(now, seat, seed=2)
        one, other = bot(level, seed=3), bot(level, seed=3)
        assert one.choose(now.view(seat)) == other.choose(twin.view(seat)) in now.legal_moves()
        assert one.bet(now.view(seat)) == other.bet(twin.view(seat))


def test_a_made_up_position_does_not_give_away_the_other_hand():
    views = [Round.from_hands(["4r 9g K", other]).view(0) for other in ("2b 3b", "10y 10b")]
    assert views[0] == views[1]


@pytest.mark.parametrize("players", [LEVELS[2:], LEVELS[:3], LEVELS[1:]])
def test_bots_finish_a_game(players):
    game = Game(len(players), target=100, seed=2)
    while not (game := game.with_round(play_out(game.round, players))).is_over:
        game = game.next_round()
    assert game.totals[game.winner] >= 100


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_goes_out_gives_tricks_away_and_waits_its_turn(level):
    player = bot(level)
    assert len(player.choose(Round.from_hands(["7r 8r J", "9g 2b"]).view(0)).cards) == 3
    bombed = after(Round.from_hands(["3r", "J Q 2g", "2b 4b"]), "3r", "J Q", "pass")
    assert str(player.choose(bombed.view(1))) == "give 2"
    assert player.bet(bombed.view(2)) == 0
    with pytest.raises(IllegalMove, match="another player's turn"):
        player.choose(bombed.view(2))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_bets_on_a_fine_hand_and_not_on_a_poor_one(level):
    fine = "7r 7o 7g 8r 8o 8g 9r 9o 9g 9b 10r 10o 10g 10b J Q K"
    poor = "2r 2o 3g 3b 4r 4o 5b 6g 6r 7b 8b 2g 4g 5o J Q K"
    position = Round.from_hands([fine, poor])
    assert bot(level).bet(position.view(0)) > 0 == bot(level).bet(position.view(1))


@pytest.mark.parametrize("players", [2, 3])
def test_imagined_rounds_score_as_real_ones_do(players):
    """From any moment of a real round, the fast player's moves are legal and the scores agree."""
    policies, chance = {count: policy.trained(count) for count in (2, 3)}, random.Random(1)
    for seed in range(40):
        real = chance.choice(random_round(players, seed, tournament=True)[:-1])
        splits = [planner.split(hand.mask) for hand in real.hands]
        world = World(real, splits, real.haggis.mask, policies, {})
        while not real.is_over:
            assert world.seat == real.to_act
            option = world.choice() if seed % 2 else chance.choice(world.options())
            world.step(option.play, option.after)
            real = real.play(str(Move(option.play)))
        assert world.finish().points == [score.total for score in real.scores()]


def test_club_beats_the_beginner():
    results = tournament(["club", "beginner"], deals=20, bets=False, progress=False)
    assert results[0].margin - results[0].margin_error > 0
    assert results[1].margin == -results[0].margin
    assert list(results.to_frame()["name"]) == ["club", "beginner"]


def test_mirrored_deals_cancel_luck():
    for standing in tournament(["club"] * 3, deals=2, progress=False).standings:
        assert (standing.margin, standing.first_out) == pytest.approx((0, 1 / 3))


def test_a_function_or_a_subclass_is_a_bot(capsys):
    class Bold(Bot):
        def choose(self, view):
            return str(view.legal_moves()[0])

        def bet(self, view):
            return 30

    def first(view):
        return view.legal_moves()[0]

    assert play_out(Round.deal(), [first, Bold()]).bets == (0, 30)
    assert [s.name for s in tournament([first, Bold], deals=2).standings] == ["first", "Bold"]
    assert "2/2" in capsys.readouterr().err


def test_a_faulty_bot_is_named_with_its_position():
    def sulk(view):
        return "pass"

    with pytest.raises(IllegalMove, match="leader may not pass") as caught:
        play_out(Round.deal(), [sulk, "club"])
    assert caught.value.__notes__[0].startswith("sulk held 2r")
    with pytest.raises(ValueError, match="beginner, club, expert, master"):
        bot("grandmaster")
