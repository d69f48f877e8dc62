"""A plain scorer for the original game that shares no code with the package."""

VALUES = {"yellow": 1, "blue": 2, "red": 3, "orange": 4, "white": 5}


def reference_totals(handed, kept, off=(), **rulings):
    """Each player's total, given the hands as handed in and as kept after the cut."""
    judged = kept if rulings.get("cut_before_elimination") else handed
    out = {name for name in handed if 9 not in off and max(judged[name].values()) >= 7}
    table = {
        n: h for n, h in kept.items() if n not in out or rulings.get("eliminated_players_count")
    }
    return {
        name: None
        if name in out
        else _total(kept[name], [h for n, h in table.items() if n != name], off, rulings)
        for name in handed
    }


def _cards(hand, off):
    whites = hand["white"] if 4 in off or hand["white"] <= 3 else 0
    oranges = hand["orange"] if 5 in off else min(hand["orange"], hand["blue"])
    points = hand["yellow"] + 2 * hand["blue"] + 3 * hand["red"] + 4 * oranges + 5 * whites
    if 13 not in off:
        points += 5 * min(whites, hand["yellow"] // 2)
    if 14 not in off:
        points += 12 * min(oranges, hand["blue"] // 3)
    return points


def _total(hand, others, off, rulings):
    points = _cards(hand, off)
    if 12 not in off and hand["red"] and all(other["red"] < hand["red"] for other in others):
        points += points if rulings.get("most_red_doubles_hand") else 3 * hand["red"]
    yellows = [hand["yellow"], *(other["yellow"] for other in others)]
    alone = [count for count in yellows if yellows.count(count) == 1]
    if 8 not in off and alone and max(alone) == hand["yellow"]:
        points += hand["yellow"] ** 2
    if 10 not in off:
        points += 10 * min(hand.values())
    attacks = 0 if 6 in off else sum(other["blue"] >= 5 for other in others)
    loss = 10 * max(attacks - (0 if 7 in off else hand["red"] // 3), 0)
    if 11 not in off and sorted(hand.values()) == [0, 1, 2, 3, 4]:
        points *= 2
        loss *= 2 if rulings.get("pyramid_doubles_attacks") else 1
    return points - loss
