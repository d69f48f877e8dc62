"""What ignorance costs, and what to pay for a peek."""

from haggis_core.learn import PickAll, Predict, ask

TITLE = "Rules you have not seen"
COVER = "1r 1o"
LEVELS = [
    Predict(
        "You hold card 1, and can buy a peek at one more. Which would tell you the most values?",
        id="peek",
        title="The price of a peek",
        teaches="haggle.trading haggle.secrets",
        question=ask.best_peek([1], 2, 3),
        nudge="Which card links up with the number that you know?",
        lesson="A rule card is worth what it adds to those that you have seen.",
    ),
    Predict(
        "You knew card 13 and built this hand for it, but never saw card 4. "
        "How many points does that cost you?",
        id="whites",
        title="A nasty surprise",
        teaches="haggle.secrets haggle.card.4",
        question=ask.surprise("4y 4w", 4, seen=[13]),
        nudge="Work out what you expected, and what you get.",
        lesson="Piling up one colour is the riskiest plan when you know few rules.",
    ),
    Predict(
        "You never saw card 6, and sold Fox and Owl their last blue cards. "
        "How many points does that rule cost you?",
        id="attack",
        title="Arming your rivals",
        teaches="haggle.secrets haggle.card.6",
        question=ask.surprise("2r 2o 2w", 6, ["5b", "5b 1w"], [7]),
        nudge="Are two red cards a shield?",
        lesson="When somebody is keen on a cheap colour, ask why.",
    ),
    PickAll(
        "You handed in everything, knowing only the values. Tap each rule card that hurts you.",
        id="hoard",
        title="The hoarder",
        teaches="haggle.secrets haggle.handing_in",
        question=ask.culprit("1b 3o 5w", 4, 5, 9, 15),
        nudge="Check the whites, the oranges, the biggest pile and the size of the hand.",
        lesson="Spend the first minutes of a game on rules, and the last on cards.",
    ),
]
