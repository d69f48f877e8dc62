"""Questions about Haggis tricks, rounds and games. Seat 0 is you, 1 is Fox and 2 is Owl."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

import haggis_core.haggis as game
from haggis_core.errors import Refusal
from haggis_core.haggis.game import MAX_TARGET
from haggis_core.haggis.scoring import KINDS, PER_CARD, ScoreLine
from haggis_core.learn import narration
from haggis_core.learn.ask.cards import POINTS
from haggis_core.learn.positions import position_after
from haggis_core.learn.question import Choice, Number, Option, question, worded
from haggis_core.learn.scene import NAMES, Feedback, Line, Scene, Shown, cards, does, whom
from haggis_core.text import counted, quoted


def _seats(
    players: int, right: int | None, why: Callable[[int], tuple[str, str]]
) -> tuple[Option, ...]:
    return tuple(worded(NAMES[seat], seat == right, *why(seat)) for seat in range(players))


def _seat_notes(notes: Sequence[str], first: int | None) -> Scene:
    """A note under each player's name, and who went out ``first``."""
    marked = (note + ", out first" * (seat == first) for seat, note in enumerate(notes))
    return Scene(tuple(Shown(name, note=note) for name, note in zip(NAMES, marked, strict=False)))


@question
def to_act(hands: Sequence[str], moves: str, leader: int = 0) -> Choice:
    """Who plays next after these ``moves``, which have semicolons between them."""
    round_ = position_after(hands, moves, leader)
    if round_.is_over or round_.must_give or not round_.log:
        raise Refusal("Make some moves, and stop where somebody has cards to play.")
    notes = [Shown(NAMES[seat], note="no cards left") for seat in round_.out]
    scene = Scene((*narration.transcript(round_), *notes))
    return Choice(scene, _seats(round_.players, round_.to_act, partial(_why_turn, round_)))


def _why_turn(round_: game.Round, seat: int) -> tuple[str, str]:
    if seat in round_.out:
        return f"{does(seat, 'hold')} no more cards, so the turn moves on.", "haggis.trick.turn"
    if round_.trick and seat == round_.trick[-1].seat:
        return "The trick is not over until both others have passed in a row.", "haggis.trick.end"
    if round_.trick and seat == round_.log[-1].seat:
        return "That player has just had a turn, and turns go on round.", "haggis.trick.turn"
    if round_.trick:
        return "The turn goes on round to everyone who holds cards.", "haggis.trick.pass"
    trick = round_.tricks[-1]
    if trick.winner in round_.out:
        return "The winner is out, so the next player in turn leads.", "haggis.trick.capture"
    if trick.taker != trick.winner:
        return "Whoever played the winning bomb leads, but gets no cards.", "haggis.bomb.capture"
    return "The trick is over, and whoever played last in it leads.", "haggis.trick.capture"


@question
def captor(hands: Sequence[str], moves: str, leader: int = 0, tournament: bool = False) -> Choice:
    """Who captures the cards of the trick that these ``moves`` finish."""
    round_ = position_after(hands, moves, leader, tournament=tournament)
    if not round_.tricks:
        raise Refusal("These moves do not finish a trick.")
    trick = round_.tricks[-1]

    def why(seat: int) -> tuple[str, str]:
        if trick.taker == trick.winner:
            return "The last player to play captures the whole trick.", "haggis.trick.capture"
        if seat == trick.winner or not tournament:
            return "A bomb wins the lead, but an opponent gets the cards.", "haggis.bomb.capture"
        if len(trick.turns) > 1:
            return "It goes to whoever played just before the winning bomb.", _TOURNAMENT
        text = "A led bomb goes to the bomber's right: the player whose turn comes just before."
        return text, _TOURNAMENT

    return Choice(Scene(narration.transcript(round_)), _seats(round_.players, trick.taker, why))


_TOURNAMENT = "haggis.bomb.tournament"
_METHODS = {
    "out": f"Going out scores {PER_CARD} for each card, wild or not, in the largest other hand.",
    "tricks": POINTS,
    "leftovers": "The first player out captures the dots on the cards left in hand.",
    "haggis": "Whoever is out first gets the dots in the Haggis too.",
    "bet": "A good bet pays its owner; a failed one pays the first out, and non-bettors.",
}


def _omissions(total: int, lines: Sequence[ScoreLine]) -> dict[int, Feedback]:
    slips = [(line, f"One part is missing. {_METHODS[line.kind]}") for line in lines]
    traps = {total - line.points: Feedback(False, why, line.clause) for line, why in slips}
    return traps if len(lines) > 1 else {}


@question
def round_score(
    hands: Sequence[str],
    moves: str,
    leader: int = 0,
    haggis: str = "",
    bets: Sequence[int] = (),
    only: str = "",
) -> Number:
    """Your score once you are out. ``only`` picks parts: out, tricks, leftovers, haggis, bet."""
    round_ = position_after(hands, moves, leader, aside=haggis, bets=bets)
    kinds = only.split() or KINDS
    total = round_.scores()[0].points(*kinds)
    if not round_.is_over and (0 not in round_.out or kinds != ["out"]):
        raise Refusal("These moves do not finish the round.")
    lines = [line for line in round_.scores()[0].lines if line.kind in kinds and line.points]
    piles = "your tricks, the cards left in hand and the Haggis"
    if not round_.haggis:
        piles = "your tricks and the cards left in hand"
    whole = f"Add 5 a card for going out, the dots on {piles}, and any bets."
    if 0 not in round_.out:
        whole = "Count only your tricks and any bets: the first player out takes all the rest."
    method = " ".join(_METHODS[kind] for kind in kinds) if len(kinds) < 3 else whole
    clause = lines[0].clause if only and lines else "haggis.score.round"
    working = tuple(Line(line.text, line.points) for line in lines)
    scene, traps = (
        Scene(tuple(_cards_to_count(round_, "tricks" in kinds))),
        _omissions(total, lines),
    )
    return Number(scene, total, f"You score {total}.", method, clause, working, traps)


def _cards_to_count(round_: game.Round, tricks: bool) -> Iterator[Shown]:
    """What there is to count at the end of a round."""
    for seat, (hand, bet) in enumerate(zip(round_.hands, round_.bets, strict=True)):
        staked = f" (bet {bet})" if bet else ""
        if hand:
            yield cards(hand, does(seat, "hold") + staked)
        else:
            place = "first" if round_.out[0] == seat else "second"
            yield Shown(NAMES[seat] + staked, note=f"out {place}")
    if tricks:
        won = [(card, "") for trick in round_.tricks if trick.taker == 0 for card in trick.cards]
        yield Shown("Your tricks", tuple(won), note="" if won else "none")
    if round_.haggis:
        yield cards(round_.haggis, "The Haggis")


@question
def bet_points(bets: Sequence[int], first: int) -> Number:
    """What the ``bets``, one for each seat, pay you when seat ``first`` goes out first."""
    round_ = position_after(["2r", "2g", "2b"][: len(bets)], leader=first, bets=bets)
    round_ = round_.play(round_.hands[first])
    lines = [line for line in round_.scores()[0].lines if line.kind == "bet"]
    total, clause = sum(line.points for line in lines), "haggis.bet.score"
    scene = _seat_notes([f"bet {bet}" if bet else "no bet" for bet in bets], first)
    if first == 0:
        method = "The first player out scores their own bet, and every bet that failed."
    elif bets[0]:
        method = "A player whose bet fails scores nothing from any bet, and nothing is deducted."
    else:
        method = "A player who did not bet scores every bet that failed, but none that succeeded."
    working = tuple(Line(line.text, line.points) for line in lines)
    return Number(scene, total, f"You score {total} from bets.", method, clause, working)


@question
def may_bet(hands: Sequence[str], moves: str, leader: int = 0) -> Choice:
    """Who may still bet after these ``moves``."""
    round_ = position_after(hands, moves, leader)
    options = []
    for seat in range(round_.players):
        verdict = round_.check_bet(seat)
        if verdict.ok:
            reason = f"No card has come from {whom(seat)} yet, so a bet is still allowed."
        else:
            reason = verdict.reason
        options.append(worded(NAMES[seat], verdict.ok, reason, verdict.clause))
    return Choice(Scene(narration.transcript(round_)), tuple(options))


@question
def dealt(players: int, what: Literal["hand", "haggis"]) -> Number:
    """How many cards a new ``hand``, or the ``haggis``, holds."""
    round_, deck = game.Round.deal(players), game.Hand.deck(players)
    hand, clause = round_.hands[0], "haggis.deal"
    hidden = len(hand - hand.wilds)
    if what == "hand":
        shown = (Shown("Hidden", note=f"{hidden} number cards"), cards(hand.wilds, "Face up"))
        method = "The face-up wilds are part of the hand."
        return Number(Scene(shown), len(hand), f"A hand is {len(hand)} cards.", method, clause)
    if what != "haggis":
        raise Refusal(f"Ask about the hand or the haggis, not {quoted(what)}.")
    suits = [card for card in deck if card.rank == 2]
    shown = (
        cards(suits, "Suits", "each from 2 to 10"),
        Shown("Each player", note=f"{hidden} number cards"),
    )
    method = f"There are {len(deck)} number cards, and the wilds are not among them."
    lines = (Line("Number cards", len(deck)), Line("Dealt to the players", -hidden * players))
    reason = f"The Haggis is {counted(len(round_.haggis), 'card')}."
    return Number(Scene(shown), len(round_.haggis), reason, method, clause, lines)


def _game(given: Sequence[int], first: int = 0, target: int = MAX_TARGET) -> game.Game:
    """A real game, just after a round that ``first`` won, whose totals are the given ones."""

    class Standing(game.Game):
        @property
        def totals(self) -> tuple[int, ...]:
            return tuple(given)

    if len(given) not in (2, 3):
        raise Refusal("Give the totals of 2 or 3 players.")
    round_ = game.Round.from_hands(
        [f"{2 + (seat - first) % len(given)}r" for seat in range(len(given))], leader=first
    )
    while not round_.is_over:
        round_ = round_.play(round_.legal_moves()[0])
    return Standing(len(given), target, dealer=(first - 1) % len(given)).with_round(round_)


def _standings(totals: Sequence[int], first: int | None = None) -> Scene:
    return _seat_notes([f"{total} points" for total in totals], first)


@question
def dealer(totals: Sequence[int], first: int) -> Choice:
    """Who deals next, given the ``totals`` and the seat that went out ``first`` last round."""
    scene, right = _standings(totals, first), _game(totals, first).next_round().dealer
    text = "The player with the most points deals."
    if list(totals).count(max(totals)) > 1:
        text = "On a tie for the most points, whoever went out first deals, whatever their score."
    return Choice(scene, _seats(len(totals), right, lambda _: (text, "haggis.game.dealer")))


@question
def leader(totals: Sequence[int], first: int) -> Choice:
    """Who leads the next round."""
    scene, right = _standings(totals, first), _game(totals, first).next_round().round.leader
    text = "The player with the fewest points leads."
    if list(totals).count(min(totals)) > 1:
        text = "Whoever has the most points deals; on a tie for the fewest, the next seat leads."
    return Choice(scene, _seats(len(totals), right, lambda _: (text, "haggis.game.dealer")))


@question
def game_winner(totals: Sequence[int], target: int = 250) -> Choice:
    """Who has won a game to ``target`` with these ``totals``, if anyone has."""
    right, clause = _game(totals, target=target).winner, "haggis.game.end"
    if right is not None:
        text = f"{target} has been reached, so the one player with the most points wins."
    elif max(totals) >= target:
        text = f"{target} has been reached, but a shared lead means another round."
    else:
        text = f"Nobody has reached {target}."
    seats = _seats(len(totals), right, lambda _: (text, clause))
    return Choice(_standings(totals), (*seats, worded("Nobody yet", right is None, text, clause)))
