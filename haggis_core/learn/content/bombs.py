"""What beats everything, and what beats that."""

from haggis_core.learn import Order, PickAll, Play, ask

TITLE = "The six bombs"
COVER = "J K"
LEVELS = [
    Play(
        "Two or three wilds on their own are a bomb, which beats any single, set or run. "
        "Beat this run.",
        id="wild",
        title="Your first bomb",
        teaches="haggis.bomb.beats haggis.wild.alone",
        hand="2r 4g 10o J K",
        on="5b 6b 7b 8b 9b 10b",
        nudge="Leave your number cards out of it.",
        lesson="A bomb is the only play that need not match what is on the table.",
    ),
    Play(
        "A 3, 5, 7 and 9 in four different suits are a bomb too: the rainbow. Play it.",
        id="rainbow",
        title="The rainbow",
        teaches="haggis.bomb.numbers",
        hand="3r 4r 5o 7o 7g 8b 9b",
        on="10r 10o 10g",
        nudge="You have two 7s, and only one adds a new suit.",
        lesson="The rainbow is the weakest bomb. "
        "The same four ranks in one suit are the strongest.",
    ),
    Play(
        "A bomb does not end the trick, because a higher bomb may follow. Beat this one.",
        id="over",
        title="Bomb on bomb",
        teaches="haggis.bomb.beats haggis.bomb.order",
        hand="3r 5o 7g 9b J Q K",
        on="J K",
        nudge="Higher wilds make a higher bomb, and so do more wilds.",
        lesson="An equal bomb is not enough.",
    ),
    Play(
        "Fox has spent all three wilds. Just one bomb is higher: 3, 5, 7 and 9 in a single suit.",
        id="suited",
        title="The top bomb",
        teaches="haggis.bomb.order haggis.bomb.numbers",
        hand="3r 3g 5o 5g 7g 7b 9r 9g Q K",
        on="J Q K",
        nudge="Which suit has all four odd numbers?",
        lesson="Nothing beats the suited bomb.",
    ),
    PickAll(
        "Tap each group that really is a bomb.",
        id="fakes",
        title="Duds",
        teaches="haggis.bomb.numbers",
        question=ask.playable(
            "3r 5r 7g 9b", "3b 5g 7o 9r", "3r 5o 7g J", "3o 5o 7o 9o", "2r 4o 6g 8b", on="K"
        ),
        nudge="Count the suits, and watch for wilds.",
        lesson="One suit or four, and no wild may help.",
    ),
    Order(
        "You have met all six. Tap them from the weakest to the strongest.",
        id="ladder",
        title="The ladder",
        teaches="haggis.bomb.order",
        question=ask.strength("Q K", "3r 5r 7r 9r", "J Q", "J Q K", "3b 5o 7g 9r", "J K"),
        nudge="The number bombs are at the two ends.",
        lesson="Rainbow, J-Q, J-K, Q-K, J-Q-K, suited.",
    ),
]
