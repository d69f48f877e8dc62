"""What a rule can count about a player besides cards: trades made, and partners traded with."""

import re
from collections.abc import Mapping, Sequence

from haggis_core.errors import NotationError
from haggis_core.text import counted

NAMES = ("trades", "partners")
MAX_DEALINGS = 100_000

Dealings = tuple[tuple[str, int], ...]
"""Those of the ``NAMES`` that have been stated, in that order, each with its number."""

_WORD = r"(?:trading )?(trade|partner)s?"
_BEFORE = re.compile(rf"(?<![\d.−-])(\d{{1,9}}|no) ?{_WORD}(?![a-z]| ?[:=])")
_AFTER = re.compile(rf"\b{_WORD} ?[:= ] ?(\d{{1,9}})\b(?![./]\d)")


def stated(numbers: Mapping[str, int], wanted: Sequence[str]) -> Dealings:
    """The ``wanted`` numbers. Raises `NotationError` if they cannot be true."""
    dealings = tuple((name, numbers[name]) for name in NAMES if name in wanted and name in numbers)
    if any(number > MAX_DEALINGS for _, number in dealings):
        raise NotationError(f"Trades and partners are counted up to {MAX_DEALINGS:,}.")
    if len(dealings) == len(NAMES):
        trades, partners = numbers["trades"], numbers["partners"]
        if partners > trades or (trades and not partners):
            raise NotationError(
                f"{counted(trades, 'trade')} cannot have been made with "
                f"{counted(partners, 'partner')}."
            )
    return dealings


def filled(dealings: Dealings, wanted: Sequence[str]) -> Dealings:
    """Each of the ``wanted`` numbers. A player who has not stated one has made none."""
    known = dict(dealings)
    return tuple((name, known.get(name, 0)) for name in wanted)


def words(dealings: Dealings) -> list[str]:
    """``4 trades``, ``1 partner``."""
    return [counted(number, name.removesuffix("s")) for name, number in dealings]


def split_text(text: str) -> tuple[str, dict[str, int]]:
    """Take ``4 trades`` or ``trades: 4`` out of a hand's text, which is in small letters."""
    found: dict[str, int] = {}

    def take(word: str, number: str) -> str:
        if f"{word}s" in found:
            raise NotationError(f"The number of {word}s is given twice.")
        found[f"{word}s"] = 0 if number == "no" else int(number)
        return ","

    # In "3r trades 4 partners 2" the 4 stands before a word that it does not count.
    if not text.endswith(("trade", "trades", "partner", "partners")):
        text = _AFTER.sub(lambda match: take(match[1], match[2]), text)
    text = _BEFORE.sub(lambda match: take(match[2], match[1]), text)
    return text.strip(" ,;") if found else text, found
