"""Advice on a bet, before it and afterwards."""

from typing import NamedTuple

from haggis_core.haggis.bots.coach.facts import odds
from haggis_core.haggis.bots.coach.judging import MISTAKE
from haggis_core.haggis.bots.coach.opinions import BetAdvice
from haggis_core.haggis.bots.master.bot import best_bet, prospects
from haggis_core.haggis.bots.master.stakes import Worth
from haggis_core.haggis.round import Round, View

_VERDICTS = {
    0: "As a rule a bet needs better than even odds, so do not bet.",
    15: "That is enough for a little bet of 15.",
    30: "That is enough for a big bet of 30.",
}


class Wager(NamedTuple):
    """What a seat bet, at the step where it did so or played its first card without."""

    step: int
    amount: int
    worths: dict[int, Worth]

    @property
    def advised(self) -> int:
        return best_bet(self.worths)

    @property
    def is_mistake(self) -> bool:
        return self.worths[self.advised].score - self.worths[self.amount].score >= MISTAKE

    @property
    def chance(self) -> str:
        """Of going out first, in words."""
        return odds(self.worths[0].first_out)

    @property
    def exception(self) -> str:
        return for_the_game(self.worths)


def advice(view: View, seed: int) -> BetAdvice:
    allowed = view.check_bet(view.seat)
    if view.exits:  # who is first out is no longer a matter of odds
        return BetAdvice(float(view.out[0] == view.seat), 0, allowed.reason)
    worths = prospects(view, seed)
    chance, amount = round(worths[0].first_out, 3), best_bet(worths)
    stated = f"Against equal players you go out first {odds(chance)} of the time."
    verdict = _verdict(worths) if allowed else allowed.reason
    return BetAdvice(chance, amount, f"{stated} {verdict}")


def for_the_game(worths: dict[int, Worth]) -> str:
    """Why the score of the game overrules the bet that would gain most points, if it does."""
    amount = best_bet(worths)
    for_points = best_bet({bet: it._replace(score=it.margin) for bet, it in worths.items()})
    if amount == for_points:
        return ""
    usual = f"bet {for_points}" if for_points else "not bet"
    why = (
        "winning a bet helps you more than losing it hurts"
        if amount > for_points
        else "the points are not worth the risk"
    )
    return f"For points alone the coach would {usual}. But with this score and target, {why}."


def _verdict(worths: dict[int, Worth]) -> str:
    """Says so where the odds alone would not explain the advice."""
    amount, chance = best_bet(worths), worths[0].first_out
    if why := for_the_game(worths):
        return f"{why} So {f'bet {amount}' if amount else 'do not bet'}."
    if not amount and chance > 0.5:
        return "That is too little to make a bet pay here, so do not bet."
    return _VERDICTS[amount]


def last_chance(played: Round, seat: int) -> View | None:
    """What the seat saw as it bet, or as it played its first card when it could have."""
    for step, event in enumerate(played.log):
        if event.seat == seat and (event.move is None or event.move.combination):
            view = played.at(step).view(seat)
            return view if view.can_bet(seat) else None
    return None


def wager(played: Round, seat: int, seed: int) -> Wager | None:
    if view := last_chance(played, seat):
        return Wager(len(view.log), played.bets[seat], prospects(view, seed))
    return None
