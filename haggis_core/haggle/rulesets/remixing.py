"""Make a fresh rule set for the original's five colours, sound by construction.

The clues form a chain in which each value follows from those before it, so together they fix
them all. Every threshold lies below the elimination count and the hand limit, so every rule can
fire.
"""

import random
from functools import lru_cache
from itertools import combinations

from haggis_core.haggle.colours import ORIGINAL_COLOURS
from haggis_core.haggle.rulesets.rules import RuleSet, build

_Table = dict[str, object]
_SHAPES = ([3, 3, 3], [4, 4, 2], [5, 3, 1], [3, 3, 2, 2], [4, 3, 2], [5, 4], [4, 2, 2, 2])


@lru_cache(maxsize=16)
def remix(seed: int) -> RuleSet:
    """Fifteen new rule cards that nobody can look up. The same seed gives the same set.

    >>> remix(7)
    <RuleSet 'Remix 7': 5 colours, 15 rules>
    """
    rng = random.Random(f"remix/{seed}")
    names = ORIGINAL_COLOURS.names
    values = dict(zip(names, rng.sample(range(1, 9), len(names)), strict=True))
    others = _scoring_rules(sorted(names, key=values.__getitem__), rng)
    numbers = rng.sample(range(4, 4 + len(others)), len(others))
    rules = [{"number": n, **rule} for n, rule in enumerate(clue_cards(values, rng), 1)]
    rules += [{"number": n, **rule} for n, rule in zip(numbers, others, strict=True)]
    attack = next(rule["number"] for rule in rules if rule["kind"] == "attack")
    return build(
        {
            "version": 1,
            "name": f"Remix {seed}",
            "description": "The original's five colours, with new values and new rules.",
            "colours": [
                {"name": c.name, "hex": c.hex, "symbol": c.symbol, "value": values[c.name]}
                for c in ORIGINAL_COLOURS
            ],
            "rules": [{**r, "against": attack} if r["kind"] == "shield" else r for r in rules],
        }
    )


def clue_cards(values: dict[str, int], rng: random.Random, cards: int = 3) -> list[_Table]:
    """So many cards of true clues, which together fix every value."""
    chain = rng.sample(list(values), len(values))
    clues = [f"{chain[0]} = {values[chain[0]]}"]
    clues += [_link(name, chain[:i], values, rng) for i, name in enumerate(chain) if i]
    end, pick = rng.choice([("highest", max), ("lowest", min)])
    if [*values.values()].count(pick(values.values())) == 1:
        clues.append(f"{pick(values, key=values.__getitem__)} is {end}")
    rng.shuffle(clues)
    return [{"kind": "value", "clues": clues[card::cards]} for card in range(cards)]


def _link(name: str, known: list[str], values: dict[str, int], rng: random.Random) -> str:
    """A true equation that gives one value in terms of known ones, in cards alone if possible."""
    neat = [
        f"{whole} = {a} + {b}"
        for pair in combinations(known, 2)
        for a, b, whole in [sorted([name, *pair], key=values.__getitem__)]
        if values[a] + values[b] == values[whole]
    ]
    pairs = [sorted([name, other], key=values.__getitem__) for other in known]
    neat += [f"{b} = {n} {a}" for a, b in pairs for n in (2, 3, 4) if values[b] == n * values[a]]
    plain = [f"{b} = {a} + {values[b] - values[a]}".removesuffix(" + 0") for a, b in pairs]
    return rng.choice(neat or plain)


def _scoring_rules(cheapest_first: list[str], rng: random.Random) -> list[_Table]:
    """Twelve rules. The dear colours get drawbacks and the cheap ones get uses."""
    helper, partner, middle = rng.sample(cheapest_first[:3], 3)
    risky, needy = rng.sample(cheapest_first[3:], 2)
    attacker, defender = rng.sample([helper, partner, middle], 2)
    trio = ", ".join(rng.sample(cheapest_first, 3))
    a, b = rng.sample(cheapest_first, 2)
    extras: list[_Table] = [
        {"kind": "bonus", "when": f"{a} = 0", "points": rng.choice([-10, -5, 10])},
        {"kind": "bonus", "when": f"{a} > {b}", "points": rng.choice([-8, 8, 12])},
        {"kind": "bonus", "when": f"{a} is odd", "points": rng.choice([-6, 6, 9])},
        {"kind": "majority", "colour": a, "who": "fewest", "ties": "all", "points": 10},
        {"kind": "majority", "colour": middle, "ties": "nobody", "multiply": rng.randint(2, 3)},
    ]
    second_boost = {"set": f"{rng.randint(2, 3)} {partner}", "colour": rng.choice([needy, middle])}
    return [
        {"kind": "eliminate", "when": f"largest >= {rng.randint(7, 8)}"},
        {"kind": "limit", "cards": rng.randint(11, 13)},
        {"kind": "void", "colour": risky, "when": f"{risky} > {rng.randint(2, 4)}"},
        {"kind": "cap", "colour": needy, "by": rng.choice([partner, middle])},
        {"kind": "boost", "set": f"2 {helper}", "colour": risky, "multiply": rng.randint(2, 3)},
        {"kind": "boost", **second_boost, "add": rng.choice([6, 8, 10])},
        {
            "kind": "majority",
            "colour": rng.choice([helper, partner]),
            "ties": rng.choice(["next", "all", "nobody"]),
            "points": rng.choice(["squared", 12, 15, 20]),
        },
        {
            "kind": "set_bonus",
            "set": rng.choice([trio, "one of each"]),
            "points": rng.randint(6, 12),
        },
        rng.choice(extras),
        {"kind": "multiplier", "shape": rng.choice(_SHAPES), "multiply": 2},
        {"kind": "attack", "when": f"{attacker} >= 5", "points": rng.choice([5, 8, 10, 12])},
        {"kind": "shield", "set": f"{rng.randint(2, 3)} {defender}"},
    ]
