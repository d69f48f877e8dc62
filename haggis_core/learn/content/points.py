"""Which cards are worth catching."""

from haggis_core.learn import Play, PlayOut, Predict, ask, goals

TITLE = "Point cards"
COVER = "7b 9g K"
LEVELS = [
    Predict(
        "Each card that you capture scores the dots in its bottom corner. "
        "How many points is this trick worth?",
        id="count",
        title="Count the dots",
        teaches="haggis.cards.points",
        question=ask.points("3r 4g 7b 8o 9g 10r"),
        nudge="Only the odd numbers have a dot.",
        lesson="Each 3, 5, 7 and 9 is worth 1 point. Even numbers are worth nothing.",
    ),
    Predict(
        "Wilds are worth more, whatever they stood for. What is this trick worth?",
        id="wilds",
        title="The big prizes",
        teaches="haggis.cards.points",
        question=ask.points("5g 6g 8r J Q K"),
        nudge="Count the dots on each wild.",
        lesson="A J is worth 2, a Q 3 and a K 5.",
    ),
    Play(
        "Fox may well win this trick in the end. Beat the pair without putting any points at risk.",
        id="cheap",
        title="Risk nothing",
        teaches="haggis.cards.points",
        hand="4r 4o 7r 7g 8b 10o 10g K",
        on="6r 6g",
        goal=goals.legal & goals.worth(0),
        nudge="Look for cards without dots.",
        lesson="The points that you play go to whoever takes the trick.",
    ),
    PlayOut(
        "You will go out first whatever you do. Do it without giving Fox a single point.",
        id="keep",
        title="Keep your wilds' points",
        teaches="haggis.bomb.capture haggis.cards.points",
        hands=["Q K", "9g 2b 4o"],
        leader=1,
        opening="9g",
        goal=goals.concedes(0),
        nudge="Who takes a trick that is won by a bomb?",
        lesson="Played one at a time, your wilds come back to you as points.",
    ),
]
