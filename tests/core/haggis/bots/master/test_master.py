import random
import subprocess
import sys
from itertools import pairwise
from statistics import fmean

import pytest

from haggis_core.errors import Refusal
from haggis_core.haggis import Game, Round, bot, generate, play_out, tournament
from haggis_core.haggis.bits import NUMBERS
from haggis_core.haggis.bots import planner
from haggis_core.haggis.bots.master import search
from haggis_core.haggis.bots.master.stakes import win_chance
from tests.core.haggis.positions import after


def at_score(position, *totals):
    return position._with(totals=totals, target=250)


def likely(view, count=150):
    return search.Search(view, random.Random(1)).deals(count)


def test_a_pass_on_a_set_makes_a_higher_one_less_likely(monkeypatch):
    monkeypatch.setattr(search, "SHORTLIST", 1)

    def share(deals, seat, play):
        hands = (deal.hands[seat] & NUMBERS for deal in deals)
        return fmean(bool(generate.sets(hand, play.width, play.rank)) for hand in hands)

    drops = []
    for seed in range(50):
        end = play_out(Round.deal(2, seed), ["master"] * 2, bets=False)
        for step, (played, answer) in enumerate(pairwise(end.log)):
            play = played.move.combination
            if play and play.kind == "set" and play.rank < 10 and answer.move.is_pass:
                guesser = search.Search(end.at(step + 2).view(played.seat), random.Random(1))
                blind = share([guesser.beliefs.any_deal() for _ in range(40)], answer.seat, play)
                drops += [blind - share(guesser.deals(40), answer.seat, play)] * (blind > 0.25)
    assert len(drops) > 5 and fmean(drops) > 0.08


def test_a_bet_makes_a_strong_hand_likely():
    dealt = Round.deal(2, seed=1)
    without, with_bet = (
        fmean(planner.split(deal.hands[0]).cost() for deal in likely(it.play("2r 2b").view(1)))
        for it in (dealt, dealt.bet(0, 30))
    )
    assert with_bet < without - 4


@pytest.mark.parametrize("players", [2, 3])
def test_likely_deals_are_nearer_the_truth_than_random_ones(players):
    """The rivals are club bots, which the reader never met in training."""
    gains = []
    for seed in range(25):
        now = play_out(Round.deal(players, seed), ["club"] * players).at(6 * players)
        view, real = now.view(0), now.hands[1].mask
        guesser = search.Search(view, random.Random(1))
        blind = [guesser.beliefs.any_deal() for _ in range(40)]
        right = [
            fmean((deal.hands[1] & real).bit_count() for deal in deals)
            for deals in (guesser.deals(40), blind)
        ]
        gains.append(right[0] - right[1])
    assert fmean(gains) > 0.15


def test_likely_deals_agree_with_the_view():
    view = after(Round.deal(3, seed=2), "J", "K").view(2)
    for deal in likely(view, 20):
        assert tuple(map(int.bit_count, deal.hands)) == view.counts
        assert deal.hands[2] == view.hand.mask
        assert sum(hand & NUMBERS for hand in deal.hands[:2]) + deal.haggis == view.unseen.mask


def test_it_bets_by_the_score_of_the_game():
    """Far behind, near the end, only a big round can win. Far ahead, a bet is all risk."""
    deals = [Round.deal(2, seed) for seed in range(8)]
    behind, level, ahead = (
        sum(bot("master").bet(at_score(deal, *totals).view(0)) for deal in deals)
        for totals in ((150, 235), (0, 0), (235, 150))
    )
    assert behind > level > ahead


def test_it_gives_a_bombed_trick_to_whoever_is_behind_in_the_game():
    bombed = after(Round.from_hands(["3r", "J Q 2g", "2b 4b"]), "3r", "J Q", "pass")
    assert str(bot("master").choose(at_score(bombed, 0, 0, 200).view(1))) == "give 0"


def test_the_chance_of_winning_a_game():
    assert win_chance((0, 0), 250, 0) == 0.5
    assert win_chance((251, 250), 250, 0) == pytest.approx(1, abs=0.001)
    assert win_chance((260, 260), 250, 0) == 0.5
    assert 0.5 < win_chance((50, 0), 250, 0) < win_chance((240, 190), 250, 0) < 0.9
    assert sum(win_chance((90, 20, 245), 250, seat, doubt=9) for seat in range(3)) == pytest.approx(
        1
    )


def test_a_round_of_a_game_knows_the_score_however_it_is_reached():
    game = Game(2, target=300, seed=1)
    first = game.with_round(after(Round.from_hands(["2r", "3g 4g"]), "2r"))
    second = first.next_round().bet(0, 15)
    states = (
        second.round,
        second.round.undo(),
        second.round.view(1),
        second.round.view(1).sample(),
    )
    assert {(state.totals, state.target) for state in states} == {((11, 0), 300)}
    assert (Round.deal().totals, Round.deal().target) == ((), 0)
    assert second.at(1, 1) == first and second.at(2) == first.next_round()
    with pytest.raises(Refusal, match="rounds 1 to 2, not 3"):
        second.at(3)


def test_the_shipped_weights_beat_the_club_bot(monkeypatch):
    monkeypatch.setattr(search, "SHORTLIST", 1)
    for players in (["master", "club"], ["master", "club", "club"]):
        result = tournament(players, deals=20, bets=False, progress=False)[0]
        assert result.margin - result.margin_error > 5


def test_it_needs_no_numpy_and_repeats_in_another_process():
    script = (
        "import sys; from haggis_core import haggis;"
        "print(haggis.bot('master', seed=1).choose(haggis.Round.deal(seed=4).view(0)));"
        "assert not {'numpy', 'numba'} & set(sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == str(bot("master", seed=1).choose(Round.deal(seed=4).view(0)))
