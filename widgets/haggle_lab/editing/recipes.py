"""The cards that "Add a card" offers. Each is a working rule in this set's colours, to change."""

from typing import NamedTuple

from haggis_core.haggle import RuleSet
from haggis_core.haggle.rulesets.mentions import Table


class Recipe(NamedTuple):
    group: str
    label: str
    keys: Table


def recipes(rules: RuleSet) -> dict[str, Recipe]:
    """By a name that stays the same, those that this set has room for."""
    a, b, last = *rules.colours.names[:2], rules.colours[-1]
    size, kinds = rules.cards_per_player, [rule.kind for rule in rules.all_rules]
    attacks = [rule.number for rule in rules.all_rules if rule.kind == "attack"]
    usual = size * sum(colour.value for colour in rules.colours) // len(rules.colours)
    heavy, many = max(usual * 5 // 4, 1), max(3, 2 * size // len(rules.colours))
    any_two = f"any 2 {rules.colours.categories[0].many}" if rules.colours.categories else ""

    def card(kind: str, **keys: object) -> Table:
        return {"kind": kind, **keys}

    offered = {
        "Points": {
            "bonus": ("A bonus or a penalty", card("bonus", when=f"{a} >= 3", points=10)),
            "set": (
                "Points for each set",
                card("set_bonus", set=any_two or f"1 {a}, 1 {b}", points=4),
            ),
            "over": (
                "A penalty for each card over a count",
                card("bonus", points=f"-3 * max(0, cards - {size})"),
            ),
            "heavy": (
                "A limit on a hand's value",
                card("bonus", when=f"value > {heavy}", points=-15),
            ),
            "double": (
                "Multiply the whole score",
                card("multiplier", when=f"{a} > {b}", multiply=2),
            ),
            "shape": (
                "Multiply the score of one exact shape",
                card("multiplier", shape=[4, 3, 2][: len(rules.colours)], multiply=2),
            ),
        },
        "What cards are worth": {
            "boost": (
                "Some cards raise the value of another",
                card("boost", set=f"2 {b}", colour=a, multiply=2),
            ),
            "void": (
                "Too many are worth nothing",
                card("void", colour=last.name, when=f"{last.name} > {many}"),
            ),
            "cap": ("One good needs another", card("cap", colour=last.name, by=a)),
            "clue": ("A clue to the values", card("value", clues=[f"{last.name} = {last.value}"])),
        },
        "The other players": {
            "most": ("A prize for the most", card("majority", colour=b, points=12, tie_points=5)),
            "lift": (
                "The most of one good multiplies another",
                card("majority", colour=b, ties="all", multiply=2, target=a),
            ),
            "average": (
                "Compare with the rest of the table",
                card("bonus", when=f"{b} > average({b})", points=6),
            ),
            "attack": (
                "An attack on everybody else",
                card("attack", when=f"{b} >= {many + 1}", points=3),
            ),
            "shield": (
                "A shield against an attack",
                card("shield", set=f"2 {a}", against=max(attacks, default=0)),
            ),
            "partners": ("Points for trades or partners", card("bonus", points="2 * partners")),
        },
        "Limits": {
            "out": ("Out of the game", card("eliminate", when=f"largest >= {many + 3}")),
            "limit": ("A hand limit", card("limit", cards=size + 3)),
        },
    }
    barred = {"shield"} if not attacks else set()
    barred |= {"limit"} if "limit" in kinds else set()
    return {
        name: Recipe(group, *recipe)
        for group, members in offered.items()
        for name, recipe in members.items()
        if name not in barred
    }
