"""When two rules meet."""

from haggis_core.learn import Order, Predict, ask

TITLE = "Cards that interact"
COVER = "3b 1o"
LEVELS = [
    Predict(
        "One rule doubles whites, and another wipes them out. What does this hand score?",
        id="4-13",
        title="Double nothing",
        teaches="haggle.card.4 haggle.card.13",
        question=ask.score("4y 4w", cards=[4, 13]),
        nudge="What is a white card worth here, before it is doubled?",
        lesson="A boost cannot rescue a card that scores nothing.",
    ),
    Predict(
        "These blue cards have two jobs. What does the hand score?",
        id="5-14",
        title="Cap, then boost",
        teaches="haggle.card.5 haggle.card.14",
        question=ask.score("3b 5o", cards=[5, 14]),
        nudge="First find which oranges score, and then boost one of those.",
        lesson="Cards are never used up: the same blues serve both rules.",
    ),
    Predict(
        "Fox handed in fourteen cards, so rule card 15 might take a yellow one away. "
        "Make a guess: who wins?",
        id="9-15",
        title="No lucky escape",
        teaches="haggle.card.9 haggle.card.15",
        question=ask.winner("2b 1w", ["4r 7y 3w", "1r 1o"], [9, 15]),
        nudge="Card 9 looks at the hand as it is handed in.",
        lesson="Our choice: elimination comes before the cut.",
    ),
    Predict(
        "Fox has the most yellow cards, and five blues. What do you score?",
        id="9-8",
        title="Out means out",
        teaches="haggle.card.9 haggle.card.8 haggle.card.6",
        question=ask.score("3y", ["7y 5b"], [9, 8, 6]),
        nudge="Is Fox still in the game?",
        lesson="Our choice: an eliminated hand wins no majority, and attacks nobody.",
    ),
    Predict(
        "Your pyramid is under attack, and attacks are settled last. What do you score?",
        id="11-6",
        title="Double, then deduct",
        teaches="haggle.order haggle.card.11 haggle.card.6",
        question=ask.score("1r 4y 3b 2o", ["5b"], [11, 6]),
        nudge="Double the basic values before you take anything off.",
        lesson="Our choice: a pyramid does not double the loss.",
    ),
    Order(
        "Scoring settles who is in, then what each card is worth, then the whole hand. "
        "Tap these rules in the order that they apply.",
        id="order",
        title="The order of the cards",
        teaches="haggle.order",
        question=ask.card_order(11, 4, 6, 9, 13),
        nudge="You have just seen 4 with 13, and 11 with 6.",
        lesson="Haggle's designer gave no order, so agree on one before you play.",
    ),
]
