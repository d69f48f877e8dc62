"""Rule cards 4 and 5."""

from haggis_core.learn import Build, Predict, ask, goals

TITLE = "Cards that score nothing"
COVER = "4w"
LEVELS = [
    Predict(
        "White is worth most, so you collected it. What does this hand score?",
        id="whites",
        title="Too much of a good thing",
        teaches="haggle.card.4",
        question=ask.score("2b 4w", cards=[4]),
        nudge="Read card 4 closely: which white cards does it hit?",
        lesson="A fourth white card wipes out all four.",
    ),
    Build(
        "You may hold cards back. Hand in the best hand that you can.",
        id="hold",
        title="Less is more",
        teaches="haggle.card.4 haggle.handing_in",
        pool="1r 2y 5w",
        cards=[4],
        full=True,
        nudge="How many white cards are safe?",
        lesson="Only the cards that you hand in count, for you or against you.",
    ),
    Predict(
        "What does this hand score?",
        id="oranges",
        title="Lonely oranges",
        teaches="haggle.card.5",
        question=ask.score("2b 5o", cards=[5]),
        nudge="Pair each orange card with a blue one.",
        lesson="Only the spare orange cards are worthless. "
        "Unlike whites, they do not spoil the rest.",
    ),
    Build(
        "Choose five cards that score at least 21.",
        id="balance",
        title="Around both traps",
        teaches="haggle.card.4 haggle.card.5",
        pool="2b 4o 4w",
        cards=[4, 5],
        goal=goals.size(5) & goals.at_least(21),
        nudge="An orange card is no use without a blue one.",
        lesson="A cheap blue card is worth 6 when it wakes up an orange one.",
    ),
]
