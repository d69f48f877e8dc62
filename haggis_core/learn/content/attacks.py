"""Rule cards 6 and 7."""

from haggis_core.learn import Build, Predict, ask, goals

TITLE = "Attacks and shields"
COVER = "1r 2b"
LEVELS = [
    Predict(
        "Some rules depend on the other players' hands. What do you score at this table?",
        id="hit",
        title="Under attack",
        teaches="haggle.card.6",
        question=ask.score("2o 2w", ["5b", "4b"], [6]),
        nudge="Count each rival's blue cards.",
        lesson="Five blues cost everyone else 10. Four do nothing.",
    ),
    Predict(
        "You are attacking too, this time. What do you score?",
        id="crossfire",
        title="Crossfire",
        teaches="haggle.card.6 haggle.ties",
        question=ask.score("5b", ["5b", "6b"], [6]),
        nudge="Attacks add up, but you do not hit yourself.",
        lesson="Attackers hit each other, and a score can fall below zero.",
    ),
    Predict(
        "Red cards are a defence. What do you score?",
        id="shield",
        title="One shield, two attacks",
        teaches="haggle.card.7 haggle.card.6",
        question=ask.score("4r 1w", ["5b", "5b"], [7, 6]),
        nudge="How many complete sets of three reds do you have?",
        lesson="Each three reds block one attack, and they still score.",
    ),
    Build(
        "Choose three cards that score at least 9 at this table.",
        id="defend",
        title="Points or protection?",
        teaches="haggle.card.7",
        pool="3r 2o 3w",
        rivals=["5b"],
        cards=[6, 7],
        goal=goals.size(3) & goals.at_least(9),
        nudge="Three whites make 15, but what happens next?",
        lesson="A shield is worth 10, but only if somebody attacks.",
    ),
    Build(
        "Fox is heading for 19 points. Choose five cards that beat Fox.",
        id="strike",
        title="Your turn to attack",
        teaches="haggle.card.6",
        pool="2r 2y 5b 1o",
        rivals=["1o 3w"],
        cards=[6, 7],
        goal=goals.size(5) & goals.wins,
        nudge="You cannot reach 19. Can Fox be brought down?",
        lesson="Fox drops to 9. Taking 10 from everyone else is as good as gaining 10.",
    ),
]
