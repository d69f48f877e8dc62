import pytest

from haggis_core.haggle import rule_set
from haggis_core.haggle.market import Market
from haggis_core.haggle.scoring.table import score_again

VALUES = "rule 1, rule 2, rule 3"


def ending(mine, *others):
    hands = {"You": mine} | {f"Table {n}": hand for n, hand in enumerate(others or ["1o"])}
    return Market.from_hands(hands).close().ending("You")


def felt(end):
    return {surprise.rule.number: surprise.points for surprise in end.surprises if surprise.points}


def test_the_notepad_knows_only_what_follows_from_the_rules_seen():
    notepad = Market.from_hands({"You": "4w, rule 1, rule 3", "Other": "rule 4"}).view(0).notepad
    assert notepad.values == {"red": 3, "yellow": 1, "blue": 2, "orange": 4, "white": None}
    assert notepad.estimate("3b 1o") == 10
    assert notepad.estimate("4w") > 0
    assert (notepad.seen, len(notepad.unseen)) == ((1, 3), 13)


def test_each_unseen_rule_shows_what_it_cost_or_gave():
    end = ending(f"4w 3b 1o, {VALUES}", "5b")
    assert (end.estimate, end.score.total, end.remainder) == (30, 12, 0)
    assert felt(end) == {4: -20, 14: 12, 6: -10}
    assert len(end.surprises) == 12


def test_an_unseen_clue_shows_how_wrong_the_guess_was():
    end = ending("2w, rule 1, rule 3")
    assert (end.estimate, felt(end), end.score.total, end.remainder) == (6, {2: 4}, 10, 0)


def test_an_unseen_elimination_costs_the_whole_score():
    end = ending(f"7y, {VALUES}")
    assert (end.estimate, end.score.total, end.remainder) == (7, None, 0)
    assert felt(end) == {9: -7}


def test_an_unseen_elimination_counts_even_against_an_estimate_of_nothing():
    end = ending(f"7w, rule 4, {VALUES}")
    assert [(surprise.rule.number, surprise.points) for surprise in end.felt] == [(9, 0)]


def test_a_clue_to_cards_that_score_nothing_is_not_credited():
    end = ending("4w, rule 1, rule 3")
    assert (end.estimate, felt(end), end.score.total) == (12, {4: -12}, 0)


@pytest.mark.parametrize("shield", ["", ", rule 7"])
def test_an_attack_that_was_blocked_is_not_credited(shield):
    end = ending(f"3r, {VALUES}{shield}", "5b 3r")
    assert (end.estimate, felt(end), end.score.total, end.remainder) == (9, {}, 9, 0)


@pytest.mark.parametrize("name", ["original", "easy", "harbour", "remix-3"])
def test_without_a_credited_rule_the_score_would_differ(name):
    rules, credited = rule_set(name), 0
    for seed in range(8):
        market = Market.start(6, rules, seed).close()
        for player in market.score().values():
            for surprise in market.ending(player.name).felt:
                if surprise.rule.kind != "value":
                    credited += 1
                    without = score_again(market.score(), rules.without(surprise.rule.number))
                    assert without[player.name].total != player.total
    assert credited > 20


def test_a_known_elimination_is_no_surprise():
    end = ending("7y, rule 9")
    assert (end.estimate, felt(end), end.remainder) == (None, {}, 0)


def test_an_unseen_hand_limit_costs_what_was_cut():
    end = ending(f"6r 6b 3w, {VALUES}", "7r 1y", "6r")
    assert end.score.removed.size == 2
    assert felt(end)[15] == end.score.total - 45 < 0
