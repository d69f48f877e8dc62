"""Rule cards 13 and 14."""

from haggis_core.learn import Build, Predict, ask, goals

TITLE = "Boosts"
COVER = "2y 1w"
LEVELS = [
    Predict(
        "Yellow cards look feeble, until you see this rule. What does the hand score?",
        id="white",
        title="Yellow helps white",
        teaches="haggle.card.13",
        question=ask.score("3y 2w", cards=[13]),
        nudge="How many complete pairs of yellow are there?",
        lesson="Each pair of yellows doubles one white card. A spare yellow does nothing more.",
    ),
    Predict(
        "There are two pairs of yellows now, but only one white. What is the score?",
        id="once",
        title="Once each",
        teaches="haggle.card.13",
        question=ask.score("4y 1w", cards=[13]),
        nudge="Each pair needs a white card of its own.",
        lesson="Where a rule card is unclear, this course makes a choice. "
        "Here, no card is boosted twice.",
    ),
    Predict(
        "What does this hand score?",
        id="orange",
        title="Blue helps orange",
        teaches="haggle.card.14",
        question=ask.score("3b 2o", cards=[14]),
        nudge="Only one of the orange cards is boosted.",
        lesson="Three blues turn one orange card from 4 points into 16.",
    ),
    Build(
        "Choose just four cards, and score at least 22.",
        id="choose",
        title="The better boost",
        teaches="haggle.card.13 haggle.card.14",
        pool="2y 3b 2o 2w",
        cards=[13, 14],
        goal=goals.size(4) & goals.at_least(22),
        nudge="The four dearest cards make only 18.",
        lesson="Cheap cards that work together beat dear ones that do not.",
    ),
]
