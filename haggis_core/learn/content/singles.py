"""Beat one card with another."""

from haggis_core.learn import FindAll, Order, Play, PlayOut, ask, goals

TITLE = "Ranks and singles"
COVER = "6o 9b"
LEVELS = [
    Play(
        "Fox played a 6. Pick a higher card, then press Play.",
        id="beat",
        title="Your first card",
        teaches="haggis.trick.higher",
        hand="3r 6g 9b",
        on="6o",
        nudge="Only the number matters, not the colour.",
        lesson="The higher number, or rank, wins. The colour, or suit, makes no difference.",
    ),
    Order(
        "The number cards run from 2 to 10, and J, Q and K come above them. "
        "Tap these from lowest to highest.",
        id="ranks",
        title="Low to high",
        teaches="haggis.cards.ranks",
        question=ask.strength("Q", "10g", "2b", "K", "J"),
        nudge="There is no ace, and the 2 is not special.",
        lesson="The 2 is the weakest card, and the K is the strongest.",
    ),
    FindAll(
        "Fox played an 8. Play, one at a time, every card that beats it.",
        id="all",
        title="Everything higher",
        teaches="haggis.cards.ranks haggis.trick.higher",
        hand="5o 8r 10g J",
        on="8b",
        nudge="Remember the cards with letters.",
        lesson="You may jump as high as you like.",
    ),
    Play(
        "High cards are precious. Beat the 5 with the lowest card that you can.",
        id="thrift",
        title="Just enough",
        teaches="haggis.trick.higher",
        hand="4b 5g 7r 10o K",
        on="5r",
        goal=goals.shape("single") & goals.lowest,
        nudge="Find the smallest card that is still higher.",
        lesson="The high cards that you keep can win for you later.",
    ),
    PlayOut(
        "Empty your hand before Fox does: that is called going out. "
        "You lead (play first), and you lead again if Fox cannot beat your card.",
        id="race",
        title="The race",
        teaches="haggis.goal",
        hands=["4r 10g", "7b"],
        nudge="Which card would let Fox play its 7?",
        lesson="Once you are down to your last card, it does not matter how low it is.",
    ),
]
