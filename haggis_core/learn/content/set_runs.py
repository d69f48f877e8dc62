"""Pairs and triples in a row."""

from haggis_core.learn import PickAll, Play, ask, goals

TITLE = "Runs of sets"
COVER = "7r 7b 8r 8b"
LEVELS = [
    Play(
        "Two pairs in a row also make a run, if both pairs have the same two suits. Find one.",
        id="pairs",
        title="Two pairs in a row",
        teaches="haggis.sequence.sets haggis.sequence.suits",
        hand="3r 3g 4o 4b 7r 7b 8r 8b",
        goal=goals.shape("run of two pairs"),
        nudge="Compare the colours of neighbouring pairs.",
        lesson="A run of singles needs three ranks, but a run of pairs needs only two.",
    ),
    PickAll(
        "Tap each group that is a proper run.",
        id="suits",
        title="Spot the fakes",
        teaches="haggis.sequence.suits haggis.sequence.consecutive",
        question=ask.playable(
            "2b 2g 3r 3b", "5o 5g 6o 6g", "4r 4b 6r 6b", "7r 7g 7b 8r 8g", "8o 8b 9o 9b 10o 10b"
        ),
        nudge="Each rank needs the same suits, so the same number of cards too.",
        lesson="Think of a rectangle: the same suits at every rank, with no holes.",
    ),
    Play(
        "Beat Fox's run of two pairs.",
        id="trim",
        title="Choose your suits",
        teaches="haggis.sequence.suits",
        hand="6r 6o 6g 7o 7g 7b 9r 9b",
        on="3r 3b 4r 4b",
        nudge="Which two suits do your 6s and 7s share?",
        lesson="Leave out the cards that spoil the pattern.",
    ),
    Play(
        "One play here uses six cards. Find it.",
        id="triples",
        title="Triples too",
        teaches="haggis.sequence.sets",
        hand="2g 4r 4o 4b 5r 5o 5g 5b 6g 10r",
        goal=goals.largest,
        nudge="Sets of three can sit side by side, just as pairs do.",
        lesson="Sets of any size make runs.",
    ),
    PickAll(
        "Fox played three pairs in a row. Tap everything that beats them.",
        id="width",
        title="Six cards, two shapes",
        teaches="haggis.trick.type",
        question=ask.playable(
            "9r 9g 9b 10r 10g 10b",
            "5o 5g 6o 6g 7o 7g",
            "5b 6b 7b 8b 9b 10b",
            "3o 3g 4o 4g 5o 5g",
            on="2r 2b 3r 3b 4r 4b",
        ),
        nudge="The number of cards is not enough; look at the shape.",
        lesson="A play must match in shape: three pairs, not two triples or six singles.",
    ),
]
