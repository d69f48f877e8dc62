"""Who deals, who leads and who wins."""

from haggis_core.learn import Predict, ask

TITLE = "From round to game"
COVER = "2r 10b"
LEVELS = [
    Predict(
        "After a round, whoever has the most points deals, and whoever has the fewest leads. "
        "Who leads next?",
        id="lead",
        title="A hand up",
        teaches="haggis.game.dealer",
        question=ask.leader([85, 120, 64], first=2),
        nudge="Only the totals matter here.",
        lesson="Leading is an advantage, so it goes to the player who needs it.",
    ),
    Predict(
        "If players tie for the most points, whoever went out first deals. Who deals?",
        id="deal",
        title="A tie at the top",
        teaches="haggis.game.dealer",
        question=ask.dealer([110, 110, 95], first=2),
        nudge="The dealer need not be one of those who tie.",
        lesson="In the very first round anyone deals, and the player on their left leads.",
    ),
    Predict(
        "If players tie for the fewest points, the player on the dealer's left leads. "
        "Turns go to the left (you, Fox, Owl), so who leads?",
        id="tie",
        title="A tie at the bottom",
        teaches="haggis.game.dealer",
        question=ask.leader([70, 140, 70], first=0),
        nudge="Work out the dealer first.",
        lesson="The dealer's left is the next seat in turn.",
    ),
    Predict(
        "You agreed to play to 250, and a round has just ended. Who has won?",
        id="end",
        title="Over the line",
        teaches="haggis.game.end",
        question=ask.game_winner([256, 271, 190]),
        nudge="It does not matter who passed 250 first.",
        lesson="Scores are compared only at the end of a round. Play to 350 for a longer game.",
    ),
    Predict(
        "Another game to 250 stands like this after a round. Who has won?",
        id="level",
        title="Neck and neck",
        teaches="haggis.game.end",
        question=ask.game_winner([262, 248, 262]),
        nudge="Can a game of Haggis have two winners?",
        lesson="Everyone plays another round, so even Fox can still win.",
    ),
]
