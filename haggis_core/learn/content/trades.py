"""What a card is worth to you."""

from haggis_core.learn import Predict, ask

TITLE = "Judging a trade"
COVER = "1b 1w"
LEVELS = [
    Predict(
        "Fox offers a white card for one of your yellows. "
        "By how much would your score change (with a minus for a loss)?",
        id="gift",
        title="Too good to be true",
        teaches="haggle.trading haggle.card.4",
        question=ask.trade("2y 3w", "1y", "1w", [4]),
        nudge="Score the hand before and after, and count the whites each time.",
        lesson="A generous offer may mean that the other player knows something.",
    ),
    Predict(
        "Owl wants a white card for one blue. By how much would your score change?",
        id="bargain",
        title="Worth more to you",
        teaches="haggle.trading haggle.card.14",
        question=ask.trade("2b 3o 1w", "1w", "1b", [5, 14]),
        nudge="What does a third blue card do for your oranges?",
        lesson="Owl gains too. The same card is worth different amounts in different hands.",
    ),
    Predict(
        "Three offers arrive at once. Which is best?",
        id="pick",
        title="Pick of the market",
        teaches="haggle.trading haggle.card.11",
        question=ask.best_trade(
            "1r 4y 3b 1o 1w", ("1y", "1w"), ("1r", "1o"), ("1y", "2r"), cards=[10, 11]
        ),
        nudge="Which offer makes a pattern, and which one breaks it?",
        lesson="Judge the hand that you end up with, not the cards that change hands.",
    ),
    Predict(
        "You already have a good hand, and the offers keep coming. What do you do?",
        id="refuse",
        title="Know when to stop",
        teaches="haggle.trading",
        question=ask.best_trade("4y 3b 2o 1w", ("1y", "1w"), ("1b", "2r"), cards=[10, 11, 14]),
        nudge="What is your hand doing already?",
        lesson="A finished pattern is worth more than a small profit.",
    ),
]
