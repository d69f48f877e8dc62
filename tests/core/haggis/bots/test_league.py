import json
import random
import sys
from itertools import combinations, permutations
from math import inf
from statistics import fmean

import numpy as np
import pytest
from bs4 import BeautifulSoup

from haggis_core import Refusal, haggis
from haggis_core.haggis.bots.league.entrants import Local
from haggis_core.haggis.bots.league.ratings import Ratings
from haggis_core.haggis.bots.league.referee import FORFEIT_MARGIN, Fixture, Schedule

CLUB, GREEDY = haggis.bot("club"), haggis.bot("greedy")
FIELD = {"club": "club", "greedy": "greedy", "beginner": "beginner"}


def league(players, deals=3, seed=1):
    return haggis.league(players, deals, seed, progress=False)


def broken(view):
    return 1 / 0


def passes(view):
    if view.table:
        return GREEDY.choose(view)
    return "pass"


def quits_when_behind(view):
    if view.counts[1 - view.seat] < min(5, len(view.hand)):
        raise RuntimeError("I would rather not")
    return GREEDY.choose(view)


def margin(record, seat):
    totals = [score.total for score in record.game.round.scores()]
    return totals[seat] - totals[1 - seat]


def test_each_pair_plays_the_tournament_of_the_same_seed():
    result = league(FIELD, deals=4, seed=7)
    table = result.cross_table()
    for first, second in permutations(FIELD, 2):
        match = haggis.tournament([first, second], 4, seed=7, progress=False)
        assert table.loc[first, second] == pytest.approx(match[0].margin)
    assert list(table.mean(axis=1)) == pytest.approx([each.margin for each in result])
    assert (result.rounds, result.deals, result.seed, len(result)) == (24, 4, 7, 3)


def test_two_bots_get_the_interval_of_their_tournament():
    match = haggis.tournament(["club", "greedy"], 5, progress=False)[0]
    mine = league({"a": "club", "b": "greedy"}, deals=5)["a"]
    assert mine.margin_error == pytest.approx(match.margin_error)
    assert mine.first_out == pytest.approx(match.first_out)


def test_standings_are_best_first_and_equal_bots_share_a_place():
    frame = league({"z": "greedy", "B": "club", "a": "club"}).to_frame()
    assert list(frame) == ["place", "name", "margin", "margin_error", "first_out", "forfeits"]
    assert list(zip(frame["place"], frame["name"], strict=True)) == [(1, "a"), (1, "B"), (3, "z")]


@pytest.mark.parametrize("count", range(2, 10))
def test_everybody_meets_everybody_once_a_deal(count):
    names = tuple("abcdefghi"[:count])
    met = [(*sorted(each[:2]), each.deal) for each in Schedule(names, 2, 1).fixtures()]
    assert sorted(met) == [(*pair, deal) for pair in combinations(names, 2) for deal in (1, 2)]


def test_a_bot_is_given_its_own_view_and_nothing_else():
    given = []

    def spy(*arguments):
        given.append(arguments)
        return GREEDY.choose(*arguments)

    result = league({"spy": spy, "club": "club"}, deals=1)
    expected = []
    for seat, pair in enumerate([("spy", "club"), ("club", "spy")]):
        end = result.record(*pair).game.round
        steps = [n for n, event in enumerate(end.log) if event.seat == seat and event.move]
        expected += [(end.at(step).view(seat),) for step in steps]
    assert set(given) == set(expected)


def test_a_seed_repeats_bots_that_use_chance_and_leaves_the_generators_alone():
    def dice(view):
        return random.choice(view.legal_moves())

    def numpy_dice(view):
        moves = view.legal_moves()
        return moves[np.random.randint(len(moves))]

    players = {"a": dice, "b": numpy_dice, "c": dice}
    before = random.getstate(), np.random.get_state()[1].tolist()
    first = league(players)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    random.random(), np.random.rand()
    assert league(dict(reversed(players.items()))).standings == first.standings
    assert league(players, seed=2).standings != first.standings


class Gambler(haggis.Bot):
    def choose(self, view):
        return GREEDY.choose(view)

    def bet(self, view):
        return 20


class Unspeakable(Exception):
    def __str__(self):
        raise ValueError


def unspeakable(view):
    raise Unspeakable


def endless(view):
    return endless(view)


@pytest.mark.parametrize(
    ("player", "reason", "code"),
    [
        (broken, "ZeroDivisionError: division by zero", "return 1 / 0"),
        (passes, "Illegal move: it returned 'pass'. The leader may not pass", 'return "pass"'),
        (lambda view: None, "Illegal move: it returned None. Is a return missing?", "lambda"),
        (lambda view: 7, "Illegal move: it returned 7. Cards are text", "lambda"),
        (lambda view: view.legal_moves(), "Illegal move: it returned [<Move", "lambda"),
        (lambda view: "x" * 10**6, "Illegal move: it returned 'xxx", "lambda"),
        (lambda view: haggis.Move("J"), "Illegal move: it returned <Move", "lambda"),
        (lambda view: sys.exit(), "SystemExit: it called exit()", "sys.exit()"),
        (lambda view: view.move("11z"), "NotationError", "view.move"),
        (Gambler, "Illegal bet: it returned 20. A bet is 15 or 30 points", "return 20"),
        (unspeakable, "Unspeakable", "raise Unspeakable"),
        (endless, "RecursionError", "return endless(view)"),
    ],
)
def test_a_forfeit_names_the_cause_the_line_and_the_position(player, reason, code):
    result = league({"Ann": player, "club": "club"}, deals=1)
    forfeit = result.forfeits[0]
    assert forfeit.reason.startswith(reason)
    assert forfeit.where.startswith("test_league.py, line ")
    assert code in forfeit.where
    position = result.record(*forfeit.round).game.round.at(forfeit.step)
    assert f"deal 1 against club, it held {position.hands[position.to_act]} " in str(forfeit)
    assert len(str(forfeit)) < 600
    assert result["club"].forfeits == 0
    assert result["Ann"].forfeits == len(result.forfeits)


def test_ctrl_c_is_no_forfeit():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        league({"a": interrupted, "b": "club"})


def test_a_forfeit_scores_the_worst_round_that_there_can_be():
    hand = "2r 2o 2g 2b 3r 3o 3g 3b 4r 4o 4g 4b 5r 5o J Q K"
    other = "6r 6o 6g 6b 7r 7o 7g 7b 8r 8o 8g 8b 9r 9o J Q K"
    rest = haggis.Hand.deck(2) - hand - other
    worst = haggis.Round.from_hands([hand, other], rest).bet(0, 30).bet(1, 30)
    while not worst.is_over:
        worst = worst.play("pass" if worst.to_act else next(iter(worst.hands[0])))
    assert [score.total for score in worst.scores()] == [-FORFEIT_MARGIN, 0]


def test_giving_up_never_pays_and_gives_the_opponent_nothing():
    honest = league({**FIELD, "Ann": "greedy"})
    quitting = league({**FIELD, "Ann": quits_when_behind})
    assert 0 < quitting["Ann"].forfeits < 18
    assert quitting["Ann"].margin < honest["Ann"].margin
    assert [quitting[name].margin for name in FIELD] == [honest[name].margin for name in FIELD]


def test_bots_that_finish_no_round_change_nobodys_standing():
    result = league({**FIELD, "x": broken, "y": broken})
    assert result.standings[:3] == league(FIELD).standings
    assert [(each.place, each.margin, each.forfeits) for each in result][3:] == [(4, -181, 24)] * 2
    assert result.notes == ("Left out of the others' margins, having finished no round: x and y.",)
    drawn = BeautifulSoup(result.report(), "html.parser").select("th[scope=row]")
    assert [cell.text for cell in drawn] == [each.name for each in result][:3]
    assert len(result.reasons("x")) == 1
    assert result.reasons("x")[0].startswith("24 rounds: test_league.py, line")


def test_a_lone_survivor_is_measured_against_the_stand_in():
    assert league({"a": "club", "x": broken})["a"] == league({"a": "club", "x": "greedy"})["a"]


def test_every_round_is_a_record_that_adds_up_to_the_cross_table():
    result = league({"club": "club", "beginner": "beginner", "Ann": quits_when_behind})
    lost = {each.round for each in result.forfeits}
    for name, other in permutations(["club", "beginner", "Ann"], 2):
        margins = []
        for deal in (1, 2, 3):
            for seat, key in enumerate([(name, other, deal), (other, name, deal)]):
                record = result.record(*key)
                assert haggis.Record.parse(str(record)) == record
                forfeited = name == "Ann" and key in lost
                assert record.seats[seat].name == name + " (forfeit)" * forfeited
                margins.append(FORFEIT_MARGIN if forfeited else margin(record, seat))
        assert result.cross_table().loc[name, other] == pytest.approx(fmean(margins))


def test_intervals_cover_the_long_run_margin_95_times_in_100():
    """Leagues of 5 and 20 deals are drawn from 200 real ones, whose mean is then the truth."""
    schedule = Schedule(tuple(FIELD), 200, seed=5)
    entrants = {name: Local.of(haggis.bot(name)) for name in FIELD}
    by_deal = [[] for _ in range(200)]
    for fixture in schedule.fixtures():
        by_deal[fixture.deal - 1] += schedule.play(fixture, entrants)

    def standings(deals):
        return Ratings(
            [
                played._replace(fixture=Fixture(*played.fixture[:2], number))
                for number, rounds in enumerate(deals)
                for played in rounds
            ]
        ).standings

    truth, chance = {each.name: each.margin for each in standings(by_deal)}, random.Random(1)
    for size in (5, 20):
        drawn = [each for _ in range(600) for each in standings(chance.choices(by_deal, k=size))]
        covered = fmean(abs(each.margin - truth[each.name]) <= each.margin_error for each in drawn)
        assert 0.93 <= covered <= 0.97, size


def test_one_deal_has_no_interval_but_still_draws():
    result = league(FIELD, deals=1)
    assert result[0].margin_error == inf
    assert "∞" in repr(result)
    assert "∞" in result.report()
    assert json.loads(json.dumps(result.figure(), allow_nan=False))["data"][0]["y"] == [0, 1, 2]


def test_names_and_reasons_stay_text():
    tag = '"><script>alert(1)</script>'

    def rude(view):
        raise ValueError(f"\x1b[2J{tag}")

    names = [tag, "<b>$x$</b>", "N" * 200, "\u2800", "two\nlines"]
    result = league({name: rude if name == tag else "greedy" for name in names}, deals=1)
    for html in (result.report(), result._repr_html_()):
        page = BeautifulSoup(html, "html.parser")
        assert not page.find("script")
        assert {tag, "<b>$x$</b>"} <= {cell.text for cell in page.find_all("td")}
        assert f"ValueError: {tag}" in page.text
    assert "<" not in json.dumps(result.figure())
    assert "\x1b" not in repr(result)
    for pair in combinations(names, 2):
        record = result.record(*pair)
        assert haggis.Record.parse(str(record)) == record


def test_the_progress_bar_counts_each_deal_of_each_pair(capsys):
    haggis.league(FIELD, deals=2)
    printed = capsys.readouterr()
    assert "6/6" in printed.err
    assert not printed.out


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: league(["club", "greedy"]), "Give each bot a name"),
        (lambda: league("bots/"), "run_folder"),
        (lambda: league({"a": "club"}), "at least two bots"),
        (lambda: league({"a": "club", 2: "club"}), "name is some text, not 2"),
        (lambda: league({"a": "club", " ": "club"}), "name is some text"),
        (lambda: league({"a": "club", "b": "clubs"}), "no bot 'clubs'"),
        (lambda: league(FIELD, deals=0), "A league has 1 to"),
        (lambda: league(FIELD, seed="x"), "A seed is a whole number"),
        (lambda: league(dict.fromkeys("abcdef", "club"), deals=100_000), "at most 2,000,000"),
        (lambda: league(FIELD, 1)["Ann"], "no bot 'Ann'; it has club, greedy and beginner"),
        (lambda: league(FIELD, 1).record("club", "club"), "does not play itself"),
        (lambda: league(FIELD, 1).record("club", "greedy", 0), "deals 1 to 1, not 0"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(Refusal, match=message):
        call()
