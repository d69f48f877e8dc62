"""The master's bare arithmetic, held to the real rules."""

import random

import pytest

from haggis_core.haggis import Hand, Move, Round, bits, generate
from haggis_core.haggis.bots.master import beliefs, features, moves, position, tells
from tests.core.haggis.positions import after, random_round


def bare(now):
    return beliefs.position_of(now, [hand.mask for hand in now.hands], now.haggis.mask)


@pytest.mark.parametrize("players", [2, 3])
def test_bare_positions_and_tells_follow_a_real_round_to_its_score(players):
    for seed in range(40):
        chance, real = random.Random(seed), Round.deal(players, seed, tournament=True)
        now, told = bare(real), [beliefs.SILENT] * 3
        while not real.is_over:
            assert now == bare(real) and tuple(told) == beliefs.tells_of(real)
            play = chance.choice(moves.candidates(now.hands[now.seat], now.pile.table))
            told[now.seat] = tells.told(told[now.seat], now.pile.table, play)
            real, now = real.play(str(Move(play))), position.after(now, play)
        assert now.banked[:players] == tuple(score.total for score in real.scores())


@pytest.mark.parametrize("players", [2, 3])
def test_candidates_hold_every_play_without_wilds_and_any_way_out(players):
    for real in (now for seed in range(30) for now in random_round(players, seed)[:-1]):
        if real.must_give:
            continue
        hand, table = real.hands[real.to_act].mask, bare(real).pile.table
        found = moves.candidates(hand, table)
        assert len(set(found)) == len(found)
        assert set(found) <= {move.raw for move in real.legal_moves()}
        if (out := generate.whole(hand, table)) and not bits.is_bomb(out):
            assert [play & bits.CARDS for play in found] == [hand]
        else:
            assert set(found) >= set(generate.plays(hand & bits.NUMBERS, table))


def facts_of(hand):
    facts = []
    features.add_hand(facts, 0, Hand(hand).mask)
    return facts


def test_a_hands_facts_ignore_the_names_of_its_suits_but_not_its_runs():
    assert facts_of("3r 4r 5r 5g 9b J") == facts_of("3y 4y 5y 5o 9r J")
    assert facts_of("3r 4r 5r 5g 9b J") != facts_of("3r 4b 5r 5g 9b J")


def test_facts_stay_within_their_blocks():
    for now in (now for seed in range(30) for now in random_round(3, seed)[:-1]):
        assert max(facts_of(now.hands[now.to_act] or "J")) < features.HAND
        for play in () if now.must_give else now.legal_moves()[::40]:
            facts = []
            features.add_move(facts, bare(now), play.raw)
            assert min(facts) >= features.HAND and max(facts) < features.HAND + features.MOVE


def test_tells_keep_leads_answers_passes_and_spent_wilds_apart():
    dealt = Round.from_hands(["2r 6r 6g 9b K", "3b 4g 8o"])
    mine, theirs, _ = beliefs.tells_of(after(dealt, "6r 6g", "pass", "2r", "8o", "K"))
    single, pair = (lambda rank: 1 << rank - 2), (lambda rank: 1 << tells.RANKS + rank - 2)
    assert mine == tells.Tells(led=pair(6) | single(2), followed=0, passed=0, paid=single(8))
    assert theirs == tells.Tells(led=0, followed=single(8), passed=pair(6), paid=0)
