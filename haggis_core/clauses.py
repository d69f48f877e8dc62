"""The numbered clauses of the rules in ``seeds/``, which refusals, ledgers and levels name."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from haggis_core.errors import Refusal
from haggis_core.text import quoted

GAMES = ("haggis", "haggle")
_PACKAGE = Path(__file__).parent
# A wheel holds the seeds inside the package; a checkout holds them beside it.
SEEDS = (_PACKAGE if (_PACKAGE / "seeds").is_dir() else _PACKAGE.parent) / "seeds"
_HEADING = re.compile(r"(?P<number>\d+)\. (?P<title>.+) `(?P<id>[\w.-]+)`")


@dataclass(frozen=True)
class Clause:
    """One rule. ``text`` is Markdown, and its ``Example:`` paragraphs quote cards."""

    id: str
    number: int
    title: str
    section: str
    text: str

    @property
    def game(self) -> str:
        """``haggis`` or ``haggle``."""
        return self.id.partition(".")[0]


@cache
def _document(game: str) -> str:
    return (SEEDS / f"{game}.md").read_text(encoding="utf-8")


def credit(game: str) -> str:
    """The paragraphs under a game's title."""
    return _document(game).split("\n## ")[0].partition("\n")[2].strip()


@cache
def clauses(game: str) -> tuple[Clause, ...]:
    """Every clause of ``"haggis"`` or ``"haggle"``, in reading order."""
    found = []
    for part in _document(game).split("\n## ")[1:]:
        section, *blocks = part.split("\n### ")
        for block in blocks:
            heading, _, text = block.partition("\n")
            match = _HEADING.fullmatch(heading.strip())
            if match is None:
                raise RuntimeError(
                    f"seeds/{game}.md: {heading!r} needs a number, a title and an id."
                )
            name = section.partition("\n")[0].strip()
            found.append(
                Clause(match["id"], int(match["number"]), match["title"], name, text.strip())
            )
    return tuple(found)


def clause(clause_id: str) -> Clause:
    """The clause with this id, such as ``haggis.sequence.suits``."""
    game = clause_id.partition(".")[0]
    for each in clauses(game) if game in GAMES else ():
        if each.id == clause_id:
            return each
    raise Refusal(f"The rules have no clause called {quoted(clause_id)}.")
