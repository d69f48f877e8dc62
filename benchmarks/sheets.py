"""Reading and scoring a sheet takes time in proportion to its players."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from haggis_core.haggle.sheets import Sheet, SheetError

HEADINGS = "name,red,yellow,blue,orange,white\n"


def sheet(players: int) -> bytes:
    """Hands of 6 to 16 cards, so that some are cut and some eliminated."""
    rng = random.Random(players)
    hands = (rng.choices(range(5), k=rng.randint(6, 16)) for _ in range(players))
    rows = (",".join(str(hand.count(colour)) for colour in range(5)) for hand in hands)
    return (HEADINGS + "".join(f"Table {n},{row}\n" for n, row in enumerate(rows))).encode()


def best(work: Callable[[], object], runs: int = 5) -> float:
    """The least time in seconds, which is the one that other programs disturbed least."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def read_and_score(data: bytes) -> None:
    Sheet.parse(data).score()


def command(path: Path) -> None:
    script = "from haggis_app.haggle_cli import main; main()"
    subprocess.run([sys.executable, "-c", script, "score", path], check=True, capture_output=True)


def refuse(data: bytes) -> None:
    with suppress(SheetError):
        Sheet.parse(data)
        raise AssertionError("The sheet was not refused.")


def main() -> None:
    small, large = (best(partial(read_and_score, sheet(n))) for n in (1000, 10_000))
    print(f"read and score a CSV   1,000 players {small:.3f} s   10,000 players {large:.3f} s")
    print(f"ratio {large / small:.1f}")
    bare = best(partial(subprocess.run, [sys.executable, "-c", "pass"]), 3)
    with tempfile.TemporaryDirectory() as folder:
        for players in (30, 10_000):
            (path := Path(folder, "sheet.csv")).write_bytes(sheet(players))
            seconds = best(partial(command, path), 3)
            print(f"haggle score, {players:,} players: {seconds:.2f} s (bare Python {bare:.2f} s)")
    crowd = HEADINGS + "".join(f"P{n},1,0,0,0,0\n" for n in range(500_000))
    for what, data in (("20,001 players", sheet(20_001)), ("500,000 players", crowd.encode())):
        print(f"refuse {what}: {best(partial(refuse, data), 3):.2f} s")


if __name__ == "__main__":
    main()
