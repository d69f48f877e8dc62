"""Questions about Haggis cards and combinations. No card can be changed, so none suggests it."""

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis import words
from haggis_core.haggis.combinations import unadvised
from haggis_core.learn.question import Choice, Number, Option, Ranking, question, worded
from haggis_core.learn.scene import Feedback, Line, Scene, Shown, capital, cards, named, to_beat
from haggis_core.text import counted, listing

NOTHING = "nothing"
POINTS = "Each 3, 5, 7 and 9 is worth 1, a J 2, a Q 3 and a K 5; even numbers are worth nothing."


@question
def points(group: str) -> Number:
    """How many points these cards are worth."""
    hand, clause = haggis.Hand(group), "haggis.cards.points"
    lines = tuple(Line(capital(card.name), card.points) for card in hand if card.points)
    slips = {
        sum(card.rank for card in hand): "That adds up the ranks; count the dots instead.",
        len(hand): "That is the number of cards; count the dots instead.",
        (hand - hand.wilds).points: "That leaves out the wilds, which score too.",
    }
    traps = {value: Feedback(False, reason, clause) for value, reason in slips.items()}
    reason = f"They are worth {counted(hand.points, 'point')}."
    return Number(Scene((cards(hand),)), hand.points, reason, POINTS, clause, lines, traps)


def _group(text: str, verdict: haggis.Verdict) -> Option:
    hand, reason = haggis.Hand(text), unadvised(verdict)
    return Option(str(hand), named(hand), cards(hand), Feedback(verdict.ok, reason, verdict.clause))


@question
def playable(*groups: str, on: str = "") -> Choice:
    """Which of these groups of cards may be led, or played ``on`` another."""
    table = haggis.combination(on) if on else None
    return Choice(Scene(to_beat(table)), tuple(_group(g, haggis.explain(g, table)) for g in groups))


@question
def name(group: str, *shapes: str) -> Choice:
    """Which of these ``shapes`` the cards make. The last option is that they make nothing."""
    verdict = haggis.explain(group)
    made = {play.shape for play in verdict.readings} or {NOTHING}
    if not made & {*shapes, NOTHING}:
        raise Refusal(f"{group} is a {listing(made, 'or')}, which is not among the shapes.")
    reason, clause = unadvised(verdict), verdict.clause
    if len(hand := haggis.Hand(group)) > 1 and hand == hand.wilds:
        reason, clause = f"{reason} A set or a run needs a number card.", "haggis.wild.alone"
    options = (worded(capital(it), it in made, reason, clause) for it in (*shapes, NOTHING))
    return Choice(Scene((cards(group),)), tuple(options))


@question
def reading(group: str, *codes: str) -> Choice:
    """Which of these readings, such as ``seq:1x3:9``, the cards can be played as."""
    options = []
    for code in codes:
        verdict = haggis.explain(f"{group} = {code}")
        label = capital(words.aside(words.parse_code(code)))
        reason = unadvised(verdict)
        if verdict.clause == "haggis.wild.readings" and not verdict.ok:
            reason += " A wild can fill a gap, but a number card is always itself."
        options.append(worded(label, verdict.ok, reason, verdict.clause))
    return Choice(Scene((cards(group),)), tuple(options))


@question
def strength(*groups: str) -> Ranking:
    """Combinations of one type, and bombs, from the weakest to the strongest."""
    plays = {str(play.cards): play for play in map(haggis.combination, groups)}
    if len({play.shape for play in plays.values() if not play.is_bomb}) > 1:
        raise Refusal("Only plays of one type, and bombs, can be put in order.")
    singles = all(len(play.cards) == 1 for play in plays.values())
    bombs = any(play.is_bomb for play in plays.values())
    clause = (
        "haggis.cards.ranks" if singles else "haggis.bomb.order" if bombs else "haggis.trick.higher"
    )

    def option(key: str, play: haggis.Combination) -> Option:
        called = named(play.cards) if singles else f"the {words.aside(play.key)}"
        return Option(key, called, Shown(faces=play.layout), Feedback(True, "", clause), play.key)

    def wrong(first: Option, second: Option) -> Feedback:
        reason = f"{capital(first.name)} beats {second.name}, so it comes later."
        return Feedback(False, reason, clause)

    options = tuple(option(key, play) for key, play in plays.items())
    return Ranking(
        Scene(), options, ("lowest", "highest"), wrong, "Each one beats those before it."
    )
