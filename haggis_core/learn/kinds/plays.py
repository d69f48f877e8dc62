"""Levels in which the learner picks cards from one Haggis hand."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis import words
from haggis_core.learn import goals, narration
from haggis_core.learn.positions import facing
from haggis_core.learn.predicate import PLAY, Goal, Played, checked
from haggis_core.learn.runner import BACK, Level, Step
from haggis_core.learn.scene import Feedback, Hint, Scene, cards, named, to_beat
from haggis_core.learn.splitting import fewest_plays
from haggis_core.text import counted

MOST_TO_FIND = 10
MOST_TO_SPLIT = 14
Plays = tuple[haggis.Combination, ...]


def hint_at(move: haggis.Move, nudge: str) -> Hint:
    """From the level's own nudge, through the shape to look for, to the cards."""
    play = move.combination
    if play is None:
        steps = [nudge or "Do you have to play cards at all?"]
    elif len(play.cards) == 1:
        steps = [nudge or "One card is enough."]
    else:
        first = named([next(iter(play.cards))])
        steps = [nudge or f"Look for a {play.shape}.", f"It is a {play.shape} that uses {first}."]
    return Hint((*steps, narration.instruction(move)), str(move), tuple(move.cards))


@dataclass(frozen=True, eq=False)
class _OneHand(Level):
    _: KW_ONLY
    hand: str
    on: str = ""
    rival: str = ""
    goal: Goal = goals.legal

    @cached_property
    def position(self) -> haggis.Round:
        """The round in which the learner is to move."""
        return facing(haggis.Hand(self.hand), self.on)

    @property
    def scene(self) -> Scene:
        rival = [cards(self.rival, "Fox holds")] if self.rival else []
        return Scene((*rival, *to_beat(self.position.table)))

    @cached_property
    def solutions(self) -> tuple[haggis.Move, ...]:
        """Every move that a screen offers and that meets the goal, those without wilds first."""
        goal, position = checked(self.goal, PLAY), self.position
        if self.rival:
            haggis.Round.from_hands([self.hand, self.rival])
        moves = [haggis.Move(play.raw) for play in position.hands[0].plays(position.table)]
        moves += [move for move in position.legal_moves() if move.is_pass]
        right = [move for move in moves if goal.test(Played(move, position))]
        if not right:
            raise Refusal(f"No legal move from {position.hands[0]} can {goal.words}.")
        return tuple(sorted(right, key=lambda move: len(move.cards.wilds)))

    def judge(self, action: str, helps: Callable[[haggis.Move], bool]) -> Feedback:
        """The engine's verdict on a move, and then the goal's. Raises as `Attempt.act` does.

        A refusal suggests only moves for which ``helps`` is true.
        """
        verdict = self.position.check(action)
        if not verdict.ok:
            return narration.refusal(verdict, self.position, helps)
        move = self.position.view(0).move(action)
        if fault := self.goal.fault(Played(move, self.position)):
            return replace(fault, clause=fault.clause or (*self.clauses, verdict.clause)[0])
        verdict = self.position.check(move)
        return Feedback(True, verdict.reason, verdict.clause)


@dataclass(frozen=True, eq=False)
class Play(_OneHand):
    """Make one move from ``hand``, leading or answering ``on``. Fox may show a ``rival`` hand.

    >>> level = Play("Beat the pair.", hand="4r 4g 9r 9b", on="6o 6b")
    >>> level.start().act("4r 4g").feedback.clause
    'haggis.trick.higher'
    """

    kind = "play"

    def begin(self) -> haggis.Move | None:
        _ = self.solutions
        return None

    def respond(self, state: haggis.Move | None, action: str) -> Step:
        feedback = self.judge(action, lambda move: move in self.solutions)
        move = self.position.view(0).move(action) if feedback.ok else None
        return Step(move, feedback, feedback.ok)

    def advise(self, state: haggis.Move | None) -> Hint:
        return hint_at(self.solutions[0], self.nudge)


@dataclass(frozen=True, eq=False)
class FindAll(_OneHand):
    """Find, one at a time, every group of cards in ``hand`` that meets the goal.

    >>> level = FindAll("Find every pair.", hand="4r 4g 4b", goal=goals.shape("pair"))
    >>> level.start().act("4r 4b").feedback.reason
    'This is a pair of 4s. 2 more to find.'
    """

    kind = "find"

    @cached_property
    def targets(self) -> dict[haggis.Hand, haggis.Combination]:
        """The plays to find, by their cards."""
        return {move.cards: move.combination for move in self.solutions if move.combination}

    def begin(self) -> Plays:
        if not 1 <= len(self.targets) <= MOST_TO_FIND:
            raise Refusal(
                f"It has {len(self.targets)} plays to find, and needs from 1 to {MOST_TO_FIND}."
            )
        return ()

    def respond(self, state: Plays, action: str) -> Step:
        def is_new(move: haggis.Move) -> bool:
            return move.cards in self.targets and self.targets[move.cards] not in state

        options = self.position.check(action).readings
        group = options[0].cards if options else haggis.Hand()
        if group not in self.targets:
            feedback = self.judge(str(options[0]) if options else action, is_new)
            if feedback.ok:
                feedback = Feedback(
                    False, "A pass is not one of the plays to find.", feedback.clause
                )
            return Step(state, feedback)
        play = self.targets[group]
        if play in state:
            return Step(state, Feedback(True, "You have found that one already. Try other cards."))
        found, feedback = (*state, play), self.judge(str(play), is_new)
        left = len(self.targets) - len(found)
        tally = f"{left} more to find." if left else "That is all of them."
        return Step(found, replace(feedback, reason=f"{feedback.reason} {tally}"), not left)

    def advise(self, state: Plays) -> Hint:
        play = next(play for play in self.targets.values() if play not in state)
        return hint_at(haggis.Move(play.raw), "" if state else self.nudge)


@dataclass(frozen=True, eq=False)
class Split(Level):
    """Lay out the whole ``hand`` as at most so many ``plays``.

    >>> level = Split("Two plays.", hand="3r 4r 5r 5g 5b", plays=2)
    >>> level.start().act("5r 5g 5b").hint().action
    'back'
    """

    kind = "build"
    _: KW_ONLY
    hand: str
    plays: int

    def left(self, state: Plays) -> haggis.Hand:
        """The cards that are not yet laid out."""
        return haggis.Hand(self.hand) - [card for play in state for card in play.cards]

    def stuck(self, state: Plays) -> bool:
        """Whether every play has been used."""
        return len(state) >= self.plays

    def _on_course(self, state: Plays) -> bool:
        return len(state) + len(fewest_plays(self.left(state))) <= self.plays

    def _fits(self, state: Plays, move: haggis.Move) -> bool:
        return self._on_course((*state, haggis.combination(move)))

    def begin(self) -> Plays:
        if not 1 <= len(self.left(())) <= MOST_TO_SPLIT:
            raise Refusal(f"A hand to split has from 1 to {MOST_TO_SPLIT} cards.")
        if not self._on_course(()):
            needed = counted(len(fewest_plays(self.left(()))), "play")
            raise Refusal(f"The hand needs {needed}, not {self.plays}.")
        return ()

    def _last_good(self, state: Plays) -> Plays:
        return next(state[:n] for n in reversed(range(len(state))) if self._on_course(state[:n]))

    def respond(self, state: Plays, action: str) -> Step:
        if action.lower() == BACK:
            earlier = self._last_good(state) if state else state
            return Step(earlier, Feedback(True, "Taken back. " + self._tally(earlier)))
        if self.stuck(state):
            return Step(state, Feedback(False, "You have no plays left. Go back.", "haggis.goal"))
        position = facing(self.left(state))
        verdict = position.check(action)
        if not verdict.ok:
            return Step(state, narration.refusal(verdict, position, partial(self._fits, state)))
        state = (*state, verdict.readings[-1])
        if not self.left(state):
            return Step(state, Feedback(True, f"All in {counted(len(state), 'play')}."), True)
        if not self.stuck(state):
            return Step(state, Feedback(True, self._tally(state)))
        culprit = words.aside(state[len(self._last_good(state))].key)
        reason = (
            f"That was your last play, with {counted(len(self.left(state)), 'card')} left over. "
            f"The {culprit} does not fit with the rest."
        )
        return Step(state, Feedback(False, reason, "haggis.goal"))

    def _tally(self, state: Plays) -> str:
        plays = counted(self.plays - len(state), "play")
        return f"{counted(len(self.left(state)), 'card')} to go, in {plays}."

    def advise(self, state: Plays) -> Hint:
        if not self._on_course(state):
            return Hint(("The rest will not fit from here.", "Go back."), BACK)
        play = max(fewest_plays(self.left(state)), key=lambda each: len(each.cards))
        return hint_at(haggis.Move(play.raw), "" if state else self.nudge)
