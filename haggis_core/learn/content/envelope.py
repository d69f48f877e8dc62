"""How Haggle is prepared and played."""

from haggis_core.learn import Build, Predict, ask, goals

TITLE = "Your envelope"
COVER = "1r 1y 1b"
LEVELS = [
    Build(
        "In Haggle you trade colour cards, then hand some in to be scored. "
        "Choose the three cards that score the most.",
        id="aim",
        title="The aim",
        teaches="haggle.goal haggle.handing_in",
        pool="2r 3y 2b 1o 1w",
        cards=[],
        goal=goals.size(3) & goals.at_least(12),
        nudge="Each colour's value is shown above the cards.",
        lesson="The highest score wins. "
        "The catch is that in a real game nobody tells you how hands are scored.",
    ),
    Predict(
        "The scoring is written on fifteen rule cards, and your envelope holds two of them. "
        "How many of the rules that score your hand are hidden from you?",
        id="secrets",
        title="Secret rules",
        teaches="haggle.envelopes haggle.secrets",
        question=ask.envelope(12, "rules missed"),
        nudge="Does a rule stop counting because you have not read it?",
        lesson="Every rule counts for everyone. "
        "So players trade what they know, as well as their cards.",
    ),
    Predict(
        "Until time is up, you may trade anything with anyone. "
        "Which offer leaves you with the best hand?",
        id="trade",
        title="A first trade",
        teaches="haggle.trading",
        question=ask.best_trade(
            "2r 3y 2b 1o 2w", ("1w", "2b"), ("2y", "1o"), ("1o", "1r 1y"), cards=[]
        ),
        nudge="Add up each side of each offer.",
        lesson="More cards need not mean more points. "
        "Rule cards, and peeks at them, can be traded too.",
    ),
    Predict(
        "Each envelope holds ten colour cards, from a deck with equal numbers of five "
        "colours. How many blue cards does a host need for 12 players?",
        id="deck",
        title="Filling the envelopes",
        teaches="haggle.envelopes haggle.dealing",
        question=ask.envelope(12, "of a colour"),
        nudge="Count the whole deck first.",
        lesson="Two of each colour for every player, shuffled together, so that hands start "
        "uneven.",
    ),
    Predict(
        "Six players each get two of the fifteen rule cards, with no repeats. "
        "How many rules does nobody hold?",
        id="few",
        title="A small party",
        teaches="haggle.secrets haggle.dealing",
        question=ask.envelope(6, "rules unseen"),
        nudge="How many rule cards are dealt?",
        lesson="Those rules still count. With fewer than eight players, deal more rule cards each.",
    ),
]
