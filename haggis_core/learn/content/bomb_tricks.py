"""It wins the lead, and gives the cards away."""

from haggis_core.learn import PlayOut, Predict, ask

TITLE = "What a bomb costs"
COVER = "Q K"
LEVELS = [
    Predict(
        "Your bomb has won this trick. Make a guess: who takes its cards?",
        id="gift",
        title="The catch",
        teaches="haggis.bomb.capture",
        question=ask.captor(["J Q 4r", "9g 9b 2o"], "9g 9b; J Q; pass", leader=1),
        nudge="Bombs would be too good without a price.",
        lesson="The bomb itself goes with them. That is the price of the lead.",
    ),
    Predict(
        "Both of you bombed this time. Who leads the next trick?",
        id="lead",
        title="The last bomb",
        teaches="haggis.bomb.capture haggis.bomb.beats",
        question=ask.to_act(["J Q 4r 8o", "Q K 2o 9g"], "8o; 9g; J Q; Q K; pass"),
        nudge="Only the bomb that wins the trick counts.",
        lesson="Fox leads, and you take the cards of both bombs.",
    ),
    PlayOut(
        "Fox is one card from going out. Get there first.",
        id="rescue",
        title="Worth the price",
        teaches="haggis.bomb.capture",
        hands=["2r 2g 2b J Q", "9g 9b 4o"],
        leader=1,
        opening="9g 9b",
        nudge="You need the lead, whatever it costs.",
        lesson="Bomb when the lead matters more than the cards in the trick.",
    ),
    PlayOut(
        "Fox can bomb your bomb, but only once. Go out first.",
        id="bait",
        title="Drawing the fire",
        teaches="haggis.bomb.beats",
        hands=["3r 5o 7g 9b 2g Q K", "J K 4o 8r 8o 8g 8b"],
        leader=1,
        opening="8r 8o 8g 8b",
        nudge="Keep your stronger bomb to answer Fox's.",
        lesson="With two bombs, the weaker usually goes first.",
    ),
]
