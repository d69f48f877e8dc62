"""A learner for the tests: every action that a screen offers, and following the hints."""

from itertools import combinations, islice, permutations, product

from haggis_core import haggis, haggle, learn

LEVELS = [level for stage in learn.stages() for level in stage.levels]


def by_id(level):
    return level.id


def _picks(hand, table):
    """Every offered play, some groups that may form nothing, and a pass."""
    junk = (" ".join(cards) for cards in islice(combinations(hand, 2), 6))
    offered = hand.plays(table)
    return [*map(str, offered), *(it for it in junk if not haggis.offered(it, table)), "pass"]


def actions(attempt):
    level, state = attempt.level, attempt.state
    if isinstance(state, haggis.Round):
        if state.is_over:
            return ["back"]
        if state.must_give:
            return [str(move) for move in state.legal_moves()]
        return _picks(state.hands[0], state.table) + ["bet 15", "bet 30"] * level.betting
    if isinstance(level, learn.Split):
        return _picks(level.left(state), None)[:-1]
    if isinstance(level, learn.Play | learn.FindAll):
        return _picks(level.position.hands[0], level.position.table)[: None if level.on else -1]
    if isinstance(level, learn.Build):
        counts = product(*({0, count // 2, count} for count in level.held.counts))
        return [str(haggle.Hand.of(level.held.colours, each)) for each in counts]
    keys = [option.key for option in level.options]
    if isinstance(level, learn.Order):
        return [", ".join(order) for order in islice(permutations(keys), 0, None, 17)]
    return keys or ["-1", "999", *map(str, level.asked.traps)]


def follow_hints(attempt):
    """Do as the hints say until the level is solved. No hint may be refused."""
    for _ in range(60):
        if attempt.solved:
            return attempt
        hint = attempt.hint()
        assert len(hint.steps) >= 2
        assert all(hint.steps)
        attempt = attempt.act(hint.action)
        assert attempt.feedback.ok, f"{attempt.level.id}: {hint.text} -> {attempt.feedback}"
    raise AssertionError(f"The hints for {attempt.level.id} go on for ever.")


def failure(attempt, depth=6):
    """The first attempt, some actions from here, whose last action failed."""
    tried = []
    for action in actions(attempt):
        tried.append(attempt.act(action))
        if not tried[-1].feedback.ok:
            return tried[-1]
    deeper = (failure(each, depth - 1) for each in tried if depth and not each.solved)
    return next(filter(None, deeper), None)
