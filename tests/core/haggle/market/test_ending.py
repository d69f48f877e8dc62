from haggis_core.haggle.market import Market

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
    assert felt(end) == {8: 49, 9: -56}


def test_a_known_elimination_is_no_surprise():
    end = ending("7y, rule 9")
    assert (end.estimate, felt(end), end.remainder) == (None, {}, 0)


def test_an_unseen_hand_limit_costs_what_was_cut():
    end = ending(f"6r 6b 3w, {VALUES}", "7r 1y", "6r")
    assert end.score.removed.size == 2
    assert felt(end)[15] == end.score.total - 45 < 0
