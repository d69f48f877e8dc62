"""Rule cards 9 and 15."""

from haggis_core.learn import Build, Predict, ask

TITLE = "Limits"
COVER = "3r"
LEVELS = [
    Predict(
        "Who wins at this table?",
        id="seven",
        title="Seven and out",
        teaches="haggle.card.9",
        question=ask.winner("2y 1b", ["7r 2w", "6y"], [9]),
        nudge="Check for elimination before you add anything up.",
        lesson="An eliminated player has no score at all, and ranks last.",
    ),
    Build(
        "Go for the yellow bonus, and score all that you can.",
        id="edge",
        title="Up to the edge",
        teaches="haggle.card.9 haggle.card.8",
        pool="8y 1w",
        rivals=["4y"],
        cards=[8, 9],
        full=True,
        nudge="How many of one colour are safe?",
        lesson="Six is the most that you can ever hand in of a colour.",
    ),
    Predict(
        "You hand in all of these. How many cards are taken away?",
        id="cut",
        title="The cut",
        teaches="haggle.card.15",
        question=ask.removed("4r 3y 4b 2o 3w"),
        nudge="Count the whole hand first.",
        lesson="You do not choose which cards go, so your best may be among them.",
    ),
    Build(
        "Leave nothing to luck. Hand in cards that are certain to score the most.",
        id="choose",
        title="Cut it yourself",
        teaches="haggle.card.15",
        pool="6r 6y 3w",
        cards=[15],
        full=True,
        nudge="If some cards must go, which would you pick?",
        lesson="Trim to thirteen yourself, and drop the cheapest.",
    ),
]
