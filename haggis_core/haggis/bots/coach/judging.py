"""Grading one move."""

from collections.abc import Sequence
from dataclasses import replace

from haggis_core.haggis import words
from haggis_core.haggis.bits import KEY_SHIFT
from haggis_core.haggis.bots.base import chance_for
from haggis_core.haggis.bots.coach import reasons
from haggis_core.haggis.bots.coach.comparing import SLIGHT, SURE, Comparison, better_line, compare
from haggis_core.haggis.bots.coach.facts import Facts, likely_deals, odds
from haggis_core.haggis.bots.coach.faults import fault
from haggis_core.haggis.bots.coach.opinions import Judgement
from haggis_core.haggis.bots.master.bot import prospects
from haggis_core.haggis.bots.master.search import Search
from haggis_core.haggis.bots.master.stakes import Stakes, Worth
from haggis_core.haggis.cards import Move
from haggis_core.haggis.round import View
from haggis_core.text import counted, listing

MISTAKE = 8
GRADES = (("blunder", 15), ("mistake", MISTAKE), ("inaccuracy", SLIGHT))  # and the loss for each
SUSPECT = 2.0  # standard errors from which the coach mentions a loss that it is not sure of
LONG_ODDS = 0.15  # of winning the game; below them every move would pass, if the odds alone counted
ON_POINTS = "With little hope left for the game, the coach goes by points. "


def judge(view: View, made: Move, seed: int, names: Sequence[str], effort: int = 1) -> Judgement:
    """The deals are fresh, so the luck that picked the hint cannot also count in its favour."""
    if view.must_give:  # either gift leaves the giver's margin the same
        worth = prospects(view, seed)[0]
        return _plain(view, made, made, worth, worth)
    best = Move(Search(view, chance_for(view, seed)).best(effort))
    search = Search(view, chance_for(view, f"judge {seed}"))
    found = compare(search, made.raw, best.raw, effort)
    plain, note = _plain(view, made, best, found.made, found.best), ""
    if view.target and _goes_by_points(found):
        search.stakes, note = Stakes(view, for_points=True), ON_POINTS
        found = compare(search, made.raw, best.raw, effort)
        plain = replace(plain, value=found.made.margin, best_value=found.best.margin)
    weight, cost, aside = _cost(found)
    grade = next((name for name, points in GRADES if round(weight) >= points), "")
    if not grade or found.gap < max(SLIGHT, SUSPECT * found.error):
        return plain
    better = _better(Facts(view, names), made, best)
    if found.gap < SURE * found.error:
        hidden = "that depends on the hidden cards, so the coach is not sure"
        return replace(plain, doubt=f"It may be better to {better}, but {hidden}.")
    facts = Facts(view, names, likely_deals(view, seed))
    wrong = fault(facts, made.raw, best.raw)
    subject = (
        f"{wrong.text} In the end that"
        if wrong.text
        else f"The {words.aside(made.raw >> KEY_SHIFT)}"
    )
    harm = f"{note}{subject} {cost}{aside}."
    guess, line = better_line(search, found.typical, best.raw)
    loss = max(0.0, found.best.margin - found.made.margin)
    graded = replace(plain, loss=loss, grade=grade, weight=weight, cost=cost, fault=wrong)
    reason = f"{harm} It is better to {better}. {reasons.case(facts, best, made.is_pass)}"
    return replace(graded, criticism=harm, reason=reason, line=line, guess=guess)


def _goes_by_points(found: Comparison) -> bool:
    """Whether, in a game that is all but lost, the points say more of a move than the odds."""
    points = found.best.margin - found.made.margin
    is_unclear = 0 < found.gap < max(MISTAKE, SURE * found.error)
    return found.best.chance < LONG_ODDS and points >= MISTAKE and is_unclear


def _plain(view: View, made: Move, best: Move, worth: Worth, better: Worth) -> Judgement:
    plain = Judgement(len(view.log), made, best, worth.margin, better.margin)
    return replace(plain, chance=worth.chance, best_chance=better.chance) if view.target else plain


def _better(facts: Facts, made: Move, best: Move) -> str:
    if best.raw >> KEY_SHIFT == made.raw >> KEY_SHIFT:
        cards = listing(card.name for card in best.cards)
        return f"make the {words.shape(best.raw >> KEY_SHIFT)} with {cards}"
    return reasons.action(facts, best)


def is_in_points(made: Worth, best: Worth) -> bool:
    """Whether, at this score, the points between two choices have about their usual worth."""
    gap = best.score - made.score
    return 2 / 3 * gap <= best.margin - made.margin <= 3 / 2 * gap


def _cost(found: Comparison) -> tuple[float, str, str]:
    """The loss, its words and an aside. It is in points, unless the game changes their worth."""
    points = found.best.margin - found.made.margin
    before, after = (round(100 * worth.chance) for worth in (found.best, found.made))
    costs = f"costs about {counted(round(points), 'point')}"
    if is_in_points(found.made, found.best) or before - after < 2:
        return points, costs, _chances(found)
    cuts = f"cuts your chance of winning the game from about {before}% to {after}%"
    return found.gap, f"{costs} and {cuts}" if points > 1 else cuts, ""


def _chances(found: Comparison) -> str:
    """The chance before is left out: these deals would not give quite what bet advice does."""
    before, after = found.best.first_out, found.made.first_out
    falls = f"your chance of going out first falls to {odds(after)}"
    return f", and {falls}" if before - after >= 0.1 else ""
