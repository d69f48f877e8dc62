"""Whatever the coach states is checked here against the real hands, by other means."""

import random
import re

import pytest

from haggis_core.haggis import Round, plan, readings
from haggis_core.haggis.bots.coach import reasons
from haggis_core.haggis.bots.coach.facts import Facts
from haggis_core.haggis.bots.coach.faults import HABITS, fault
from haggis_core.haggis.bots.master.beliefs import position_of
from haggis_core.haggis.words import NUMBER_WORDS
from tests.core.haggis.positions import after, random_round

NAMES = ("North", "West", "East")


def knowing(now):
    """Facts whose one likely deal is the real one, so that every "probably" must be true."""
    deal = position_of(now, [hand.mask for hand in now.hands], now.haggis.mask)
    return Facts(now.view(now.to_act), NAMES[: now.players], [deal])


def why(now, move):
    return reasons.why(Facts(now.view(now.to_act)), now.view(now.to_act).move(move))


def decisions(players):
    chance = random.Random(players)
    for now in (now for seed in range(25) for now in random_round(players, seed)[:-1]):
        if not now.must_give:
            moves = now.legal_moves()
            yield now, chance.choice(moves), chance.choice(moves[:8] + moves[-1:])


def rivals_replies(now, move):
    hands = [hand for seat, hand in enumerate(now.hands) if seat != now.to_act]
    return [reply for hand in hands for reply in hand.plays(move)] if move.combination else []


def pass_is_as_said(now, text):
    name, points = re.search(r"gives? (\w+) the lead(?: and (\d+) point)?", text).groups()
    then, seat = now.play("pass"), NAMES.index(name)
    gained = then.captured[seat] - now.captured[seat]
    return then.to_act == seat and (then.must_give or not then.table) and gained == int(points or 0)


def takes_as_many_plays_as_said(hand, text):
    return f"leaves {NUMBER_WORDS[len(plan(hand).plays)]} plays" in text


def has_cheaper_twin(hand, play):
    others = {it.cards for it in hand.plays() if len(it.cards) == len(play.cards)}
    cheaper = (cards for cards in others if len(cards.wilds) < len(play.cards.wilds))
    return any(it.key == play.key for cards in cheaper for it in readings(cards))


def plan_survives(hand, move):
    """Each planned set or run is shed whole by the move, or can be made from what is left."""
    left = {it.key for it in (hand - move.cards).plays()}
    planned = (it for it in plan(hand).plays if len(it.cards) > 1 and it.cards != it.cards.wilds)
    return all(it.key in left or not it.cards - move.cards for it in planned)


def true_of(now, move, text):
    """Each phrase that the coach may use, and whether it holds."""
    replies, hand, play = rivals_replies(now, move), now.hands[now.to_act], move.combination
    plain = [it for it in replies if not it.is_bomb and not it.cards.wilds]
    bomb_on_show = any(it.is_bomb and it.cards.wilds for it in replies)
    fewest = min(count for seat, count in enumerate(now.counts) if count and seat != now.to_act)
    return {
        "only a bomb can": lambda: all(it.is_bomb for it in replies),
        "nothing can beat it": lambda: not replies,
        "none is on show": lambda: not bomb_on_show,
        "has one on show": lambda: bomb_on_show,
        "higher bomb on show": lambda: bomb_on_show,
        "a wild or a bomb": lambda: not plain,
        "is less than 5%": lambda: not plain,
        "without a wild is more than 95%": lambda: bool(plain),
        "low cards": lambda: play.rank <= 5,
        "too few to make": lambda: len(move.cards) > fewest,
        "is down to": lambda: f"down to {fewest} card" in text,
        "you go out": lambda: move.cards == hand,
        "nothing in your hand": lambda: len(now.legal_moves()) == 1,
        "only a bomb of yours": lambda: all(it.is_bomb for it in hand.plays(now.table)),
        "passing gives": lambda: pass_is_as_said(now, text),
        "passing would give": lambda: pass_is_as_said(now, text),
        "leaves you no bomb": lambda: not any(it.is_bomb for it in (hand - move.cards).plays()),
        "can go out on this": lambda: any(it.cards in now.hands for it in replies),
        "go out at once": lambda: any(it.cards == hand for it in now.legal_moves()),
        "plays in your plan": lambda: takes_as_many_plays_as_said(hand - move.cards, text),
        "fewer wilds": lambda: "this spends" in text.lower() or has_cheaper_twin(hand, play),
        "can still be made": lambda: plan_survives(hand, move),
        "this spends your": lambda: bool(move.cards.wilds),
    }


def test_what_the_coach_says_is_true_of_the_real_hands():
    said, kinds = set(), set()
    for now, move, other in (*decisions(2), *decisions(3)):
        facts = knowing(now)
        wrong = fault(facts, move.raw, other.raw) if move != other else None
        for text in filter(None, [reasons.why(facts, move), wrong and wrong.text]):
            claims = true_of(now, move, text)
            made = {claim for claim in claims if claim in text.lower()}
            assert all(claims[claim]() for claim in made), (now, move, text)
            assert "fights for" not in text and text[0].isupper() and text.endswith(".")
            said |= made
        kinds |= {wrong.kind} if wrong else set()
    assert said == set(claims)
    assert kinds == set(HABITS) - {"bet", "no bet"}


@pytest.mark.parametrize(
    ("theirs", "move", "sentence"),
    [
        ("2b Q K", "K", "Only a bomb can beat it (your opponent has one on show, but it costs"),
        ("2b 3b 4b 6b K", "K", "Only a bomb can beat it, and none is on show, so you should lead"),
        ("2b 3b 4b K", "K", "Nothing can beat it, so you lead next."),
        ("2b Q K", "J Q", "but lead next. Your opponent has a higher bomb on show, but must"),
        ("2b K", "10r", "Your opponent must spend a wild or a bomb to beat it."),
    ],
)
def test_the_coach_looks_at_the_wilds_on_show(theirs, move, sentence):
    assert sentence in why(Round.from_hands(["4r 10r J Q K", theirs]), move)


def test_a_low_card_on_a_lower_one_is_shed_and_does_not_fight():
    now = Round.from_hands(["2b 8g 9o 6r 6g", "3r 7r 7g 10b"]).play("2b")
    assert why(now, "3r").startswith("It gets rid of a weak single that would otherwise use up a")


def test_a_pass_is_cited_only_where_the_likely_deals_bear_it_out():
    def hint(theirs):
        now = after(Round.from_hands(["6r 6g 7r 7g 2b", theirs]), "6r 6g", "pass")
        return reasons.case(knowing(now), now.view(0).move("7r 7g"))

    assert (
        hint("3b 4o 8b 9g") == "West passed on a pair of 6s, so probably has no pair above yours."
    )
    assert "passed" not in hint("3b 4o 9b 9g")


@pytest.mark.parametrize(
    ("hand", "made", "best", "text"),
    [
        (
            "2g 5r 6r 7r",
            "6r",
            "2g",
            "This breaks up your only run (5 to 7), and leaves three plays",
        ),
        ("2g 5r 6r 7r 8b 9b 10b", "6r", "2g", "This breaks up your run of three (5 to 7), and"),
        ("4r 8g J K", "K", "4r", "This spends your K, which leaves you no bomb."),
        ("4r 8g J Q", "J Q", "4r", "This uses up your J-Q bomb, and gives away 5 points if it"),
        ("3r 7r 7g Q", "Q", "7r 7g Q", "This spends your Q alone, when a wild can complete a set"),
        ("9r 9g 10r", "9r", "9g", "Other cards make the same single"),
        ("4r 9g 6b", "9g", "4r", "This gives up your single 9, where a lower single will do."),
    ],
)
def test_a_fault_is_named(hand, made, best, text):
    now = Round.from_hands([hand, "2o 3b 4o 8o 10o"])
    moves = (now.view(0).move(each).raw for each in (made, best))
    found = fault(knowing(now), *moves)
    assert found.text.startswith(text)
    names_the_move = text.startswith(("This spends", "This uses", "This gives"))
    assert (found.text == f"This {found.deed}.") == names_the_move


@pytest.mark.parametrize(
    ("hand", "move", "ending"),
    [
        ("8r", "8r", "This is your last card, so you go out."),
        ("8r 8g", "8r 8g", "These are your last cards, so you go out."),
        ("2r 9g", "2r", "Your plan then has one more play."),
        ("2r 5b 9g 9o", "2r", "Your plan then has two more plays."),
    ],
)
def test_a_reason_ends_with_what_is_left(hand, move, ending):
    assert why(Round.from_hands([hand, "3b 4g 6o 8o"]), move).endswith(ending)


def test_without_names_the_others_are_told_apart_by_their_seats():
    facts = Facts(Round.deal(3).view(1))
    assert [facts.name(2), facts.name(0)] == ["the player on your left", "the player on your right"]
    assert (
        Facts(Round.deal().view(0), ["You", "de Vries"]).sentence("de Vries leads")
        == "de Vries leads."
    )


def test_a_pass_names_the_reply_that_would_cost_least():
    now = Round.from_hands(["2r 2o 2g 9b", "2b 4r 4o 5r 5o 10g 10b J Q"]).play("2r 2o 2g")
    reply = "A set of three 10s would beat the set of three 2s"
    assert why(now, "pass") == f"{reply}, but that spends your J for a trick with no points."


@pytest.mark.parametrize(
    ("hand", "move", "sentence"),
    [
        ("3g 5g 7g 9g 3o 5r 9b 2b", "3o 5r 7g 9b", "It does break up your suited bomb."),
        ("2r 4o 4b 5r 5o 5b 6g 7g 10r J", "4o 4b 5r 5o 5b J", "and leaves your planned run of"),
        ("6b 7g 7b 8g 8b 9b 10r K", "7g 8g K=seq:1x3:9", "with fewer wilds, the rest would"),
        ("2r 7g 10b", "7g", "Your single 2 can go last, when it need not win."),
    ],
)
def test_a_reason_owns_up_to_what_the_move_costs(hand, move, sentence):
    assert sentence in why(Round.from_hands([hand, "2o 2g 4r 6o 8o 10o"]), move)


def test_a_reason_speaks_of_sets_and_runs_only_if_there_are_any():
    rival = "3b 4g 6o 8o 10r 10g"
    assert "sets and runs" not in why(Round.from_hands(["7r 9g", rival]), "9g")
    assert "sets and runs" in why(Round.from_hands(["7r 7b 9g", rival]), "9g")


def test_a_single_beside_its_twin_says_what_the_twin_is_for():
    now = Round.from_hands(["2r 9b 10b 10r 3r", "5g 5o 6o 7o"]).play("2r")
    assert "You keep another 5 for your run of three (5 to 7)." in why(now, "5g")


@pytest.mark.parametrize(
    ("move", "said"),
    [("10r J", "play the pair of 10s, including your J"), ("J", "play the single J")],
)
def test_advice_names_the_wild_that_it_needs(move, said):
    view = Round.from_hands(["2b 10r J", "3b"]).view(0)
    assert reasons.action(Facts(view), view.move(move)) == said


def test_what_a_pass_gives_away_is_left_out_once_it_has_been_told():
    now = after(Round.from_hands(["4b 2o 3o 8g 9o 10r", "5r 5g 6r 6g"]), "4b")
    facts, move = knowing(now), now.view(1).move("5r")
    assert "passing would give North the lead" in reasons.case(facts, move)
    assert "the lead" not in reasons.case(facts, move, pass_is_told=True)


def test_a_single_is_not_praised_for_shedding_one_card():
    now = Round.from_hands(["3r 3g 9b 9g", "4o 5b 8g 10r 10o"])
    assert "It breaks up your pair of 3s, but it gets rid of a weak card." in why(now, "3r")
