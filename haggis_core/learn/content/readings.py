"""Say what your wilds mean."""

from haggis_core.learn import PickAll, Play, ask, goals

TITLE = "One group, several readings"
COVER = "7r J Q"
LEVELS = [
    Play(
        "These three cards can be read in two ways, and you choose which. Play them all as a run.",
        id="choose",
        title="Set or run?",
        teaches="haggis.wild.readings",
        hand="7r J Q",
        goal=goals.shape("run"),
        nudge="Pick all three, and the table asks what you mean.",
        lesson="The reading that you declare is the one that the others must beat.",
    ),
    PickAll(
        "What could these four cards be played as? Tap every reading that works.",
        id="all",
        title="Every reading",
        teaches="haggis.wild.readings",
        question=ask.reading(
            "7r 8r J Q", "seq:1x4:8", "set:4:8", "seq:2x2:8", "seq:1x4:10", "seq:2x2:9"
        ),
        nudge="The 7 and the 8 must both be part of it.",
        lesson="Wilds can go below the number cards as well as above. "
        "In a game you are offered the highest reading of each shape.",
    ),
    PickAll(
        "Wilds are high cards, but how high can they take this 10? Tap every reading that works.",
        id="anchor",
        title="The anchor",
        teaches="haggis.wild.stand haggis.wild.readings",
        question=ask.reading("10g J Q", "seq:1x3:12", "set:3:12", "seq:1x3:13", "set:3:10"),
        nudge="The 10 is always a 10, and it has to be part of the play.",
        lesson="The number card anchors the play, so no set is higher than 10s.",
    ),
    Play(
        "Fox's hand is face up. Play all four cards in the way that Fox cannot beat.",
        id="dodge",
        title="Pick the safe shape",
        teaches="haggis.wild.readings",
        hand="5g 6g J Q",
        rival="7b 8b 9b 10b 10r",
        goal=goals.largest & goals.holds_against("7b 8b 9b 10b 10r"),
        nudge="Which four-card shape does Fox hold?",
        lesson="Choose the shape that your opponent is least likely to have.",
    ),
]
