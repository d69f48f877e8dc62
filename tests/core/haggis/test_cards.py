import copy
import itertools
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haggis_core import NotationError
from haggis_core.haggis import Card, Game, Hand, Round, combination, explain


@pytest.mark.parametrize(
    "text",
    [
        "7r 10b J",
        "7R,10B,j",
        " J , Tb;7r\n",
        "r7 b10 J",
        "J r7 bT",
        "red 7 blue 10 J",
        "J red 7 blue 10",
        "Red 7, 10 blue, jack",
        "７ｒ　１０ｂ　Ｊ",
        "7h 10s Jd",
        "7♥ 10♠ J♣",
        "♥\ufe0f7 ♠\ufe0f10 ♦J",
        "seven of hearts, ten of spades and jack of clubs",
        "7r10bJ",
        "r7-b10-J",
        "\u200e7r 10b J\u202c",
        "7r – 10b – J",
        "red-7 blue-10 J",
        "7 h 10 s J d",
        "7r 10b J(6r)",
        ["7r", "10b", "J (red 6)"],
        "['7r', '10b', 'J']",
        ["7r", "blue 10", "j"],
        {"7r", "10b", "J"},
    ],
)
def test_every_way_of_writing_a_hand(text):
    assert str(Hand(text)) == "7r 10b J"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("4r 5r J(6r)", "seq:1x3:6"),
        ("4r 5r J(3r)", "seq:1x3:5"),
        ("j[r3] 4r 5r", "seq:1x3:5"),
        ("4r 5r J=3r", "seq:1x3:5"),
        ("4r 5r J as red 3", "seq:1x3:5"),
        ("４ｒ ５ｒ Ｊ（３ｒ）", "seq:1x3:5"),
        ("4h 5h J(3♥)", "seq:1x3:5"),
        (["4r", "5r", "J(3)"], "seq:1x3:5"),
        ("4r 5r J(3r) = seq:1x3:5", "seq:1x3:5"),
        ("7r J(7g) Q", "set:3:7"),
        ("7r J(8r) Q(6r)", "seq:1x3:8"),
        ("7r 8r J(8g) Q(7g)", "seq:2x2:8"),
        ("9r 10r K(Jr)", "seq:1x3:11"),
        ("J = set:1:11", "set:1:11"),
        ("J-Q", "bomb:2"),
        ("J-K", "bomb:3"),
        ("J-Q-K", "bomb:5"),
        ("r3-r5-r7-r9", "bomb:6"),
        ("7r-7g", "set:2:7"),
    ],
)
def test_plays_as_players_write_them(text, code):
    assert combination(text).code == code
    assert Round.from_hands([Hand(combination(text).cards), "2b"]).play(text).log[0].move.raw == (
        combination(text).raw
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4r 5r J(9r)", "With J as the red 9, these cards make no combination"),
        ("4r 5r J(6g)", "With J as the green 6"),
        ("4r 5r J(3r) = seq:1x3:6", "With J as the red 3"),
        ("10r J(Qr) Q(Jr)", "no combination"),
        ("K(5r)", "no combination. They can be a single K."),
        ("4r-7r", "may be two cards or a whole run"),
        ("7p", "no purple suit.* r, o, y, g or b"),
        ("7 purple", "no purple suit"),
        ("7r b J", "“b J” is not a card"),
        ("7r J b", "“J b” is not a card"),
        ("7h s J", "“s J” is not a card"),
    ],
)
def test_what_could_be_misread_is_refused_with_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        explain(text)


def test_an_ordinary_deck_maps_to_the_four_two_player_suits():
    assert Hand("2h 2d 2c 2s") == Hand("2♥ 2♦ 2♣ 2♠") == Hand("2r 2o 2g 2b")


@pytest.mark.parametrize("card", ["1r", "11r", "7x", "7", "red", "A", "7rr", "Ah", "0b", "🂡"])
def test_an_unknown_card_is_named(card):
    with pytest.raises(NotationError, match=f"“{card}” is not a card"):
        Hand(f"2b {card} 3b")


@pytest.mark.parametrize(
    ("text", "card"), [("7r 8r 7h", "7r"), ("Jh Js", "J"), (["9b", "9b"], "9b")]
)
def test_a_repeated_card_is_named(text, card):
    with pytest.raises(NotationError, match=f"{card}.* twice"):
        Hand(text)


@pytest.mark.parametrize(
    ("cards", "limit"),
    [("7r " * 400_000, "1,000"), (itertools.repeat("7r"), "100"), (7, "text"), ([7], "not a card")],
    ids=["megabyte", "endless", "number", "list of numbers"],
)
def test_absurd_input_is_refused_with_the_limit(cards, limit):
    with pytest.raises(NotationError, match=limit):
        explain(cards)


def test_the_plays_of_a_whole_deck_are_refused():
    with pytest.raises(NotationError, match="at most 17"):
        Hand.deck().plays()


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text("0123456789TJQKroygbhs♥ ,=:xeqtİß()-", max_size=14))
def test_any_text_is_read_or_refused_as_notation(text):
    try:
        hand = Hand(text)
    except NotationError as error:
        assert str(error).endswith(".")
    else:
        assert Hand(str(hand)) == hand


def test_cards_know_their_points():
    assert [card.points for card in Hand("2r 3r 5g 7b 9y 10r J Q K")] == [0, 1, 1, 1, 1, 0, 2, 3, 5]
    assert (Card("q").rank, Card("q").suit, Card("10y").name) == (12, "", "yellow 10")
    with pytest.raises(NotationError, match="not one card"):
        Card("7r 8r")


def test_hands_add_subtract_and_sort():
    hand = Hand("9r 2b J") + "3r"
    assert hand.by_suit() == ("3r", "9r", "2b", "J")
    assert "J 9r" in hand and "Q" not in hand
    assert hand - "J 2b" == Hand("3r 9r")
    assert not any(card.suit == "yellow" for card in Hand.deck(2))


@pytest.mark.parametrize("thing", [Card("7r"), Hand("7r J"), Round.deal().play("K"), Game(3)])
def test_objects_survive_copying_and_pickling(thing):
    assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing


def test_a_hand_is_indexed_and_sliced_as_the_list_of_its_cards():
    hand = Hand("K 7r 2b 10g 7o J")
    cards = list(hand)
    assert [hand[place] for place in range(-6, 6)] == cards + cards
    assert [hand.index(card) for card in hand] == list(range(6))
    assert (hand.count("red 7"), hand.count("7g"), list(reversed(hand))) == (1, 0, cards[::-1])
    assert (hand[1:3], hand[9:]) == (Hand("7r 7o"), Hand())
    for part in (slice(None, None, 2), slice(-2, None), slice(None, None, -1), slice(4, 0, -2)):
        assert list(hand[part]) == cards[part]


def test_a_bad_place_in_a_hand_is_named():
    hand = Hand("7r J")
    with pytest.raises(IndexError, match="A hand of 2 has no card at index 2"):
        hand[2]
    with pytest.raises(TypeError, match="not '7r'"):
        hand["7r"]
    with pytest.raises(ValueError, match="The green 7 is not in this hand"):
        hand.index("7g")


@pytest.mark.parametrize("count", [1, 3, 14, 36])
def test_random_draws_from_a_hand_as_from_a_list(count):
    deck = Hand.deck(2)
    drawn = random.Random(1).sample(deck, count)
    assert (drawn, len(Hand(drawn))) == (random.Random(1).sample(list(deck), count), count)
    assert random.Random(count).choice(deck) == random.Random(count).choice(list(deck))
