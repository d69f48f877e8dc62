"""Our exercises: each right answer by a second method, and what wrong ones are told."""

import random
import re
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, permutations, product
from math import factorial, prod

import pytest

from haggis_core import Refusal, haggis, haggle, learn
from haggis_core.learn.course import ORDER
from haggis_core.learn.drills import DRILLS
from haggis_core.learn.topics import IDS
from tests.core.haggis import reference
from tests.core.haggle.scoring.reference import reference_totals

every = pytest.mark.parametrize("id", IDS)
DECK = [f"{rank}{suit}" for rank in range(2, 11) for suit in "rogb"]


def check(id, answer):
    return learn.exercise(id).check(answer)


def points(hand, cards, *rivals):
    table = {seat: dict(haggle.Hand(held)) for seat, held in enumerate((hand, *rivals))}
    return reference_totals(table, table, off=set(range(4, 16)) - set(cards))[0]


def test_there_are_plenty_and_their_ids_are_not_the_courses():
    assert [it.id for it in learn.exercises()] == list(IDS)
    assert len(set(IDS)) == len(IDS) >= 30
    assert not {id.partition(".")[0] for id in IDS} & {*ORDER, *DRILLS, "endings"}


def test_an_unknown_id_is_told_its_neighbours():
    with pytest.raises(Refusal, match=r"odds\.suited"):
        learn.exercise("odds.suit")
    with pytest.raises(Refusal, match="topics are shapes"):
        learn.exercise(["nothing"])


def test_nothing_is_built_or_imported_until_it_is_needed():
    script = """
import sys
from haggis_core import learn
built = lambda: sorted(name.split(".")[-1] for name in sys.modules if ".topics." in name)
assert built() == []
learn.exercise("betting.margin")
assert built() == ["betting", "common"]
assert all(it.check(it.answer) for it in learn.exercises())
assert not {"numpy", "pandas"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=300).returncode == 0


@every
def test_the_answer_passes_and_so_does_the_written_solution(id):
    exercise = learn.exercise(id)
    assert exercise.check(exercise.answer).ok
    if callable(exercise.answer):  # written without the engine, so it is the second method
        names = {}
        exec(re.search(r"(?s)```python\n(.*)```", exercise.solution())[1], names)
        given = names[exercise.answer.__name__]
    else:
        given = re.match(r"\w+ answer is (?:about )?(`.*?`|\S+?)\.?\s", exercise.solution())[1]
        given = given.strip("`")
    assert exercise.check(given).ok


@every
def test_the_untouched_cell_is_not_attempted(id):
    exercise, verdicts = learn.exercise(id), []
    exec(exercise.starter, {"Check": lambda id, answer: verdicts.append(check(id, answer))})
    for feedback in (*verdicts, *map(exercise.check, (None, ..., "", "..."))):
        assert not feedback.ok and "not attempted" in feedback.reason
    assert len(verdicts) == 1


@every
def test_any_nonsense_gets_a_reason(id):
    nonsense = (-987, float("nan"), 10**5000, "<b>", b"7r", [[]], {1: 2}, object(), len, 1j, [None])
    for answer in (*nonsense, lambda *_: "?", lambda *_: 1 / 0, "9" * 10**5, iter(int, 1)):
        feedback = check(id, answer)
        assert not feedback.ok and 10 < len(feedback.reason) < 700, answer
        assert "<b>" not in feedback._repr_html_()


@every
def test_each_slip_is_recognised_and_nothing_gives_the_answer_away(id):
    exercise = learn.exercise(id)
    said = [repr(exercise), exercise.hint()]
    for slip, reason in exercise._slips.items():
        feedback = exercise.check(slip)
        assert feedback.mistake and feedback.reason.endswith(reason)
        said.append(feedback.reason)
    assert not re.search(rf"\b{re.escape(str(exercise.answer))}\b", " ".join(said))
    assert exercise.solution().splitlines()[0] not in exercise._repr_html_()


def fewest(hand):
    firsts = [cards for cards, _ in reference.plays(hand) if hand[0] in cards] if hand else []
    return min((1 + fewest([it for it in hand if it not in cards]) for cards in firsts), default=0)


def with_code(cards, size, start):
    return sum(
        any(code.startswith(start) for code in reference.codes(group))
        for group in combinations(cards, size)
    )


def chance_of(cards):
    return prod(Fraction(14 - n, 36 - n) for n in range(cards))


def margin(chance, *bets):
    """By playing the round out both ways."""
    margins = []
    for leader in (0, 1):
        position = haggis.Round.from_hands(["2r", "2g"], leader=leader)
        for seat, bet in enumerate(bets):
            position = position.bet(seat, bet)
        ours, theirs = position.play(["2r", "2g"][leader]).scores()
        margins.append(ours.points("bet") - theirs.points("bet"))
    return chance * margins[0] + (1 - chance) * margins[1]


def winning(position):
    return [it for it in position.legal_moves() if reference.first_out(position.play(it)) == 0]


BOOSTS, MINE, FOX = (5, 13, 14), haggle.Hand("1r 2b 2o 1w"), haggle.Hand("1r 4y 1b")


def gain(hand, give, get):
    return points(hand.add(give, -1).add(get), BOOSTS) - points(hand, BOOSTS)


SECOND_METHOD = {
    "shapes.fewest": lambda: fewest(["2g", "3g", "4g", "4r", "4b", "7r", "7o", "8r", "8o", "10b"]),
    "ladder.gift": lambda: 6 * 1 + 2 + 5,
    "counting.pairs": lambda: with_code(["4r", "4o", "4g", "4b", "6r", "9o", "9g", "9b"], 2, "set"),
    "counting.runs": lambda: with_code(DECK, 3, "seq"),
    "counting.rainbows": lambda: len(list(permutations("roygb", 4))),
    "counting.hands": lambda: factorial(36) // factorial(14) // factorial(22),
    "odds.card": lambda: 1 - prod(Fraction(35 - n, 36 - n) for n in range(14)),
    "odds.hidden": lambda: chance_of(1) / (1 - chance_of(1)),
    "odds.red-bomb": lambda: chance_of(4),
    "odds.suited": lambda: 4 * chance_of(4) - 6 * chance_of(8) + 4 * chance_of(12),
    "betting.margin": lambda: margin(Fraction(7, 10), 30),
    "betting.even": lambda: next(
        Fraction(n, 100) for n in range(100) if margin(Fraction(n, 100), 15) == 6
    ),
    "betting.both": lambda: margin(Fraction(3, 5), 30, 15),
    "ledger.basic": lambda: points("2r 3y 1b 1o 2w", ()),
    "ledger.catches": lambda: points("1y 3b 4o 4w", (4, 5, 14)),
    "ledger.attack": lambda: points("4r 2y 1w", (6, 7, 12), "1r 5b", "3r 6b"),
    "clues.blue": lambda: 4 // 2,
    "clues.values": lambda: next(
        {"red": r, "yellow": y, "blue": b, "orange": b + y, "white": 2 * r}
        for r, y, b in product(range(20), repeat=3)
        if r + y == 10 and r == y + 4 and 2 * b == 2 * r + 2
    ),
    "clues.possible": lambda: {r for r, y in product(range(1, 9), repeat=2) if r + y == 4},
    "clues.enough": lambda: {1, 3},
    "information.gamble": lambda: Fraction(points("6w", (4,)) + 3 * points("6w", ()), 4),
    "information.threshold": lambda: 1 - Fraction(points("3w", (4,)), points("5w", ())),
    "information.peek": lambda: Fraction(points("3w", (4,)) - points("6w", (4,)), 4),
    "information.useless": lambda: points("3w", ()) - points("3w", (4,)),
    "gains.mine": lambda: gain(MINE, "red", "blue"),
    "gains.together": lambda: gain(MINE, "white", "blue") + gain(FOX, "blue", "white"),
    "gains.price": lambda: (points("3b 1o", (14,)) - points("2b 1o", (14,)) - 1) // 3,
    "minimax.count": lambda: len(winning(haggis.Round.from_hands(["3r 3g 8b 10o", "5b 5o 9g"]))),
    "minimax.tree": lambda: max(min(3, 12, 8), min(max(1, 7), 9, max(6, 4)), min(14, 5, 2)),
}


@pytest.mark.parametrize("id", SECOND_METHOD)
def test_a_second_method_gives_the_same_value(id):
    assert learn.exercise(id).answer == SECOND_METHOD[id]()


def test_a_simulation_finds_the_rainbow():
    dealer, bombs = random.Random(1), list(permutations("rogb"))
    bombs = [{f"3{a}", f"5{b}", f"7{c}", f"9{d}"} for a, b, c, d in bombs]
    hands = [set(dealer.sample(DECK, 14)) for _ in range(10_000)]
    share = sum(any(bomb <= hand for bomb in bombs) for hand in hands) / len(hands)
    assert check("odds.rainbow", share).ok
    assert not check("odds.rainbow", share + 0.04).ok


@pytest.mark.parametrize(
    ("id", "wanted"),
    [
        ("shapes.run", lambda cards, code: code.startswith("seq:1x4")),
        ("shapes.stair", lambda cards, code: code.startswith("seq:2x3")),
        (
            "shapes.wild",
            lambda cards, code: reference.beats(code, "seq:1x3:6") and "K" not in cards,
        ),
        ("ladder.rainbow", lambda cards, code: code.startswith("bomb")),
        ("ladder.cheapest", lambda cards, code: code == "bomb:4"),
    ],
)
def test_exactly_the_plays_that_meet_the_goal_pass(id, wanted):
    hand = list(learn.exercise(id).show["Your hand"])
    plays = reference.plays(hand)
    right = {cards for cards, code in plays if wanted(cards, code)}
    tried = {cards for cards, _ in plays} | set(map(frozenset, combinations(hand, 3)))
    assert {cards for cards in tried if check(id, cards).ok} == right != set()


def test_every_pair_and_every_dud_passes():
    for cards in combinations(["7r", "8g", "8o", "9r", "9y", "10b", "10g", "J", "K"], 2):
        wins = bool(reference.codes(cards) & {"set:2:9", "set:2:10"})
        assert check("shapes.pair", list(cards)).ok == wins
    for suits in product("royg", repeat=4):
        cards = haggis.Hand(list(map("".join, zip("3579", suits, strict=True))))
        assert check("ladder.dud", cards).ok == (len(set(suits)) in (2, 3))


def test_a_wrong_play_is_told_its_fault_but_not_the_cure():
    feedback = check("shapes.run", "4g 5g 6b 7g")
    assert feedback.reason == "A run of singles is all one suit, and this has green and blue."
    assert feedback.clause == "haggis.sequence.suits"
    assert check("shapes.run", "2r 3r 4r 5r").reason == "You do not hold the red 2."


def test_exactly_the_haggle_hands_that_meet_the_goal_pass():
    for counts in permutations(range(5)):
        hand = dict(zip(haggle.Hand(), counts, strict=True))
        assert check("ledger.pyramid", hand).ok == (points(hand, (4, 5, 11, 13, 14)) >= 80)
    kept = [f"{y}y {b}b {o}o {w}w" for y, b, o, w in product(range(8), (0, 1), (0, 1), range(5))]
    best = max(kept, key=lambda hand: points(hand, (4, 9, 13)) or 0)
    assert [hand for hand in kept if check("ledger.hand-in", hand).ok] == [best]
    assert "hold only" in check("ledger.hand-in", "6y 3b 1o 3w").reason


def test_exactly_the_swaps_and_values_that_fit_pass():
    for give, get in permutations(MINE, 2):
        good = MINE[give] and FOX[get] and min(gain(MINE, give, get), gain(FOX, get, give)) > 0
        assert check("gains.both", f"{give}, {get}").ok == bool(good)
    for y, r, extra in product((1, 2), range(1, 7), (0, 1)):
        given = {"red": r, "yellow": y, "blue": 2 * y, "orange": 4 * y, "white": r + 2 * y + extra}
        fits = not extra and r + 2 * y > 4 * y and (r, y) != (3, 1)
        assert check("clues.impostor", given).ok == fits


@pytest.mark.parametrize(
    ("id", "position"),
    [
        ("minimax.lead", haggis.Round.from_hands(["2r 5g 9b 9o", "4b 6r 6g 10g"])),
        (
            "minimax.reply",
            haggis.Round.from_hands(["2r 6r 6g 6b 10o", "4g 5b 7g 7o 9b"], leader=1).play("5b"),
        ),
    ],
)
def test_exactly_the_winning_moves_pass(id, position):
    assert [move for move in position.legal_moves() if check(id, move).ok] == winning(position)


@pytest.mark.parametrize(
    ("share", "told"),
    [
        (lambda test, deck, n: 0.39, "on 0 hands"),
        (lambda test, deck, n: sum(test(deck[:14]) for _ in range(n)) / n, "same hand"),
        (
            lambda test, deck, n: sum(test(random.choices(deck, k=14)) for _ in range(n)) / n,
            "twice",
        ),
        (lambda test, deck, n: sum(test(random.sample(deck, 17)) for _ in range(n)) / n, "not 14"),
        (lambda test, deck, n: sum(test(random.sample(deck, 14)) for _ in range(n)), "their share"),
        (
            lambda test, deck, n: sum(test(random.sample(deck[1:], 14)) for _ in range(n)) / n,
            "never deals",
        ),
    ],
)
def test_a_faulty_simulation_is_told_why(share, told):
    assert told in check("odds.simulate", share).reason


def test_a_simulation_may_shuffle_the_deck():
    def share(test, deck, deals):
        return sum(random.shuffle(deck) or test(deck[:14]) for _ in range(deals)) / deals

    assert check("odds.simulate", share).ok
