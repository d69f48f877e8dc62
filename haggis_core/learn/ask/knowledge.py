"""Questions about what a Haggle player knows. ``seen`` lists the rule cards in front of them."""

from collections.abc import Sequence
from typing import Literal

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import ORIGINAL
from haggis_core.learn.ask.scores import total_of
from haggis_core.learn.haggle_table import ALL, Table, working
from haggis_core.learn.question import Choice, Number, Option, Ranking, question
from haggis_core.learn.scene import Feedback, Line, Scene, Shown
from haggis_core.text import counted, listing, numeral, quoted


def _known(seen: Sequence[int]) -> dict[str, int]:
    values = haggle.Knowledge(seen=seen).values
    return {colour: value for colour, value in values.items() if value is not None}


def _source(colour: str, seen: Sequence[int]) -> haggle.Rule:
    """The last of the seen cards that mentions a colour."""
    rules = [ORIGINAL.rule(card) for card in seen]
    if not rules:
        raise Refusal("List at least one rule card as seen.")
    return next((rule for rule in reversed(rules) if colour in rule.text), rules[-1])


def _colour(name: str, feedback: Feedback, rank: int = 0) -> Option:
    return Option(name, name, Shown(colours=haggle.Hand({name: 1})), feedback, rank)


def _card(card: int, feedback: Feedback, rank: int = 0) -> Option:
    return Option(str(card), f"card {card}", Shown(rule=card), feedback, rank)


@question
def value(colour: str, seen: Sequence[int]) -> Number:
    """What one card of a colour is worth, going by the cards ``seen``."""
    name, values = ORIGINAL.colour(colour).name, _known(seen)
    if name not in values:
        raise Refusal(f"Cards {listing(seen)} do not settle the value of {name}.")
    rule = _source(name, seen)
    others = [f"{c} is {v}" for c, v in values.items() if c != name and c in rule.text]
    method = f"Go by card {rule.number}" + (f", given that {listing(others)}." if others else ".")
    reason = f"One {name} card is worth {counted(values[name], 'point')}."
    scene = Scene((Shown(colours=haggle.Hand({name: 1}), note="worth?"),), tuple(seen))
    return Number(scene, values[name], reason, method, rule.clause)


@question
def known(seen: Sequence[int]) -> Choice:
    """Which colours have a value that follows from the cards ``seen``."""
    values, options = _known(seen), []
    for name in ORIGINAL.colours.names:
        rule = _source(name, seen)
        if name in values:
            reason = f"It follows that {name} is worth {values[name]}."
        elif name in rule.text:
            reason = f"Card {rule.number} ties {name} to other values that you do not know."
        else:
            reason = f"Nothing that you have seen mentions {name}."
        options.append(_colour(name, Feedback(name in values, reason, rule.clause)))
    return Choice(Scene(rules=tuple(seen)), tuple(options))


@question
def values(*colours: str) -> Ranking:
    """These colours in order of their basic value, with cards 1 to 3 on show."""
    seen = (1, 2, 3)
    worth = _known(seen)
    names = [ORIGINAL.colour(colour).name for colour in colours]
    options = tuple(_colour(n, Feedback(True, "", "haggle.card.3"), worth[n]) for n in names)

    def wrong(first: Option, second: Option) -> Feedback:
        reason = f"These cards make {first.name} {first.rank} and {second.name} only {second.rank}."
        return Feedback(False, reason, _source(first.name, seen).clause)

    reason = listing(f"{name} {worth[name]}" for name in sorted(names, key=worth.__getitem__))
    return Ranking(
        Scene(rules=seen), options, ("cheapest", "dearest"), wrong, f"The values are {reason}."
    )


@question
def best_peek(seen: Sequence[int], *offers: int) -> Choice:
    """Which of the rule cards on offer settles the most values that you do not know yet."""
    before = _known(seen)
    gains = {card: [c for c in _known([*seen, card]) if c not in before] for card in offers}
    most, options = max(map(len, gains.values()), default=0), []
    for card, gain in gains.items():
        told = f"settles {listing(gain)}" if gain else "settles no new value"
        reason = f"With what you hold, card {card} {told}."
        options.append(_card(card, Feedback(len(gain) == most, reason, "haggle.trading")))
    return Choice(Scene(rules=tuple(seen)), tuple(options))


@question
def card_order(*cards: int) -> Ranking:
    """These rule cards in the order that they are applied."""
    clause = "haggle.order"
    places = {card: ORIGINAL.order.index(ORIGINAL.rule(card).number) for card in cards}
    options = tuple(_card(card, Feedback(True, "", clause), places[card]) for card in cards)

    def wrong(first: Option, second: Option) -> Feedback:
        reason = (
            f"We apply {second.name} before {first.name}: first who is in, then what each card "
            "is worth, then bonuses, then doubling, and attacks last."
        )
        return Feedback(False, reason, clause)

    reason = "That is the order in which we score. The cards do not say, so it is our choice."
    return Ranking(Scene(), options, ("earliest", "latest"), wrong, reason)


@question
def surprise(
    hand: str, unseen: int, rivals: Sequence[str] = (), seen: Sequence[int] = ()
) -> Number:
    """How many points a rule card that you had not seen takes from the score you expected."""
    table = Table(rivals, (unseen, *seen))
    real, hoped = table.analyse(hand), total_of(table.analyse(hand, without=unseen))
    total, rule = total_of(real), ORIGINAL.rule(unseen)
    lines = (Line("What you expected", hoped), Line("Less what you score", -total))
    reason = f"You expected {hoped}, and score {numeral(total)}."
    method = f"Without card {unseen} you would score {hoped}. Now score the hand with it."
    slips = {
        total: "That is your real score; the question is the loss.",
        -real.score.points(unseen): "That is the direct loss, but another card is hit too.",
    }
    traps = {guess: Feedback(False, why, rule.clause) for guess, why in slips.items()}
    return Number(table.scene(hand), hoped - total, reason, method, rule.clause, lines, traps)


@question
def culprit(hand: str, *suspects: int, rivals: Sequence[str] = ()) -> Choice:
    """Which of these rule cards harms the hand."""
    table = Table(rivals, suspects)
    seen, options = table.analyse(hand), []
    guilty = [
        card
        for card in suspects
        if seen.card(card).points < 0
        or (seen.card(card).applies and (card == 15 or seen.total is None))
    ]
    for card in suspects:
        finding = seen.card(card)
        harms = card in guilty
        # With several to find, the ledger would give the others away.
        lines = working(seen.score) if guilty == [card] and not seen.cut else ()
        reason = finding.text
        if not harms:
            reason = f"Card {card} does no harm here. {reason.removeprefix('Safe. ')}"
        options.append(_card(card, Feedback(harms, reason, finding.rule.clause, lines)))
    return Choice(Scene(table.scene(hand).shown, values=True), tuple(options))


@question
def envelope(players: int, what: Literal["rules missed", "of a colour", "rules unseen"]) -> Number:
    """A count from a real deal: the rules you lack, a colour's cards, or rules that nobody has."""
    deal, rules = haggle.deal(players), len(ALL) + 3
    mine = deal.players[0]
    shown = (Shown("Your envelope", colours=mine.cards),)
    held = tuple(sorted(mine.rules))
    if what == "rules missed":
        count, clause = rules - len(held), "haggle.secrets"
        method = f"All {rules} rules count, and you hold {len(held)} of them."
        reason = f"{count} rules that you cannot see will score your hand."
    elif what == "of a colour":
        count, clause = deal.deck["blue"], "haggle.dealing"
        method = f"There are {players * mine.cards.size} cards in all, shared among five colours."
        reason = f"The deck has {count} cards of each colour."
    elif what == "rules unseen":
        count, clause = len(deal.unseen), "haggle.dealing"
        method = f"{players} envelopes hold {players * len(held)} of the {rules} rules."
        reason = f"{counted(count, 'rule')} reach nobody."
    else:
        raise Refusal(f"Ask for rules missed, of a colour or rules unseen, not {quoted(what)}.")
    scene = Scene(shown, () if what == "of a colour" else held)
    return Number(scene, count, reason, method, clause)
