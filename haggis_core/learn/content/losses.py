"""When you cannot win, lose by less."""

from haggis_core.learn import PlayOut, goals

TITLE = "Cutting your losses"
COVER = "2g 4b"
LEVELS = [
    PlayOut(
        "You cannot go out first, and each card that you keep gives Fox 5. "
        "Keep Fox's score down to 5.",
        id="shed",
        title="Shed what you can",
        teaches="haggis.out.bonus",
        hands=["2g 4b 6r 7r 8r 9g 9b", "10o"],
        goal=goals.concedes(5),
        nudge="With one card, Fox can only answer a single.",
        lesson="Against a last card, play your singles last.",
    ),
    PlayOut(
        "Wilds left in your hand are the dearest cards of all. Hold Fox to 5.",
        id="wilds",
        title="Use them or lose them",
        teaches="haggis.out.leftovers",
        hands=["2r 4g 6b 8o Q K", "10o"],
        goal=goals.concedes(5),
        nudge="Each wild can take a lone card with it.",
        lesson="A K left in your hand gives Fox 10. Played, it scores 5 for you.",
    ),
    PlayOut(
        "Fox will go out with the next play, whatever you do. Hold Fox to 12.",
        id="follow",
        title="Play into a lost trick",
        teaches="haggis.out.bonus",
        hands=["2o 6r 8b J", "4o 4b 10r 10g"],
        leader=1,
        opening="4o 4b",
        goal=goals.concedes(12),
        nudge="Fox gets your J either way. How many cards will you be holding?",
        lesson="Even a play that gets beaten saves 5 a card.",
    ),
    PlayOut(
        "A bomb would hand Fox 10 points. Hold Fox to 15 in all.",
        id="bomb",
        title="Pay to escape",
        teaches="haggis.bomb.capture",
        hands=["2r 4g 6b 7b 8b 9b J Q", "K 10o"],
        leader=1,
        opening="K",
        goal=goals.concedes(15),
        nudge="Count what Fox scores if you pass.",
        lesson="Giving away a trick is cheap beside being caught with a full hand.",
    ),
]
