"""Find them in a full hand."""

from haggis_core.learn import FindAll, Play, goals

TITLE = "Spotting bombs"
COVER = "3o 5g 7r 9b"
LEVELS = [
    Play(
        "This is a full hand, as you would be dealt it. Play a bomb without spending a wild.",
        id="rainbow",
        title="Look at the odd cards",
        teaches="haggis.bomb.numbers",
        hand="2r 2g 3o 4r 4b 5g 6o 6b 7r 8o 8g 9b 10r 10g J Q K",
        goal=goals.shape("bomb") & ~goals.uses_wild,
        nudge="Ignore the even numbers. The odd ones carry a dot.",
        lesson="Check your 3s, 5s, 7s and 9s first, after every deal.",
    ),
    Play(
        "There are more odd cards now, but only one rainbow. Play it.",
        id="forced",
        title="Start with the rarest",
        teaches="haggis.bomb.numbers",
        hand="2b 3r 3o 4g 5r 5g 6b 7o 7g 7b 8r 9r 10o 10b J Q K",
        goal=goals.shape("bomb") & ~goals.uses_wild,
        nudge="You have only one 9, so its suit is taken. What does that leave for the 3?",
        lesson="Begin with the rank that gives you no choice.",
    ),
    Play(
        "Fox has bombed with Q and K, and your J is gone. Find an answer.",
        id="suited",
        title="Hidden in a suit",
        teaches="haggis.bomb.order",
        hand="2o 3o 3b 4r 5r 5b 6g 7g 7b 8o 9o 9b 10r 10g Q K",
        on="Q K",
        nudge="Sort the hand by suit.",
        lesson="A suited bomb is rare, and easy to miss when cards are sorted by rank.",
    ),
    FindAll(
        "One hand can make a bomb in several ways. Find every bomb here.",
        id="all",
        title="All of them",
        teaches="haggis.bomb.order haggis.bomb.numbers",
        hand="3r 3o 4b 5r 5o 6g 7g 8r 9b Q K",
        goal=goals.shape("bomb"),
        nudge="The 3s and 5s can swap suits, and the wilds count too.",
        lesson="These two rainbows share cards, so in a round you could play only one.",
    ),
    Play(
        "You can make a rainbow in two ways. Play the one that leaves you a run.",
        id="spare",
        title="The right rainbow",
        teaches="haggis.bomb.numbers",
        hand="3r 3g 4r 5r 5g 6r 7o 9b",
        goal=goals.shape("bomb")
        & goals.where(
            "leave yourself a run",
            lambda play: any(left.kind == "sequence" for left in play.left.plays()),
        ),
        nudge="Which cards does your run need?",
        lesson="Before you bomb, look at what the bomb tears out of your hand.",
    ),
]
