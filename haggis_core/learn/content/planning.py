"""See seventeen cards as a few plays."""

from haggis_core.learn import PlayOut, Split

TITLE = "Planning a hand"
COVER = "3g 4g 5g 5r"
LEVELS = [
    Split(
        "Good players count plays, not cards. "
        "Lay out this whole hand in two plays, one after the other.",
        id="two",
        title="Count plays",
        teaches="haggis.goal",
        hand="3g 4g 5g 5r 5b",
        plays=2,
        nudge="Both plays want the green 5. Which one can do without it?",
        lesson="A run that takes one card from a triple still leaves a pair.",
    ),
    Split(
        "The longest run is not always the best one. Lay these out in two plays.",
        id="short",
        title="Stop the run early",
        teaches="haggis.sequence.length",
        hand="4b 5b 6b 7b 7r 8b 8r",
        plays=2,
        nudge="What would the red cards like to be part of?",
        lesson="Look at what a play leaves behind.",
    ),
    Split(
        "These look like a lot of pairs. Lay them out in three plays.",
        id="pairs",
        title="Across or along?",
        teaches="haggis.sequence.suits",
        hand="2r 3r 3o 4r 4o 5o 9g 9b",
        plays=3,
        nudge="The 3s and 4s could be two pairs in a row, but then the 2 and the 5 are alone.",
        lesson="Cards group by rank or by suit, and the best plan often mixes both.",
    ),
    Split(
        "A wild can join two pieces into one. Lay these out in two plays.",
        id="bridge",
        title="Build a bridge",
        teaches="haggis.wild.stand",
        hand="3o 4o 6o 7o 10r 10g J",
        plays=2,
        nudge="Where does the J save most plays?",
        lesson="As a third 10 the J would save nothing. As the 5 it saves three plays.",
    ),
    PlayOut(
        "This hand makes three plays. Choose which to lead, and go out first.",
        id="order",
        title="Which play first?",
        teaches="haggis.trick.lead",
        hands=["4o 4g 4b 8g 9r 9o 9g", "5r 5g 5b 6b 10r 10o"],
        nudge="Lead low, in the shape in which you also hold the highest play.",
        lesson="Two plays of one shape are a team: if the low one is beaten, the high one "
        "wins back the lead.",
    ),
    Split(
        "You are dealt fourteen number cards in a real round. Lay these out in four plays.",
        id="full",
        title="A whole hand",
        teaches="haggis.goal",
        hand="2r 2b 3g 4g 5g 6g 6r 6o 7r 7o 9b 9o 9g 2o",
        plays=4,
        nudge="Find the runs first, and see which sets are left.",
        lesson="Four plays and three wilds in reserve is a hand to bet on.",
    ),
]
