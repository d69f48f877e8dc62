"""Rule cards 10 and 11."""

from haggis_core.learn import Build, Predict, ask, goals

TITLE = "Patterns"
COVER = "1r 1y 1b 1o"
LEVELS = [
    Predict(
        "What does this hand score?",
        id="five",
        title="One of each",
        teaches="haggle.card.10",
        question=ask.score("2r 2y 2b 1o 2w", cards=[10]),
        nudge="Your scarcest colour decides how many sets you have.",
        lesson="One more orange card would be worth 14 here.",
    ),
    Build(
        "The hand that rule card 11 describes is called a pyramid. "
        "Hold back what you must to make one.",
        id="pyramid",
        title="The pyramid",
        teaches="haggle.card.11",
        pool="1r 4y 3b 3o",
        cards=[11],
        full=True,
        goal=goals.triggers(11),
        nudge="A pyramid has exactly ten cards.",
        lesson="One card too many spoils it.",
    ),
    Predict(
        "What does this hand score?",
        id="spoilt",
        title="So near",
        teaches="haggle.card.11 haggle.card.10",
        question=ask.score("1r 4y 3b 2o 1w", cards=[11, 10]),
        nudge="Count the colours.",
        lesson="A pyramid has four colours and a set needs five, so no hand gets both.",
    ),
    Build(
        "Several pyramids are possible. Build the one that scores most.",
        id="best",
        title="The best pyramid",
        teaches="haggle.card.11",
        pool="4r 4y 2b 3o",
        cards=[11],
        nudge="Give the big steps to the dear colours.",
        lesson="Doubling makes every choice count twice.",
    ),
]
