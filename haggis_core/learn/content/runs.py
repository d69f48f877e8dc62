"""Cards in a row, in one suit."""

from haggis_core.learn import FindAll, PickAll, Play, ask, goals

TITLE = "Runs"
COVER = "4b 5b 6b"
LEVELS = [
    Play(
        "A run is three or more numbers in a row, all of one suit. Find one and play it.",
        id="three",
        title="Three in a row",
        teaches="haggis.sequence.length haggis.sequence.suits",
        hand="3g 4b 5b 6b 7r 8r",
        goal=goals.shape("run"),
        nudge="Look at one colour at a time.",
        lesson="Two in a row are not a run, and neither is a mix of suits.",
    ),
    PickAll(
        "Only some of these are runs. Tap each one that is.",
        id="gaps",
        title="Run or not?",
        teaches="haggis.sequence.consecutive",
        question=ask.playable("2g 3g 5g", "8o 9o 10o", "9b 10b 2b", "4r 5r 6r 7r", "6g 7g"),
        nudge="Check for gaps, and count the cards.",
        lesson="A run never skips a rank, and never wraps round from the top to the 2.",
    ),
    Play(
        "Long runs empty a hand quickly. Play your longest.",
        id="longest",
        title="The long one",
        teaches="haggis.sequence.length",
        hand="2o 3o 3g 4o 4g 5g 6o 6g 7o 7g 9g",
        goal=goals.largest,
        nudge="Sort by suit, and see where each one has a gap.",
        lesson="A run can be as long as your cards allow.",
    ),
    Play(
        "Beat Fox's run.",
        id="beat",
        title="Run against run",
        teaches="haggis.trick.higher haggis.trick.type",
        hand="2g 3g 4g 5g 6r 7r 8r 10b",
        on="4b 5b 6b",
        nudge="It must be just as long, and reach higher.",
        lesson="Runs are compared by their top card. Yours need not be in Fox's suit.",
    ),
    FindAll(
        "Five cards in a row hide several shorter runs. Find every one that beats Fox's.",
        id="inside",
        title="Runs inside runs",
        teaches="haggis.trick.type",
        hand="4o 5o 6o 7o 8o",
        on="4g 5g 6g",
        nudge="Take three neighbours at a time.",
        lesson="A longer run does not beat a shorter one, but a part of it can.",
    ),
]
