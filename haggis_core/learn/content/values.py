"""Deduce them from cards 1 to 3."""

from haggis_core.learn import Order, Predict, ask

TITLE = "The five values"
COVER = "1b 1o 1w"
LEVELS = [
    Predict(
        "In a real game you have to work the values out. What is one blue card worth?",
        id="blue",
        title="Two clues",
        teaches="haggle.card.1 haggle.card.3",
        question=ask.value("blue", [1, 3]),
        nudge="One card gives a number, and the other links blue to it.",
        lesson="A rule card often means little until you have seen another.",
    ),
    Predict(
        "The same two rule cards settle red, though it takes three steps. "
        "What is one red card worth?",
        id="red",
        title="A chain of clues",
        teaches="haggle.card.1 haggle.card.3",
        question=ask.value("red", [1, 3]),
        nudge="Go from orange to blue, from blue to yellow, and then back to card 1.",
        lesson="Orange is 4, so blue is 2, yellow is 1 and red is 3.",
    ),
    Predict(
        "Now you hold rule cards 1 and 2 instead. Which colour's value can you be sure of?",
        id="unsure",
        title="Knowing what you do not know",
        teaches="haggle.card.1 haggle.card.2",
        question=ask.known([1, 2]),
        nudge="Could red be 1? Could it be 3?",
        lesson="Cards 1 and 2 leave four values open. Card 3 is the missing link.",
    ),
    Predict(
        "With all three rule cards, nothing is left to guess. What is one white card worth?",
        id="white",
        title="The last value",
        teaches="haggle.card.2",
        question=ask.value("white", [1, 2, 3]),
        nudge="You have found red and blue already.",
        lesson="It takes all three cards to pin white down.",
    ),
    Order(
        "Now tap the colours from the least valuable to the most.",
        id="order",
        title="Cheap to dear",
        teaches="haggle.card.3",
        question=ask.values("white", "red", "yellow", "orange", "blue"),
        nudge="Card 2 gives you one end, and card 3 the other.",
        lesson="The cheap colours are the ones that the other rules reward.",
    ),
    Predict(
        "These are the basic values, before any other rule. What do they add up to in this hand?",
        id="sum",
        title="A whole hand",
        teaches="haggle.card.1 haggle.card.2 haggle.card.3",
        question=ask.score("2r 3y 2b 1o 2w", cards=[]),
        nudge="The number on each pile says how many cards it holds.",
        lesson="Every score starts here. The other twelve rule cards bend it.",
    ),
]
