"""Rule cards 8 and 12."""

from haggis_core.learn import Build, Predict, ask

TITLE = "Majorities and ties"
COVER = "3y"
LEVELS = [
    Predict(
        "You have more yellow cards than anyone. What do you score?",
        id="yellow",
        title="Most yellows",
        teaches="haggle.card.8",
        question=ask.score("5y", ["3y 1w"], [8]),
        nudge="The bonus comes on top of the cards' own value.",
        lesson="The bonus grows fast: 9 for three yellows, 25 for five.",
    ),
    Predict(
        "Who gets the yellow bonus here?",
        id="tie",
        title="The bonus moves down",
        teaches="haggle.card.8",
        question=ask.bonus(8, "2y", ["4y", "4y", "1y"]),
        nudge="Cross out the players who tie.",
        lesson="It goes to the highest count that only one player holds.",
    ),
    Build(
        "Score as much as you can at this table.",
        id="duck",
        title="Duck the tie",
        teaches="haggle.card.8 haggle.handing_in",
        pool="5y 1b",
        rivals=["5y", "5y"],
        cards=[8],
        full=True,
        nudge="Fox and Owl cancel each other out. Must you join them?",
        lesson="Holding a card back can break you out of a tie.",
    ),
    Predict(
        "What do you score at this table?",
        id="red",
        title="Most reds",
        teaches="haggle.card.12",
        question=ask.score("3r 1w", ["2r 2b"], [12]),
        nudge="What exactly is doubled?",
        lesson="Our choice: only the red cards double, not the whole hand.",
    ),
    Predict(
        "Who doubles their red cards here?",
        id="red-tie",
        title="A different kind of tie",
        teaches="haggle.card.12",
        question=ask.bonus(12, "2r", ["4r", "4r"]),
        nudge="Compare this card's last sentence with the yellow rule.",
        lesson="The red bonus never moves down. The reds keep their basic value.",
    ),
    Predict(
        "Alone, four yellows and three reds would score 38. What do they score at this table?",
        id="lone",
        title="No hand is an island",
        teaches="haggle.lone",
        question=ask.score("3r 4y", ["3r 1y", "5y"], [8, 12]),
        nudge="Check each majority against both rivals.",
        lesson="A hand scored alone holds every majority. Expect less from a real table.",
    ),
]
