"""Put the parts together."""

from haggis_core.learn import PlayOut, Predict, ask, goals

TITLE = "Scoring a round"
COVER = "3r 5b Q"
LEVELS = [
    Predict(
        "You score 5 for each card that Fox holds, plus the dots on your tricks and on Fox's "
        "cards. What is your total?",
        id="sum",
        title="Add it up",
        teaches="haggis.score.round",
        question=ask.round_score(["7r 7g K 4b", "5o 5b 2g 9r"], "7r 7g; pass; K; pass; 4b"),
        nudge="Start with Fox's four cards.",
        lesson="Going out, captured tricks and leftovers make up the score.",
    ),
    Predict(
        "Fox went out first this time. What do you score?",
        id="loser",
        title="The other side",
        teaches="haggis.score.round haggis.out.leftovers",
        question=ask.round_score(
            ["K 4b 9r 6o", "Q 7g"], "Q; K; pass; 4b; 7g", leader=1, haggis="3b 5r"
        ),
        nudge="Nothing is deducted, and your leftover cards are Fox's now.",
        lesson="You keep the tricks that you won, even when you lose the race.",
    ),
    Predict(
        "You went out first, and there is a Haggis to turn over. What is your whole score?",
        id="whole",
        title="The whole sum",
        teaches="haggis.score.round",
        question=ask.round_score(
            ["3r 4r 5r Q 9o", "9g 2b 7o 8o J"],
            "3r 4r 5r; pass; Q; pass; 9o",
            haggis="2r 3g 4o 5b 6g 6b 8r 10o",
        ),
        nudge="There are four parts: going out, tricks, leftovers and the Haggis.",
        lesson="In a full round the two players' card points always total 36, which is a "
        "handy check.",
    ),
    PlayOut(
        "Going out first is easy here, but each card that Fox plays is 5 points fewer for "
        "you. Score at least 26.",
        id="greedy",
        title="Leave them holding it",
        teaches="haggis.out.bonus",
        hands=["2r 9g K", "4o 6b 8r 8g"],
        goal=goals.scores(26),
        nudge="Never give Fox a chance to play.",
        lesson="When you are sure to go out, play your winners first.",
    ),
]
