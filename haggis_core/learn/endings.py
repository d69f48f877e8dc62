"""Two-player endings that the exact solver has proved, easiest first.

``scripts/find_endings.py`` writes ``endings.txt``: your hand, Fox's hand, and Fox's lead if any.
"""

from importlib.resources import files

from haggis_core.learn.kinds.rounds import PlayOut
from haggis_core.learn.runner import Stage

ID = "endings"


def ending(number: int, line: str) -> PlayOut:
    """The level for one line of the file."""
    mine, theirs, lead = (part.strip() for part in line.split("|"))
    return PlayOut(
        "Go out first, against any defence.",
        id=str(number),
        title=f"Ending {number}",
        teaches="haggis.goal",
        hands=(mine, theirs),
        leader=1 if lead else 0,
        opening=lead,
    )


def load() -> Stage:
    """The stage of all the endings."""
    text = (files("haggis_core.learn") / "endings.txt").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    levels = [ending(number, line) for number, line in enumerate(lines, start=1)]
    return Stage(ID, "Endings", levels, summary="Go out first against any defence.")
