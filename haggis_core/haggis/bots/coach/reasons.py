"""The coach's sentences: what a move does for a hand, from facts that the seat can see."""

from haggis_core.haggis import bits, generate, words
from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, WILDS, size
from haggis_core.haggis.bots import planner
from haggis_core.haggis.bots.base import fewest_rival_cards
from haggis_core.haggis.cards import Hand, Move
from haggis_core.haggis.public import table_of
from haggis_core.haggis.round import View
from haggis_core.text import counted, listing

_NUMBER_BOMB_SIZE = 4


def action(move: Move) -> str:
    """``pass``, ``play the pair of 9s``."""
    if move.give_to is not None:
        return "give the trick to the opponent who is doing worse in this round"
    return f"play the {words.aside(move.raw >> KEY_SHIFT)}" if move.raw else "pass"


def odds(chance: float) -> str:
    """``about 30%``: no finer than the coach can tell."""
    if 0.05 <= chance <= 0.95:
        return f"about {round(chance * 20) / 20:.0%}"
    return "less than 5%" if chance < 0.5 else "more than 95%"


def why(view: View, move: Move) -> str:
    """The case for a move, in one or two sentences."""
    if move.give_to is not None:
        points = counted(view.trick_points, "point")
        return f"Its {points} must go to someone, and will do least harm there."
    if move.is_pass:
        return _why_pass(view)
    left = view.hand - move.cards
    if not left:
        last = "This is your last card" if len(move.cards) == 1 else "These are your last cards"
        return f"{last}, so you go out."
    plays = len(planner.plan(left).plays)
    rest = f"{words.NUMBER_WORDS[plays].capitalize()} more {'play' if plays == 1 else 'plays'}"
    return f"{_why_play(view, move.raw)} {rest} would empty your hand."


def _why_pass(view: View) -> str:
    hand = view.hand.mask
    replies = generate.sensible(hand, table_of(view))
    if not replies:
        return "Nothing in your hand beats it."
    if not all(cost(view, play) for play in replies):
        return "You could beat it, but those cards are likely to do more for you later."
    cheapest = min(replies, key=lambda play: planner.split(hand & ~play).cost())
    return f"Even your cheapest reply {cost(view, cheapest)}, and this trick is not worth that."


def _why_play(view: View, play: int) -> str:
    key, rival = play >> KEY_SHIFT, fewest_rival_cards(view)
    who = "your opponent" if view.players == 2 else "an opponent"
    threat = f"{who.capitalize()} is down to {counted(rival, 'card')}, so the lead matters. "
    threat = threat if rival <= 3 else ""
    if key > BOMB:
        risk = f"{who.capitalize()} has a higher bomb on show. " if _bomb_on_show(view, key) else ""
        gift = counted(view.trick_points + bits.points(play), "point")
        return f"{threat}{risk}If your bomb holds, you give away {gift} but lead next."
    if not _beatable(view, key):
        return threat + _why_top(view, key, who)
    sheds = f"sheds {counted(size(play), 'card')}"
    if price := cost(view, play):
        return f"{threat}It {price}, but it {'fights for the lead' if view.table else sheds}."
    if view.table:
        return "It beats the table without spoiling any of your other plays."
    if size(play) < 4 and is_weak(key):
        cards = "Low cards" if bits.parts(key).rank <= 5 else "Middling cards"
        return f"{cards} are hard to play on someone else's trick, so shed them while you lead."
    if not _beatable(view, key, with_wilds=False):
        return f"To beat it, {who} must spend a wild or a bomb."
    return f"It {sheds} without spoiling any of your other plays."


def _why_top(view: View, key: int, who: str) -> str:
    """The case for a play that nobody can beat in its own shape."""
    if _bomb_on_show(view, key):
        return f"Only a bomb can beat it, though {who} has one on show."
    rivals = (seat for seat in range(view.players) if seat != view.seat)
    if all(view.counts[seat] - len(view.wilds[seat]) < _NUMBER_BOMB_SIZE for seat in rivals):
        return "Nothing can beat it, so you lead next."
    return "Only a bomb can beat it, and none is on show, so you should lead next."


def is_weak(key: int) -> bool:
    """Whether a play is low, and unlikely to win a trick."""
    return planner.play_cost(key) >= 6 and bits.parts(key).rank <= 8


def _bomb_on_show(view: View, key: int) -> bool:
    """Whether some opponent's face-up wilds make a bomb that beats this reading."""
    shown = (wilds.mask for seat, wilds in enumerate(view.wilds) if seat != view.seat)
    return any(bomb >> KEY_SHIFT > key for wilds in shown for bomb in generate.wild_bombs(wilds))


def _beatable(view: View, key: int, *, with_wilds: bool = True) -> bool:
    """Whether some opponent could hold a higher play of this shape."""
    unseen, (width, length, rank) = view.unseen.mask, bits.parts(key)
    for seat, shown in enumerate(view.wilds):
        hidden = view.counts[seat] - len(shown)
        if seat == view.seat or view.counts[seat] < width * length:
            continue
        wilds = shown.mask if with_wilds else 0
        pool = wilds | (unseen if hidden else 0)
        if length == 1:
            keys = [play >> KEY_SHIFT for play in generate.sets(pool, width, rank)]
        else:
            keys = list(planner.run_cores(pool, width, length, wilds.bit_count()).values())
        if any(higher > key for higher in keys):
            return True
    return False


def cost(view: View, play: int) -> str:
    """What a play takes from the hand's plan: ``spends your J``; empty if it costs nothing."""
    parts, cards = planner.split(view.hand.mask), play & CARDS
    if bits.is_bomb(play):
        return "uses up a bomb"
    if any(planned & CARDS == cards for planned in parts.plays()):
        return ""
    broken = [p for p in parts.plays() if p & cards and p & CARDS & ~cards]
    prices = [f"spends your {listing(Hand.from_mask(cards & WILDS))}"] if cards & WILDS else []
    if broken:
        prices.append(f"breaks up your {listing(words.aside(p >> KEY_SHIFT) for p in broken[:2])}")
    return " and ".join(prices)


def criticism(view: View, move: Move, best: Move, loss: float) -> str:
    """What a poor move loses, and the case for the better one."""
    if move.is_pass:
        subject = "Passing"
    else:
        subject = f"The {words.aside(move.raw >> KEY_SHIFT)}"
        if bits.is_bomb(move.raw):
            subject = f"Spending the {words.aside(move.raw >> KEY_SHIFT)} now"
        elif move.raw & WILDS and len(move.cards) == 1:
            subject = f"Spending the {move.cards} as a single"
        elif price := cost(view, move.raw):
            subject += f" {price}, and"
    better = action(best)
    if best.raw >> KEY_SHIFT == move.raw >> KEY_SHIFT:
        better = f"make it with {listing(card.name for card in best.cards)}"
    points = counted(round(loss), "point")
    return f"{subject} loses about {points}. It is better to {better}. {why(view, best)}"
