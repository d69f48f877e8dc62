"""What is wrong with a move, beside a better one. No sentence here gives the better one away."""

from typing import NamedTuple

from haggis_core.haggis import bits, generate, words
from haggis_core.haggis.bits import CARDS, KEY_SHIFT, NUMBERS, PASS, SHAPE_SHIFT, WILDS, is_bomb
from haggis_core.haggis.bots import planner
from haggis_core.haggis.bots.coach.facts import Facts, is_run, is_weak, named, odds
from haggis_core.haggis.bots.coach.reasons import pass_gives, plays
from haggis_core.haggis.cards import Hand
from haggis_core.text import counted, listing

#: For each kind of fault: the habit that mends it, and what the player did.
HABITS = {
    "out": ("Before each move, look for a play that empties your hand.", "missed going out"),
    "exit": (
        "When an opponent is nearly out, lead more cards than they hold, or lead high.",
        "let an opponent out",
    ),
    "pass": (
        "Before you pass, ask what the lead is worth to the other side.",
        "passed too readily",
    ),
    "bomb": ("Keep a bomb until the lead will let you go out.", "bombed too soon"),
    "wild": (
        "Keep your wilds for tricks that matter. Any two of them are a bomb.",
        "spent a wild too cheaply",
    ),
    "split": (
        "Split your hand into plays before you start, and keep them whole.",
        "broke up a run or a set",
    ),
    "high": (
        "Shed your weak plays first, and keep the strong ones to win the lead back.",
        "used strong cards too soon",
    ),
    "low": (
        "When you need to keep the lead, play something that is hard to beat.",
        "played too low",
    ),
    "order": (
        "Plan your last plays: which will win the lead back, and which will go last?",
        "played in the wrong order",
    ),
    "bet": ("Bet only when you will go out first more often than not.", "bet on a weak hand"),
    "no bet": ("Bet when your hand is strong: it pays as much as it risks.", "let a good bet go"),
}


class Fault(NamedTuple):
    kind: str = ""  # one of HABITS
    text: str = ""
    deed: str = ""  # where the text names the move itself: what that does, without a subject


def _naming(kind: str, deed: str, names_the_move: bool = True) -> Fault:
    return Fault(kind, f"This {deed}.", deed if names_the_move else "")


def fault(facts: Facts, made: int, best: int) -> Fault:
    """The plainest thing that is true of the move made and not of the better one."""
    if best & CARDS == facts.hand != made & CARDS:
        return Fault("out", "You can go out at once here.")
    if made == PASS:
        gives = pass_gives(facts)
        seat, play = facts.view.trick[-1]
        stands = f"leaves the {words.aside(play.key)} from {facts.name(seat)} standing"
        return Fault("pass", f"Passing {f'gives {gives}' if gives else stands}.")
    found = (find(facts, made, best) for find in (_lets_out, _spends, _splits, _misjudges))
    return next(filter(None, found), Fault("order"))


def _lets_out(facts: Facts, made: int, best: int) -> Fault | None:
    seat = facts.nearest
    risk = facts.out_share(seat, made >> KEY_SHIFT) or 0
    if not best or risk < 0.25 + (facts.out_share(seat, best >> KEY_SHIFT) or 0):
        return None
    left = f"{facts.name(seat)} has {counted(facts.view.counts[seat], 'card')} left"
    return Fault("exit", facts.sentence(f"{left}, and can go out on this {odds(risk)} of the time"))


def _spends(facts: Facts, made: int, best: int) -> Fault | None:
    if is_bomb(made) and not is_bomb(best):
        gift = counted(facts.view.trick_points + bits.points(made), "point")
        name = words.aside(made >> KEY_SHIFT)
        return _naming("bomb", f"uses up your {name}, and gives away {gift} if it holds")
    if (
        made & WILDS
        and not made & NUMBERS
        and best & WILDS
        and best & NUMBERS
        and not is_bomb(made)
    ):
        wild = Hand.from_mask(made)
        return _naming("wild", f"spends your {wild} alone, when a wild can complete a set or a run")
    if (made & WILDS).bit_count() <= (best & WILDS).bit_count():
        return None
    deed, alone = f"spends your {listing(Hand.from_mask(made & WILDS))}", bits.size(made) == 1
    if generate.bombs(facts.hand & ~best) and not generate.bombs(facts.hand & ~made):
        return _naming("wild", f"{deed}, which leaves you no bomb", alone)
    if best == PASS:
        return _naming("wild", f"{deed} on a trick that holds {facts.pot}", alone)
    return _naming("wild", f"{deed}, and there is a play that needs fewer wilds", alone)


def _splits(facts: Facts, made: int, best: int) -> Fault | None:
    left, fewer = facts.plays_left(made), facts.plays_left(best)
    is_slower = left > fewer and facts.fewest_plays(made) > facts.fewest_plays(best)
    broken = [play for play in facts.broken(made) if play not in facts.broken(best)]
    if facts.broken(best) and not is_slower:
        return None
    more = f"leaves {plays(left)} in your plan, where there could be {words.NUMBER_WORDS[fewer]}"
    if not broken:
        return Fault("split", f"This {more}.") if is_slower else None
    name = named(broken[0])
    if is_run(broken[0]) and not is_run(made) and _is_only_run(facts.hand, broken[0]):
        name = f"only run{name[name.index(' (') :]}"
    return Fault("split", f"This breaks up your {name}{f', and {more}' * is_slower}.")


def _is_only_run(hand: int, run: int) -> bool:
    """Whether every run that needs no wild is this one, or a part of it."""
    others = generate.all_sequences(hand & NUMBERS)
    return not run & WILDS and not any(other & CARDS & ~run for other in others)


def _misjudges(facts: Facts, made: int, best: int) -> Fault | None:
    """Cards that are stronger or weaker than the position calls for."""
    key, better = made >> KEY_SHIFT, best >> KEY_SHIFT
    if is_bomb(made):
        return None
    name, same_shape = words.aside(key), key >> SHAPE_SHIFT == better >> SHAPE_SHIFT
    if best == PASS and not is_weak(key):
        return _naming("high", f"uses your {name} on a trick that holds {facts.pot}")
    if same_shape and key > better:
        return _naming("high", f"gives up your {name}, where a lower {words.shape(key)} will do")
    if key == better:
        return Fault(
            "split", f"Other cards make the same {words.shape(key)}, and leave a better hand."
        )
    rest = planner.split(facts.hand & ~made & CARDS).plays()
    weak_left = any(is_weak(play >> KEY_SHIFT) for play in rest)
    if best and weak_left and planner.play_cost(key) < min(3, planner.play_cost(better) - 3):
        return _naming("high", f"uses your {name} while you still hold weaker plays to shed")
    share = facts.answer_share(key) or 0
    if share >= 0.3 + ((best and not is_bomb(best) and facts.answer_share(better)) or 0):
        beat = f"{facts.anyone} can beat this without a wild is {odds(share)}"
        return Fault("low" if best else "order", f"The chance that {beat}.")
    return None
