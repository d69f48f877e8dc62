"""Who gets the trick, and who gets the bets."""

from haggis_core.learn import PlayOut, Predict, ask, goals

TITLE = "Bombs and bets for three"
COVER = "9y J K"
LEVELS = [
    PlayOut(
        "With three players, the bomber chooses which opponent gets the trick. "
        "Fox already has 20 points: choose so that nobody ends with more.",
        id="give",
        title="Choose your charity",
        teaches="haggis.bomb.capture",
        hands=["J K", "9g", "Q 4b 6y 8o"],
        leader=1,
        opening="9g; Q; J K",
        goal=goals.concedes(20),
        nudge="Owl has no points yet.",
        lesson="Give a bombed trick to whoever is behind. You choose even after going out.",
    ),
    Predict(
        "Under the optional tournament rule, a bombed trick goes to whoever played just "
        "before the bomb. Who gets this one?",
        id="tournament",
        title="The tournament rule",
        teaches="haggis.bomb.tournament",
        question=ask.captor(
            ["4r J Q 2g", "9y 3b", "6o 5y"], "4r; 9y; pass; J Q; pass; pass", tournament=True
        ),
        nudge="A pass is not a play.",
        lesson="This rule stops the bomber from playing favourites.",
    ),
    Predict(
        "Under the tournament rule, if the winning bomb was led, the trick goes to the "
        "bomber's right. Turns go to the left (you, Fox, Owl), so who gets this one?",
        id="led",
        title="Nobody played before",
        teaches="haggis.bomb.tournament",
        question=ask.captor(
            ["4r 2g", "Q K 3b", "6o 5y"], "Q K; pass; pass", leader=1, tournament=True
        ),
        nudge="Owl is on Fox's left.",
        lesson="The player on your right is the one whose turn comes before yours.",
    ),
    Predict(
        "A failed bet pays the first player out, and anyone who did not bet. "
        "What do you score from these bets?",
        id="bystander",
        title="Paid for staying out",
        teaches="haggis.bet.score",
        question=ask.bet_points([0, 15, 30], first=1),
        nudge="Which of the two bets failed?",
        lesson="A failed bet can be paid twice over, so it hurts more with three.",
    ),
    Predict(
        "The same round, except that you bet too. What do you score from bets now?",
        id="all-in",
        title="Everybody bets",
        teaches="haggis.bet.score",
        question=ask.bet_points([15, 15, 30], first=1),
        nudge="Were you first out? Did you stay out of the betting?",
        lesson="By betting, you give up your share of other players' failed bets.",
    ),
]
