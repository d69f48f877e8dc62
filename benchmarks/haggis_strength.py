"""Playing strength of the Haggis bots. The figures depend on the seed, not on the machine.

python -m benchmarks.haggis_strength            # every match: about a quarter of an hour
python -m benchmarks.haggis_strength club       # the matches whose names start with "club"
"""

import sys

from haggis_core import haggis

SEED = 2025  # no weight is fitted on these deals
MATCHES = {  # players, deals, bets
    "club-greedy": (["club", "greedy"], 500, False),
    "club-greedy-bets": (["club", "greedy"], 500, True),
    "club-beginner": (["club", "beginner"], 200, False),
    "expert-two": (["expert", "club"], 200, False),
    "expert-three": (["expert", "club", "club"], 100, False),
}

if __name__ == "__main__":
    for name, (players, deals, bets) in MATCHES.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            results = haggis.tournament(
                players, deals, SEED, bets=bets, progress=sys.stderr.isatty()
            )
            print(f"{name}: {deals} deals, {results.rounds} rounds\n{results}\n", flush=True)
