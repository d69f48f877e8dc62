"""All fifteen cards at once."""

from haggis_core.learn import Build, Order, Predict, ask

TITLE = "What to hand in"
COVER = "1y 1o 1w"
LEVELS = [
    Predict(
        "This hand scores less than its owner hoped. Which rule card is to blame?",
        id="blame",
        title="Find the leak",
        teaches="haggle.handing_in haggle.card.5",
        question=ask.culprit("2r 6y 1b 3o 1w", 4, 5, 9, 15),
        nudge="Test the hand against each card, word by word.",
        lesson="Run through the harmful cards before you seal your envelope.",
    ),
    Build(
        "All fifteen rule cards count here. Hold back the one card that leaves you the best score.",
        id="one",
        title="One card too many",
        teaches="haggle.handing_in haggle.card.11",
        pool="1r 4y 3b 1o 2w",
        rivals=["4r 2y"],
        full=True,
        nudge="Look at the counts: how near are they to a pattern?",
        lesson="No ten cards score more than these.",
    ),
    Build(
        "Hand in the best hand that you can.",
        id="keep",
        title="Worthless, but useful",
        teaches="haggle.handing_in haggle.card.4",
        pool="1r 3b 2o 5w",
        rivals=["3r 3y"],
        full=True,
        nudge="Keeping three white cards is the safe choice. Is there a better one?",
        lesson="Cards that score nothing still count towards a pyramid.",
    ),
    Order(
        "Score the table, and tap the players from first place to last.",
        id="table",
        title="The whole table",
        teaches="haggle.ties haggle.order",
        question=ask.ranking("3y 1w", ["5b", "7r", "4w"]),
        nudge="One player is out, and one attacks the rest.",
        lesson="Even a negative score ranks above an eliminated player.",
    ),
    Predict(
        "Players with equal scores share a place. "
        "Counting only the basic values, which place is yours (1 for first)?",
        id="place",
        title="Shared places",
        teaches="haggle.ties",
        question=ask.rank("2b", ["2w", "1b 2o", "1o"], []),
        nudge="Work out all four scores.",
        lesson="Two players share first place, so nobody is second.",
    ),
]
