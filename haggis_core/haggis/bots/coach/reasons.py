"""The case for a move. Each sentence states something that `Facts` has checked."""

from haggis_core.haggis import bits, generate, words
from haggis_core.haggis.bits import BOMB, KEY_SHIFT, NUMBERS, SHAPE_SHIFT, WILDS, size
from haggis_core.haggis.bots.coach.facts import Facts, is_weak, named, odds
from haggis_core.haggis.cards import Move
from haggis_core.haggis.public import table_of
from haggis_core.text import counted, listing

UNLIKELY = 0.2  # below this share of the likely deals, a rival "probably" lacks a play


def action(facts: Facts, move: Move) -> str:
    """``pass``, ``play the pair of 9s``; with its wilds, and suits where a rank is split."""
    if move.give_to is not None:
        return f"give the trick to {facts.name(move.give_to)}"
    if not move.raw:
        return "pass"
    key, ranks = move.raw >> KEY_SHIFT, {card.rank for card in facts.view.hand - move.cards}
    ranks |= {card.rank for card in move.cards.wilds if move.raw & NUMBERS}
    picked = [card.name for card in move.cards if card.rank in ranks]
    if picked and key > BOMB:
        picked = [card.name for card in move.cards]
    if len(move.cards) == 1 and picked:
        return f"play the {picked[0]}"
    which = "using" if len(picked) == len(move.cards) else "including your"
    return f"play the {words.aside(key)}" + f", {which} {listing(picked)}" * bool(picked)


def plays(count: int, kind: str = "") -> str:
    """``one more play``, ``three plays``."""
    return _joined(words.NUMBER_WORDS[count], kind, "play" if count == 1 else "plays")


def why(facts: Facts, move: Move) -> str:
    """The case for a move and, for a play, how much is then left to do."""
    left = facts.plays_left(move.raw) if move.combination else 0
    rest = f"Your plan then has {plays(left, 'more')}." * bool(left)
    return _joined(case(facts, move), rest)


def case(facts: Facts, move: Move, pass_is_told: bool = False) -> str:
    """With ``pass_is_told``, the reader has just heard what a pass would give away."""
    if move.give_to is not None:
        points = counted(facts.view.trick_points, "point")
        return f"Its {points} must go to someone, and will do least harm with whoever is behind."
    if move.is_pass:
        return _why_pass(facts)
    if move.cards == facts.view.hand:
        last = "This is your last card" if len(move.cards) == 1 else "These are your last cards"
        return f"{last}, so you go out."
    return _why_play(facts, move.raw, pass_is_told)


def pass_gives(facts: Facts) -> str:
    """``West the lead and 5 points``, where a pass is sure to; otherwise nothing."""
    view = facts.view
    if not view.table or not facts.pass_ends_trick or view.trick[-1].seat not in facts.rivals:
        return ""
    points = view.trick_points and not view.table.is_bomb
    booty = f" and {counted(view.trick_points, 'point')}" if points else ""
    return f"{facts.name(view.trick[-1].seat)} the lead{booty}"


def _why_pass(facts: Facts) -> str:
    view, hand, table = facts.view, facts.hand, table_of(facts.view)
    replies, worth = generate.sensible(hand, table), facts.pot
    top = f"the {words.aside(table)}"
    if not replies:
        return f"Nothing in your hand beats {top}."
    if table > BOMB and view.players == 2:
        return f"A bomb gives its trick away, so you take its {worth} and keep your own bomb."
    if all(map(bits.is_bomb, replies)):
        keep = "A bomb wins the lead but no points, so keep it for now."
        return f"Only a bomb of yours beats {top}. {keep}"
    free = [play for play in replies if not facts.price(play)]
    if not free:
        plain = (play for play in replies if not bits.is_bomb(play))
        cheapest = min(
            plain, key=lambda play: ((play & WILDS).bit_count(), len(facts.broken(play)))
        )
        reply = f"A {words.aside(cheapest >> KEY_SHIFT)} would beat {top}"
        return f"{reply}, but that {facts.price(cheapest)} for a trick with {worth}."
    reply = words.aside(free[0] >> KEY_SHIFT)
    if not is_weak(free[0] >> KEY_SHIFT):
        return f"Keep your {reply} for a later trick, and let this one ({worth}) go."
    if not facts.pass_ends_trick:
        return "Another player has yet to answer, and may spend the cards so that you need not."
    return f"The trick holds {worth}, and you keep your {reply} for a later one."


def _why_play(facts: Facts, play: int, pass_is_told: bool) -> str:
    view, key = facts.view, play >> KEY_SHIFT
    held = view.counts[facts.nearest]
    threat = f"{facts.name(facts.nearest)} is down to {counted(held, 'card')}" * (held <= 3)
    if key > BOMB:
        urgency = threat and facts.sentence(f"{threat}, so the lead matters")
        return _joined(urgency, _why_bomb(facts, play))
    price, strength = facts.price(play), _strength(facts, key)
    if threat and size(play) > held:
        threat += f", too few to make a {words.shape(key)}"
    else:
        threat = threat and strength and f"{threat}, so make it hard to follow"
    if price and size(play) == 1 and play & WILDS:
        price = ""  # it goes without saying
    if not strength:
        reason = _why_shed(facts, play, price, pass_is_told)
    elif price:
        reason = f"It {price}, but {strength}."
    else:
        reason = facts.sentence(strength)
    return _joined(threat and facts.sentence(threat), reason, _why_more_wilds(facts, play))


def _why_more_wilds(facts: Facts, play: int) -> str:
    """What is wrong with making the same play with fewer wilds, if that can be done."""
    key, wilds = play >> KEY_SHIFT, (play & WILDS).bit_count()
    alike = (it for it in generate.plays(facts.hand, key - 1) if it >> KEY_SHIFT == key)
    cheaper = [it for it in alike if (it & WILDS).bit_count() < wilds] if wilds else []
    if not cheaper:
        return ""
    other = min(cheaper, key=lambda it: (len(facts.broken(it)), facts.fewest_plays(it)))
    if broken := [it for it in facts.broken(other) if it not in facts.broken(play)]:
        return f"Making it with fewer wilds would break up your {named(broken[0])}."
    if facts.fewest_plays(other) > facts.fewest_plays(play):
        return "If you made it with fewer wilds, the rest would take longer to shed."
    return "Fewer wilds would also make it, but the coach prefers the cards that this leaves."


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _why_bomb(facts: Facts, play: int) -> str:
    shown = facts.bomb_on_show(play >> KEY_SHIFT)
    risk = f"{facts.anyone} has a higher bomb on show, but must spend wilds to use it"
    gift = counted(facts.view.trick_points + bits.points(play), "point")
    kept = {bomb >> KEY_SHIFT for bomb in generate.bombs(facts.hand & NUMBERS & ~play)}
    held = {bomb >> KEY_SHIFT for bomb in generate.bombs(facts.hand & NUMBERS)}
    lost = max(held - kept, default=0)
    return _joined(
        f"If your bomb holds, you give away {gift} but lead next.",
        facts.sentence(risk) * shown,
        f"It does break up your {words.aside(lost)}." if lost > play >> KEY_SHIFT else "",
    )


def _strength(facts: Facts, key: int) -> str:
    """Why a play is hard to beat, if it is."""
    if not facts.beatable(key):
        if facts.bomb_on_show(key):
            return f"only a bomb can beat it ({facts.anyone} has one on show, but it costs wilds)"
        if facts.may_hide_a_bomb:
            return "only a bomb can beat it, and none is on show, so you should lead next"
        return "nothing can beat it, so you lead next"
    if not facts.beatable(key, with_wilds=False):
        return f"{facts.anyone} must spend a wild or a bomb to beat it"
    share = facts.answer_share(key)
    if share is None or share > UNLIKELY:
        return ""
    wilds = any(facts.view.wilds[seat] for seat in facts.rivals)
    unaided = " without a wild" * wilds
    for seat in facts.rivals:
        if passed := facts.passed_on(seat, key):
            none = f"no {words.shape(key)} above yours{unaided}"
            return f"{facts.name(seat)} passed on a {words.aside(passed)}, so probably has {none}"
    if wilds:
        beat = f"{facts.anyone} can beat it without a wild or a bomb"
        return f"the chance that {beat} is {odds(share)}"
    return f"the chance that {facts.anyone} has a higher {words.shape(key)} is {odds(share)}"


def _why_shed(facts: Facts, play: int, price: str, pass_is_told: bool) -> str:
    """The case for a play that may well be beaten."""
    key = play >> KEY_SHIFT
    if price and facts.fewest_plays(play) < facts.fewest_plays(0):
        return f"It {price}, but the rest of your hand then takes fewer plays."
    if price:
        gives = "" if pass_is_told else pass_gives(facts)
        gain = f"passing would give {gives}" if gives else f"it {_small_gain(facts, play)}"
        return f"It {price}, but {gain}."
    if facts.view.table and is_weak(key) and facts.is_planned(play):
        rid = f"It gets rid of a weak {words.shape(key)} that would otherwise use up a lead."
        return _joined(rid, _twin_kept(facts, play))
    if facts.view.table:
        return f"It beats the table{_rest_is_whole(facts, play)}."
    if size(play) < 4 and is_weak(key):
        cards = "Low cards" if bits.parts(key).rank <= 5 else "Middling cards"
        shed = f"{cards} are hard to play on someone else's trick, so shed them while you lead."
        others = (it >> KEY_SHIFT for it in facts.plan if not it & play & bits.CARDS)
        lower = [it for it in others if it < key and it >> SHAPE_SHIFT == key >> SHAPE_SHIFT]
        last = f"Your {words.aside(min(lower))} can go last, when it need not win." if lower else ""
        return _joined(shed, last)
    return f"It {_sheds(play)}{_rest_is_whole(facts, play)}."


def _sheds(play: int) -> str:
    return f"sheds {counted(size(play), 'card')}"


def _small_gain(facts: Facts, play: int) -> str:
    """Every single sheds one card, so that is no case for it."""
    if size(play) > 1:
        return _sheds(play)
    if facts.view.table:
        return "keeps you in the trick"
    return "gets rid of a weak card" if is_weak(play >> KEY_SHIFT) else "puts only one card at risk"


def _rest_is_whole(facts: Facts, play: int) -> str:
    others = (size(it) > 1 and not it & play & bits.CARDS for it in facts.plan)
    return ", and the other sets and runs in your plan can still be made" * any(others)


def _twin_kept(facts: Facts, play: int) -> str:
    """Why a card is a single, although the hand has another of its rank."""
    rank = bits.parts(play >> KEY_SHIFT).rank
    if size(play) > 1 or not play & NUMBERS:
        return ""
    homes = [it for it in facts.plan if it & bits.OF_RANK[rank] & ~play]
    return f"You keep another {rank} for your {named(homes[0])}." if homes else ""
