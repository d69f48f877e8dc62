"""Fill a gap, win a trick, or keep the bomb."""

from haggis_core.learn import Play, PlayOut, goals

TITLE = "When to spend a wild"
COVER = "9r J"
LEVELS = [
    Play(
        "Beat the pair, but keep the strongest bomb that you can.",
        id="lowest",
        title="The cheapest wild",
        teaches="haggis.wild.stand haggis.bomb.order",
        hand="4o 9r J Q K",
        on="8g 8b",
        goal=goals.legal
        & goals.where(
            "keep your two best wilds, for a bomb",
            lambda play: "Q" in play.left and "K" in play.left,
        ),
        nudge="Any wild can be a 9.",
        lesson="Spend the J first. It risks the fewest points, and Q and K are still a good bomb.",
    ),
    PlayOut(
        "Your J could win a trick alone, or tidy up your hand. Go out first.",
        id="now",
        title="Spend it now",
        teaches="haggis.wild.stand",
        hands=["4b 5g 6b 8g J", "4r 6g 7b 9o"],
        nudge="Four lone cards are too many. Can the J take two with it?",
        lesson="A wild is well spent when it clears cards that could never win a trick.",
    ),
    PlayOut(
        "Your K could make a run or a triple, or it could wait. Go out first.",
        id="later",
        title="Save it",
        teaches="haggis.wild.alone",
        hands=["2b 5r 5o 7r K", "3b 7g 7b 9r"],
        nudge="The K is your only sure way to win back the lead.",
        lesson="A wild kept back is a ticket to the lead.",
    ),
    PlayOut(
        "Fox still has a K. Go out first.",
        id="bomb",
        title="Keep the bomb",
        teaches="haggis.bomb.beats",
        hands=["2o 5o 10r J Q", "3g 5r 5g 9b K"],
        leader=1,
        opening="3g",
        nudge="Neither wild beats the K alone. Follow with your lowest number card that will do.",
        lesson="Keep your wilds together while your opponent has something that only a bomb "
        "can stop.",
    ),
    PlayOut(
        "Fox has no wilds left. Go out first.",
        id="split",
        title="Split the bomb",
        teaches="haggis.wild.alone",
        hands=["3g 5b 7r Q K", "2r 2b 8r 10o"],
        leader=1,
        opening="2r 2b",
        nudge="A bomb wins one lead. How many could two separate wilds win?",
        lesson="Two wilds can win two tricks, and keep their points as well.",
    ),
]
