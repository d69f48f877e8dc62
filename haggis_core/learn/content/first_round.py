"""Play against a bot, with a guide."""

from haggis_core.learn import Guided

TITLE = "Your first round"
COVER = "J Q K"
LEVELS = [
    Guided(
        "Now play a short round, with Fox's number cards hidden. Win or lose, play it to the end.",
        id="short",
        title="A short round",
        teaches="haggis.goal haggis.trick.turn",
        seed=8,
        cards=7,
        lesson="That is Haggis. A real round is the same, with 14 number cards each.",
    ),
    Guided(
        "This is a full deal, and you may bet before your first card. Play the round to its end.",
        id="full",
        title="A full round",
        teaches="haggis.deal haggis.score.round",
        seed=5,
        betting=True,
        lesson="You are ready for a whole game, on the Play screen or at a real table.",
    ),
    Guided(
        "Owl joins in, and so does the yellow suit. Play a round for three.",
        id="three",
        title="A round for three",
        teaches="haggis.deal haggis.out.end",
        seed=2,
        players=3,
        cards=9,
        lesson="With three, the lead is harder to win back, and second place is worth "
        "fighting for.",
    ),
]
