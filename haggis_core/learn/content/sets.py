"""Pairs, triples and more of one rank."""

from haggis_core.learn import PickAll, Play, PlayOut, ask, goals

TITLE = "Sets"
COVER = "8r 8g 8b"
LEVELS = [
    Play(
        "Cards with the same number can be played together, as a set. "
        "Beat Fox's pair with a higher pair.",
        id="pair",
        title="A pair",
        teaches="haggis.set haggis.trick.type",
        hand="3r 3b 8g 8o 10r",
        on="5r 5g",
        nudge="You need two cards with the same number, above 5.",
        lesson="A pair can only be answered by a pair. Even a 10 is no use alone.",
    ),
    Play(
        "You lead, so there is nothing to beat. Get rid of as many cards as you can in one play.",
        id="largest",
        title="The more the better",
        teaches="haggis.set haggis.trick.lead",
        hand="2r 2b 4r 4o 4g 4b 9o 9g 9b",
        goal=goals.largest,
        nudge="Count how many you have of each number.",
        lesson="A set may hold every card of a rank.",
    ),
    PickAll(
        "Which of these beat Fox's three 6s? Tap each one that does.",
        id="size",
        title="Size for size",
        teaches="haggis.trick.type",
        question=ask.playable(
            "10r 10b", "7r 7o 7b", "8r 8o 8g 8b", "4r 4g 4b", "9o 9g 9b", on="6r 6o 6g"
        ),
        nudge="Check the number of cards first, and the rank second.",
        lesson="A bigger set does not beat a smaller one. The size must match.",
    ),
    Play(
        "Fox played a pair of 7s. Beat it.",
        id="part",
        title="Part of a set",
        teaches="haggis.set",
        hand="5r 5g 7o 7b 9r 9g 9b",
        on="7r 7g",
        nudge="You do not have to play all your cards of a rank.",
        lesson="You can break up a set whenever it suits you.",
    ),
    PlayOut(
        "Fox has two high cards, but they do not match. Go out first.",
        id="safe",
        title="Safety in numbers",
        teaches="haggis.set haggis.trick.type",
        hands=["2r 2g 6b", "9o 10g"],
        nudge="What can Fox not answer at all?",
        lesson="The lowest pair is unbeatable if your opponent has no pair.",
    ),
]
