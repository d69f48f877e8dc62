"""J, Q and K fill any gap."""

from haggis_core.learn import Play, Predict, ask, goals

TITLE = "Wilds"
COVER = "5g 7g Q"
LEVELS = [
    Play(
        "J, Q and K are wild: each can stand for any lower card. Use one to beat this pair.",
        id="pair",
        title="A stand-in",
        teaches="haggis.wild.stand",
        hand="4r 9g J",
        on="7r 7b",
        nudge="Which of your cards would you like two of?",
        lesson="Every player starts a round with one J, one Q and one K, face up.",
    ),
    Play(
        "A wild takes any suit, too. Make a run.",
        id="gap",
        title="Mind the gap",
        teaches="haggis.wild.stand",
        hand="2o 5g 7g 8r 10b Q",
        goal=goals.shape("run"),
        nudge="Look for two cards of one suit that are close together.",
        lesson="A played wild shows which card it stands for.",
    ),
    Play(
        "Fox's run goes all the way up to 10. Beat it anyway.",
        id="top",
        title="Past the 10",
        teaches="haggis.wild.stand haggis.sequence.consecutive",
        hand="4o 5o 9g 10g J",
        on="8b 9b 10b",
        nudge="What comes after a 10?",
        lesson="A wild can also be itself, so runs go on into J, Q and K.",
    ),
    Play(
        "Make a run of two pairs.",
        id="suit",
        title="Half a run",
        teaches="haggis.wild.stand haggis.sequence.sets",
        hand="3b 6r 7g 10o J Q",
        goal=goals.shape("run of two pairs"),
        nudge="Two neighbouring ranks are enough, even in different suits.",
        lesson="Wilds fill any holes in the rectangle, even a whole rank or a whole suit.",
    ),
    Predict(
        "Here are two wilds and nothing else. Make a guess: what are they?",
        id="alone",
        title="Wilds alone",
        teaches="haggis.wild.alone",
        question=ask.name("J Q", "pair", "bomb"),
        nudge="A set or a run needs at least one number card.",
        lesson="Wilds with no number card are never a set or a run. Bombs get stages of their own.",
    ),
]
