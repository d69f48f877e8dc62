"""Levels in which the learner plays a Haggis round to its end, against replies."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from random import Random

import haggis_core.haggis as game
from haggis_core.errors import Refusal
from haggis_core.haggis import words
from haggis_core.haggis.bots.coach import reasons
from haggis_core.haggis.bots.coach.facts import Facts, is_weak
from haggis_core.haggis.combinations import options_text
from haggis_core.haggis.public import Event
from haggis_core.learn import goals, narration
from haggis_core.learn.kinds.plays import hint_at
from haggis_core.learn.positions import position_after
from haggis_core.learn.predicate import ROUND, Goal, checked
from haggis_core.learn.runner import BACK, Level, Step
from haggis_core.learn.scene import Feedback, Hint
from haggis_core.learn.search import Search

_BET = re.compile(r"bet\s*(\d{1,4})", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Duel(Level):
    """What both kinds share: the learner moves, and the others reply at once."""

    kind = "playout"
    _: KW_ONLY
    betting: bool = False

    def reply(self, round_: game.Round) -> Event:
        """An opponent's move."""
        raise NotImplementedError

    def helps(self, round_: game.Round, move: game.Move) -> bool:
        """Whether the level can still be solved after this legal move."""
        return True

    def ending(self, round_: game.Round, told: str) -> Feedback:
        """The last word on a finished round: what happened, and the score."""
        reason = f"{told} {goals.scoreline(round_)}"
        return Feedback(True, reason, "haggis.score.round", narration.working(round_))

    def guidance(self, round_: game.Round) -> str:
        """What to say before the learner's turn."""
        return narration.turn(round_)

    def replied(self, round_: game.Round) -> game.Round:
        """The round once it is over, or the learner's turn again."""
        while not round_.is_over and round_.to_act:
            round_ = round_.apply(self.reply(round_))
        return round_

    def decisions(self, round_: game.Round) -> list[game.Round]:
        """Each position in which the learner has acted, latest first."""
        position: game.Round = self.start().state
        found = []
        for event in round_.log[len(position.log) :]:
            if event.seat == 0:
                found.append(position)
            position = position.apply(event)
        return found[::-1]

    def back(self, round_: game.Round) -> Step:
        """Take back the learner's last move."""
        earlier = (*self.decisions(round_), round_)[0]
        return Step(earlier, Feedback(True, f"Taken back. {self.guidance(earlier)}"))

    def respond(self, state: game.Round, action: str) -> Step:
        if action.lower() == BACK:
            return self.back(state)
        if state.is_over:
            return Step(state, Feedback(False, "The round is over. Go back.", "haggis.out.end"))
        bet = _BET.fullmatch(action)
        if bet and not self.betting:
            return Step(state, Feedback(False, "This level has no bets.", "haggis.bet.place"))
        verdict = state.check_bet(0, int(bet[1])) if bet else state.check(action)
        if not verdict.ok:
            return Step(state, narration.refusal(verdict, state, partial(self.helps, state)))
        after = self.replied(state.bet(0, int(bet[1])) if bet else state.play(action))
        told = narration.tell(state, after)
        if not after.is_over:
            return Step(after, Feedback(True, f"{told} {self.guidance(after)}".strip()))
        feedback = self.ending(after, told)
        return Step(after, feedback, feedback.ok)


@dataclass(frozen=True, eq=False)
class PlayOut(Duel):
    """Meet the goal against the best defence, with all ``hands`` face up. Yours is the first.

    ``opening`` holds moves that are already made, from ``leader`` on, with semicolons between.

    >>> level = PlayOut("Go out first.", hands=["3r 4g 10b", "7o 8b"])
    >>> level.start().act("10b").hint().action
    'back'
    """

    _: KW_ONLY
    hands: Sequence[str]
    goal: Goal = goals.out_first
    leader: int = 0
    opening: str = ""
    haggis: str = ""
    bets: Sequence[int] = ()

    @cached_property
    def _search(self) -> Search:
        return Search(checked(self.goal, ROUND), self.betting)

    def begin(self) -> game.Round:
        given = position_after(
            self.hands, self.opening, self.leader, aside=self.haggis, bets=self.bets
        )
        round_ = self.replied(given)
        if round_.is_over:
            raise Refusal("The round is over before the learner has a turn.")
        if not self._search.reachable(round_):
            raise Refusal(f"Against the best defence there is no way to {self.goal.words}.")
        return round_

    def reply(self, round_: game.Round) -> Event:
        return self._search.best(round_)

    def helps(self, round_: game.Round, move: game.Move) -> bool:
        return self._search.reachable(round_.play(move))

    def _turning_point(self, round_: game.Round) -> game.Round:
        return next(filter(self._search.reachable, self.decisions(round_)))

    def back(self, round_: game.Round) -> Step:
        if self._search.reachable(round_):
            return super().back(round_)
        earlier = self._turning_point(round_)
        slip = narration.past_tense(round_.log[len(earlier.log)])
        reason = f"Back to before you {slip}. {narration.turn(earlier)}"
        return Step(earlier, Feedback(True, reason), slipped=not round_.is_over)

    def ending(self, round_: game.Round, told: str) -> Feedback:
        fault = self.goal.fault(round_)
        if fault is None and self.goal is goals.out_first:
            return Feedback(True, told, self.goal.clause)
        if fault is None:
            return replace(super().ending(round_, told), clause=self.goal.clause)
        earlier = self._turning_point(round_)
        slip = round_.log[len(earlier.log)]
        unbet = " without betting" if slip.move and not self._search.best(earlier).move else ""
        result = told if self.goal is goals.out_first and round_.players == 2 else fault.reason
        reason = f"{result} Your chance slipped away when you {narration.past_tense(slip)}{unbet}."
        return Feedback(False, reason, (*self.clauses, fault.clause or "haggis.goal")[0])

    def advise(self, state: game.Round) -> Hint:
        if not self._search.reachable(state):
            lost = f"From here you cannot {self.goal.words}."
            return Hint(
                (f"{lost} Go back.", "Press Go back: it returns to where you still could."), BACK
            )
        event = self._search.best(state)
        nudge = self.nudge if state == self.start().state else ""
        if event.move is None:
            steps = (nudge or "Think about a bet before you play.", f"Bet {event.bet}.")
            return Hint(steps, str(event))
        if event.move.give_to is not None:
            nudge = nudge or "Who can you afford to give these points to?"
        return hint_at(event.move, nudge)


@dataclass(frozen=True, eq=False)
class Guided(Duel):
    """A dealt round against beginner bots, with a guide. Playing it to the end solves it.

    ``cards`` is how many number cards each player gets, besides the three wilds.

    >>> Guided("Play a round.", seed=1).start().state.counts
    (17, 17)
    """

    _: KW_ONLY
    seed: int
    players: int = 2
    cards: int = 14

    def begin(self) -> game.Round:
        if not 1 <= self.cards <= 14:
            raise Refusal(f"A player gets from 1 to 14 number cards, not {self.cards}.")
        dealt = game.Round.deal(self.players, self.seed)
        chance = Random(self.seed)
        kept = (sorted(hand - hand.wilds, key=lambda _: chance.random()) for hand in dealt.hands)
        hands = [[*numbers[: self.cards], *"JQK"] for numbers in kept]
        return game.Round.from_hands(hands, dealt.haggis)

    def reply(self, round_: game.Round) -> Event:
        seat = round_.to_act
        return Event(seat, game.bot("beginner", self.seed).choose(round_.view(seat)))

    def guidance(self, round_: game.Round) -> str:
        hand, table = round_.hands[0], round_.table
        if round_.must_give or round_.is_over:
            return narration.turn(round_)
        if table:
            return f"Your turn: {options_text(hand, table)}."
        if game.readings(hand):
            return "Your lead, and your last cards make one play."
        weakest = game.plan(hand).plays[0].key
        shed = f" Weak plays, like your {words.aside(weakest)}, are best shed now."
        return f"Your lead: play anything.{shed if is_weak(weakest) else ''}"

    def advise(self, state: game.Round) -> Hint:
        # The club bot answers at once, where the coach's search would keep a class waiting.
        move = game.bot("club", self.seed).choose(state.view(0))
        why = reasons.why(Facts(state.view(0)), move)
        if move.give_to is not None:
            return Hint((why, narration.instruction(move)), str(move))
        hint = hint_at(move, "")
        return Hint((hint.steps[0], f"{hint.text} {why}"), hint.action, hint.cards)
