"""How long a playtest with trading takes, beside one without, and which sets it flags.

python -m benchmarks.haggle_playtest [PLAYERS [SEEDS]]
"""

import sys
import time

from haggis_core import haggle

GOODS = "apple bean corn date egg fig grape honey ice jam kale lime mint nut oat pea"


def sixteen_goods() -> haggle.RuleSet:
    """The most goods, with five rules that compare with the table and five majorities."""
    values = {name: place % 7 + 1 for place, name in enumerate(GOODS.split())}
    names, clues = list(values), [f"{name} = {value}" for name, value in values.items()]
    tables = [f'[[colours]]\nname = "{name}"\nvalue = {value}' for name, value in values.items()]
    rules = [f'kind = "value"\nclues = {clues[start::4]}' for start in range(4)]
    for a, b in zip(names[:5], names[8:], strict=False):
        rules.append(f'kind = "bonus"\nwhen = "{a} + {b} > average({a}) + 1"\npoints = "2 * {a}"')
        rules.append(f'kind = "majority"\ncolour = "{b}"\nties = "next"\npoints = 15')
    tables += [f"[[rules]]\n{rule}" for rule in rules]
    return haggle.RuleSet.parse("\n".join(['version = 2\nname = "Sixteen"', *tables]))


def sets() -> dict[str, haggle.RuleSet]:
    big = haggle.ORIGINAL.to_toml().replace('points = "squared"', "points = 200")
    named = {name: haggle.rule_set(name) for name in (*haggle.SHIPPED, "remix-1")}
    return named | {"sixteen goods": sixteen_goods(), "200 points": haggle.RuleSet.parse(big)}


def main(players: int = 30, seeds: int = 1) -> None:
    print(f"{players} players: seconds without and with trading; games; most that a rule decides")
    for name, rules in sets().items():
        for seed in range(seeds):
            start = time.perf_counter()
            haggle.check(rules, players, seed)
            middle = time.perf_counter()
            report = haggle.check(rules, players, seed, trading=True, progress=False)
            times = f"{middle - start:5.1f} {time.perf_counter() - middle:5.1f}"
            found = report.trading
            verdict = f"{len(report.problems)} problems, {len(report.warnings)} warnings"
            print(
                f"{name:14} {times} {found.games:3} {max(found.decides.values()):5.0%}  {verdict}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
