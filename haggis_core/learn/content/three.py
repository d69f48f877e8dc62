"""Turns, passes and going out with a third seat."""

from haggis_core.learn import PlayOut, Predict, ask, goals

TITLE = "Three players"
COVER = "4r 6y 9g"
LEVELS = [
    Predict(
        "Owl joins in, and turns go round to the left: you, Fox, Owl. Who acts next?",
        id="turn",
        title="One pass is not enough",
        teaches="haggis.trick.turn haggis.trick.end",
        question=ask.to_act(["4r 2g", "3b 5y", "9y 6o"], "4r; pass"),
        nudge="Has everyone had a chance to beat the 4?",
        lesson="A trick ends only when both other players have passed.",
    ),
    Predict(
        "Fox passed earlier in this trick. Who acts next?",
        id="return",
        title="Back in",
        teaches="haggis.trick.pass",
        question=ask.to_act(["4r 2g", "3b 10y", "9y 6o"], "4r; pass; 6o; pass"),
        nudge="Somebody has played since Fox passed.",
        lesson="After passing you may still play later in the same trick.",
    ),
    Predict(
        "Fox went out with the K, and won the trick. Who leads now?",
        id="gone",
        title="The winner has left",
        teaches="haggis.trick.capture",
        question=ask.to_act(["7r 2g", "K", "9y 6o"], "7r; K; pass; pass"),
        nudge="Carry on round the table from Fox.",
        lesson="The other two play on until one of them is out.",
    ),
    Predict(
        "You are out first, with two opponents left. What do you score for going out?",
        id="largest",
        title="Whose cards count?",
        teaches="haggis.out.bonus",
        question=ask.round_score(["8r", "2g 4y", "3y 6o 6b 10y J"], "8r", only="out"),
        nudge="Only one of the two hands counts.",
        lesson="The largest hand counts, as it is at that moment.",
    ),
    PlayOut(
        "Fox is out, but the second player out scores 5 a card too. Go out before Owl.",
        id="second",
        title="Second place pays",
        teaches="haggis.out.bonus haggis.out.end",
        hands=["3r 3y 9y 10y", "6b", "4o 4b 7g 8g"],
        leader=1,
        opening="6b; 7g",
        goal=goals.not_last,
        nudge="Owl can beat your pair, so it has to be your last play.",
        lesson="The leftovers and the Haggis still go to whoever was out first.",
    ),
]
