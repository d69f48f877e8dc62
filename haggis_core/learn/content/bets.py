"""Back yourself to go out first."""

from haggis_core.learn import PlayOut, Predict, ask, goals

TITLE = "Bets"
COVER = "9g 9b"
LEVELS = [
    PlayOut(
        "Before your first card, you may bet 15 or 30 points that you will go out first. "
        "Score at least 50 in this round.",
        id="big",
        title="A sure thing",
        teaches="haggis.bet.place haggis.bet.score",
        hands=["4r 5r 6r 10g 10b", "2g 7o 8b 8g"],
        betting=True,
        goal=goals.scores(50),
        nudge="Can Fox stop you? If not, why hold back?",
        lesson="If you go out first, you score your bet. If not, your opponent scores it.",
    ),
    Predict(
        "You bet 30, but Fox went out first. By how much does the bet change your own score?",
        id="lost",
        title="A failed bet",
        teaches="haggis.bet.score",
        question=ask.bet_points([30, 0], first=1),
        nudge="Is anything ever taken off a score in Haggis?",
        lesson="You lose nothing, but Fox gains the 30.",
    ),
    Predict(
        "You both bet, and you went out first. What do you score from the bets?",
        id="both",
        title="Bet against bet",
        teaches="haggis.bet.score",
        question=ask.bet_points([15, 30], first=0),
        nudge="One bet succeeded, and one failed.",
        lesson="The first player out collects every bet on the table.",
    ),
    Predict(
        "The round has just begun like this. Who may still place a bet?",
        id="late",
        title="Still time?",
        teaches="haggis.bet.place",
        question=ask.may_bet(["2r 8g", "4o 5o 6o 9b"], "4o 5o 6o; pass", leader=1),
        nudge="What closes the betting: a turn, or a card?",
        lesson="Passing keeps your bet open, so you can watch before you decide.",
    ),
    PlayOut(
        "A failed bet is a gift to Fox. "
        "Bet or not, as you see fit, but keep Fox's score to 15 or less.",
        id="fold",
        title="Look before you bet",
        teaches="haggis.bet.score",
        hands=["3r 6g 10r 10g", "K"],
        betting=True,
        goal=goals.concedes(15),
        nudge="You have two lone cards. What happens when you lead one?",
        lesson="Count your weak plays before you admire your strong ones.",
    ),
]
