"""The end of a round, and its rewards."""

from haggis_core.learn import PlayOut, Predict, ask

TITLE = "Going out and the Haggis"
COVER = "8r"
LEVELS = [
    Predict(
        "Going out scores 5 for each card that your opponent still holds. "
        "What do you score for going out here?",
        id="bonus",
        title="Five a card",
        teaches="haggis.out.bonus",
        question=ask.round_score(["8r", "2g 4b 6o K"], "8r", only="out"),
        nudge="It is Fox's cards that count, wilds included.",
        lesson="The first player out also captures those cards, and the undealt ones, which "
        "are called the Haggis.",
    ),
    PlayOut(
        "The round stops the moment that you go out, so Fox gets no reply. Go out first.",
        id="no-reply",
        title="No reply",
        teaches="haggis.out.end",
        hands=["3r 3g 10b", "4o 4b 6r 6g"],
        nudge="Which of your plays can Fox beat? Save that one for last.",
        lesson="Your last play is always safe.",
    ),
    Predict(
        "This is what each player is dealt. How many cards must you play to go out?",
        id="hand",
        title="A full hand",
        teaches="haggis.deal",
        question=ask.dealt(2, "hand"),
        nudge="Wilds have to be played too.",
        lesson="Everyone can see which wilds you still have, but not your number cards.",
    ),
    Predict(
        "The number cards that are not dealt lie face down, as the Haggis. "
        "How many cards are in it, with two players?",
        id="haggis",
        title="The Haggis",
        teaches="haggis.deal",
        question=ask.dealt(2, "haggis"),
        nudge="Each suit has nine cards.",
        lesson="So you never know exactly what Fox holds. "
        "Three players add a fifth suit, and leave a Haggis of 3.",
    ),
    Predict(
        "Besides 5 a card, going out first wins you Fox's cards and the Haggis. "
        "How many points are their dots worth here?",
        id="leftovers",
        title="The spoils",
        teaches="haggis.out.leftovers",
        question=ask.round_score(
            ["8r", "5g 6b Q"], "8r", haggis="2r 3o 4o 7b 8g 9r 10g 10b", only="leftovers haggis"
        ),
        nudge="Count the dots in both groups.",
        lesson="A wild left in Fox's hand pays you twice: 5 as a card, and then its points.",
    ),
]
