"""How a trick goes, and who leads next."""

from haggis_core.learn import Play, PlayOut, Predict, ask, goals

TITLE = "Beating and passing"
COVER = "5o 10g"
LEVELS = [
    Play(
        "On your turn you either beat the last play or pass. What now?",
        id="pass",
        title="Nothing fits",
        teaches="haggis.trick.pass haggis.trick.turn",
        hand="3r 3g 9b 10o",
        on="7r 7g",
        goal=goals.passes,
        nudge="Do you hold a pair above the 7s?",
        lesson="Passing costs no points. Fox takes this pile, called a trick, and starts the next.",
    ),
    Predict(
        "Here is a whole trick, from left to right. Who takes its cards?",
        id="capture",
        title="The last word",
        teaches="haggis.trick.end haggis.trick.capture",
        question=ask.captor(["4r 9g 2b", "6o 10b 3g"], "4r; 6o; 9g; 10b; pass"),
        nudge="Who played last?",
        lesson="With two players, one pass ends the trick. A round has many tricks.",
    ),
    PlayOut(
        "Whoever wins a trick leads the next, with any single, set or run. Go out first.",
        id="lead",
        title="The prize is the lead",
        teaches="haggis.trick.capture haggis.trick.lead",
        hands=["2r 3r 4r 10g", "5o 8b 8g"],
        leader=1,
        opening="5o",
        nudge="Your run is useless until you lead.",
        lesson="The lead is your chance to play cards that could not follow anything.",
    ),
    PlayOut(
        "You lead, and the leader may not pass. "
        "You have two weak cards and one sure winner: go out first.",
        id="win-back",
        title="Lead low, win it back",
        teaches="haggis.trick.lead",
        hands=["2r 5g 10b", "7o 8g 9b"],
        nudge="If you spend the 10 first, how will you ever lead again?",
        lesson="Keep a high card to win the lead back.",
    ),
    PlayOut(
        "You may pass even when you could play. Go out first.",
        id="hold",
        title="Biding your time",
        teaches="haggis.trick.pass",
        hands=["5o 5g 6r 10g", "2r 6o 6g 8b 9r"],
        leader=1,
        opening="8b",
        nudge="If you take the lead now, Fox can beat whatever you lead.",
        lesson="A winner is worth most when it wins the lead for your last play.",
    ),
]
