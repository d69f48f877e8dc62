"""Questions about Haggle scores. ``cards`` lists the rule cards in play besides the values."""

from collections.abc import Sequence

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.learn.haggle_table import ALL, Table, only, working
from haggis_core.learn.question import Choice, Number, Option, Ranking, question, worded
from haggis_core.learn.scene import NAMES, Feedback, Line, Scene, Shown, capital
from haggis_core.text import counted, listing, numeral

_SWITCHES = {
    "pyramid_doubles_attacks": ("That doubles the attack too, but attacks come last.", 11),
    "most_red_doubles_hand": ("That doubles the whole hand, but only red cards double.", 12),
    "eliminated_players_count": ("That counts the cards of a player who is eliminated.", 9),
}


def total_of(seen: haggle.Analysis) -> int:
    """A hand's total. Raises `Refusal` if it has none that a learner could work out."""
    if seen.total is None or seen.cut:
        problem = "is eliminated" if seen.total is None else "is cut at random"
        raise Refusal(f"{seen.hand} {problem}, so it has no score to work out.")
    return seen.total


def _result(score: haggle.Score) -> str:
    if score.total is None:
        return f"{score.name} {'are' if score.name == NAMES[0] else 'is'} eliminated"
    return f"{score.name} {'score' if score.name == NAMES[0] else 'scores'} {numeral(score.total)}"


def _first_sentence(finding: haggle.Finding) -> str:
    """What a card does to a hand, without the advice that follows."""
    return finding.text.partition(". ")[0].rstrip(".") + "."


def _effect(card: int, finding: haggle.Finding) -> str:
    effect = _first_sentence(finding)
    if finding.applies:
        return f"Card {card}: {effect}"
    return f"Card {card} does not apply ({effect[0].lower()}{effect[1:-1]})."


def _deciding(score: haggle.Score, table: Table) -> tuple[str, str]:
    """The words and the clause of the rule card that did most to a score."""
    lines = [line for line in score.ledger if line.rule in ALL]
    if not lines:
        return "That is just the basic values.", _main_clause(table)
    line = max(lines, key=lambda each: abs(each.points))
    return line.text, line.clause


def _main_clause(table: Table) -> str:
    if len(table.cards) > 3:
        return "haggle.order"
    return haggle.ORIGINAL.rule(table.cards[0]).clause if table.cards else "haggle.card.3"


def _traps(table: Table, seen: haggle.Analysis) -> dict[int, Feedback]:
    """The totals that come of forgetting a card, or of reading one another way."""
    slips = []
    for switch, (reason, card) in _SWITCHES.items():
        if card in table.cards:
            rules = only(table.cards).with_rulings(**{switch: True})
            total = haggle.analyse(seen.hand, table.rivals, rules).total
            slips.append((total, reason, haggle.ORIGINAL.rule(card).clause))
    for line in seen.score.ledger:
        if line.rule in ALL:
            total = table.analyse(seen.hand, without=line.rule).total
            slips.append((total, f"That leaves out card {line.rule}. {line.text}", line.clause))
    return {t: Feedback(False, reason, clause) for t, reason, clause in slips if t is not None}


@question
def score(hand: str, rivals: Sequence[str] = (), cards: Sequence[int] = ALL) -> Number:
    """What your hand scores."""
    table = Table(rivals, cards)
    seen = table.analyse(hand)
    total = total_of(seen)
    basic = sum(line.points for line in seen.score.ledger if line.rule not in ALL)
    acting = [f"card {line.rule}" for line in seen.score.ledger if line.rule in ALL]
    if not table.cards:
        method = "Multiply each colour's count by its value, and add them up."
    elif len(table.cards) > 3 and acting:
        method = f"The basic values come to {basic}. Then apply, in order: {listing(acting)}."
    else:
        out = [f"{_result(each)}." for each in seen.result.values() if each.eliminated]
        told = [_effect(card, seen.card(card)) for card in table.cards if card != 9]
        method = " ".join([f"The basic values come to {basic}.", *out, *told][:3])
    reason, lines = f"You score {numeral(total)}.", working(seen.score)
    return Number(
        table.scene(hand), total, reason, method, _main_clause(table), lines, _traps(table, seen)
    )


def _players(table: Table, hand: str) -> tuple[Scene, list[haggle.Score]]:
    return Scene(rules=table.cards, values=True), list(table.analyse(hand).result.values())


def _player(score: haggle.Score, feedback: Feedback) -> Option:
    name = "you" if score.name == NAMES[0] else score.name
    return Option(score.name, name, Shown(score.name, colours=score.hand), feedback, score.rank)


@question
def winner(hand: str, rivals: Sequence[str], cards: Sequence[int] = ALL) -> Choice:
    """Who wins at this table."""
    table = Table(rivals, cards)
    scene, scores = _players(table, hand)
    options = []
    for each in scores:
        won, (why, clause) = each.rank == 1 and not each.eliminated, _deciding(each, table)
        place = "the most" if won else "and someone scores more"
        reason = f"{_result(each)}, {place}. {why}"
        if each.eliminated:
            reason = _result(each) + why.removeprefix("Eliminated")
        options.append(_player(each, Feedback(won, reason, clause)))
    return Choice(scene, tuple(options))


@question
def bonus(card: int, hand: str, rivals: Sequence[str], cards: Sequence[int] = ()) -> Choice:
    """Who gains, or loses, by one rule ``card``. The last option is that nobody does."""
    table = Table(rivals, (card, *cards))
    scene, scores = _players(table, hand)
    rule, options = haggle.ORIGINAL.rule(card), []
    for each in scores:
        others = [other.hand for other in scores if other is not each]
        finding = haggle.analyse(each.hand, others, only(table.cards)).card(card)
        effect = _first_sentence(finding)
        reason = effect if each.name == NAMES[0] else f"{each.name} is told: “{effect}”"
        reason += "" if each.points(card) else f" So card {card} gives nothing."
        options.append(_player(each, Feedback(bool(each.points(card)), reason, rule.clause)))
    nobody = not any(option.feedback.ok for option in options)
    reason = rule.text if nobody else f"Card {card} does act on somebody. {rule.text}"
    return Choice(scene, (*options, worded("Nobody", nobody, reason, rule.clause)))


@question
def ranking(hand: str, rivals: Sequence[str], cards: Sequence[int] = ALL) -> Ranking:
    """The players at this table, from first place to last."""
    table = Table(rivals, cards)
    scene, scores = _players(table, hand)
    by_name = {each.name: each for each in scores}

    def wrong(first: Option, second: Option) -> Feedback:
        worse, better = by_name[first.key], by_name[second.key]
        _, clause = _deciding(worse if worse.eliminated else better, table)
        both = f"{_result(better)} and {_result(worse).replace('You', 'you')}"
        return Feedback(False, f"{both}, so those two are the wrong way round.", clause)

    options = tuple(_player(each, Feedback(True, "", "haggle.ties")) for each in scores)
    reason = ". ".join(_result(each) for each in sorted(scores, key=lambda it: it.rank)) + "."
    return Ranking(scene, options, ("winner", "loser"), wrong, reason)


@question
def rank(hand: str, rivals: Sequence[str], cards: Sequence[int] = ALL) -> Number:
    """Your place at this table."""
    table = Table(rivals, cards)
    seen = table.analyse(hand)
    scores = ". ".join(map(_result, seen.result.ranking))
    method = f"{scores}. Your place is one more than the number of players above you."
    return Number(table.scene(hand), seen.score.rank, f"{scores}.", method, "haggle.ties")


@question
def removed(hand: str) -> Number:
    """How many cards the hand limit takes from this hand."""
    table = Table((), (15,))
    mine = table.analyse(hand).score
    lost, clause = mine.removed.size, "haggle.card.15"
    reason = f"{capital(counted(lost, 'card'))} of the {mine.hand.size} go, and luck picks which."
    method = f"The hand has {mine.hand.size} cards, and is cut down to the limit, not below it."
    return Number(table.scene(hand), lost, reason, method, clause)


def _biggest_change(before: haggle.Analysis, after: haggle.Analysis) -> tuple[str, str]:
    if after.total is None:
        return after.score.ledger[-1].text, after.score.ledger[-1].clause
    changes = {card: after.score.points(card) - before.score.points(card) for card in ALL}
    card = max(changes, key=lambda each: abs(changes[each]))
    if not changes[card]:
        return "Only the basic values change.", "haggle.trading"
    way = "better" if changes[card] > 0 else "worse"
    rule = haggle.ORIGINAL.rule(card)
    change = f"{counted(abs(changes[card]), 'point')} {way} for you"
    return f"The trade makes card {card} ({rule.title.lower()}) {change}.", rule.clause


@question
def trade(hand: str, give: str, get: str, cards: Sequence[int] = ALL) -> Number:
    """How many points you gain by a trade; a loss is negative."""
    table = Table((), cards)
    before, after = table.analyse(hand), table.analyse(haggle.Hand(hand) - give + get)
    old, new = total_of(before), total_of(after)
    sides = {"You give": give, "You get": get}
    offer = [Shown(label, colours=haggle.Hand(side)) for label, side in sides.items()]
    why, clause = _biggest_change(before, after)
    lines = (Line("Your score after the trade", new), Line("Less your score now", -old))
    traps = {new: Feedback(False, "That is your new score; the question is the change.", clause)}
    reason, method = f"You go from {old} to {new}. {why}", f"You score {old} now. {why}"
    return Number(table.scene(hand, *offer), new - old, reason, method, clause, lines, traps)


@question
def best_trade(hand: str, *offers: tuple[str, str], cards: Sequence[int] = ALL) -> Choice:
    """Which offer, each a pair of what you give and what you get, leaves you the best score."""
    table = Table((), cards)
    if not all(isinstance(offer, tuple | list) and len(offer) == 2 for offer in offers):
        raise Refusal('Write each offer as what you give and what you get: ("1y", "2b").')
    before = table.analyse(hand)
    afters = [*(table.analyse(before.hand - give + get) for give, get in offers), before]
    top = max((after.total for after in afters if after.total is not None), default=None)
    if top is None:
        raise Refusal("The hand is eliminated whichever offer is taken.")
    labels = [f"Give {haggle.Hand(a).words} for {haggle.Hand(b).words}" for a, b in offers]
    options = []
    for label, after in zip([*labels, "Refuse them all"], afters, strict=True):
        why, clause = _biggest_change(before, after)
        if after.total is None:
            reason = why
        elif after.hand == before.hand:
            reason = f"You stay on {after.total}."
        else:
            reason = f"You go from {before.total} to {numeral(after.total)}. {why}"
        verdict = "" if after.total == top else " You can do better."
        options.append(worded(label, after.total == top, reason + verdict, clause))
    return Choice(table.scene(hand), tuple(options))
