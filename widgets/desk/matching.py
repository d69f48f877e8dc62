"""Whose envelope a name stands for, be it typed, pasted or uploaded."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from haggis_core.errors import NotationError
from haggis_core.haggle import Envelope
from haggis_core.haggle.sheets import SheetError
from haggis_core.names import name_key, name_words, typed_key
from haggis_core.text import listing, quoted
from haggis_host.game import Game

_NUMBER = re.compile(r"(?:envelope|no\.?|#)? ?([1-9]\d{0,3})")
_LONGEST_NAME = 8  # words
_MOST_RESPELT = 30  # more strangers than this are another class, not slips of the pen


class Roster:
    """The names in a game: on its envelopes, or entered since."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._known = {name_key(name): name for name in (*game.dealt, *game.entries)}
        self._as_typed = {typed_key(name): name for name in self._known.values()}
        self._numbered = {envelope.number: envelope.name for envelope in game.envelopes}

    def find(self, name: str) -> str | None:
        """The name as the game spells it. An envelope's number stands for its name."""
        key = name_key(name)
        number = _NUMBER.fullmatch(key)
        known = self._known.get(key) or self._as_typed.get(typed_key(name))
        return known or (self._numbered.get(int(number[1])) if number else None)

    def begun(self, name: str) -> dict[int, str]:
        """The envelopes, by number, whose names hold all the words of this one."""
        words = set(name_words(name))
        if not (words and has_names(self._game)):
            return {}
        return {n: other for n, other in self._numbered.items() if words <= set(name_words(other))}

    def with_colon(self, line: str) -> str:
        """A line that starts with an envelope's name needs no colon. After a number, it does."""
        words = [] if re.search("[:=：\t]", line) else line.split()
        for count in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
            name = " ".join(words[:count])
            if not _NUMBER.fullmatch(name_key(name)) and self.find(name):
                return f"{name}: {' '.join(words[count:])}"
        return line

    def typed(self, name: str) -> str:
        """Whom a typed name stands for. Refuses one that may be a slip rather than a latecomer."""
        if found := self.find(name):
            return found
        entered, named = self._game.entries, has_names(self._game)
        by_numbers = named or any(each in entered for each in self._numbered.values())
        if by_numbers and (number := _NUMBER.fullmatch(name_key(name))):
            raise NotationError(
                f"There is no envelope {number[1]}: they run from 1 to {len(self._numbered)}."
            )
        alike = {f"{other} (envelope {n})": other for n, other in self.begun(name).items()}
        match list(alike.values()):
            case []:
                return name
            case [only] if only not in entered:
                return only
        raise NotationError(
            f"{quoted(name)} could be {listing(alike, 'or', most=3)}. "
            "Type the number, or a fuller name."
        )

    def nearly(self, name: str) -> Envelope | None:
        """The envelope whose name this nearly is, if it is not on the list itself."""
        if self.find(name) or not has_names(self._game):
            return None
        listed = {name_key(it.name): it for it in self._game.deal.players}
        close = get_close_matches(name_key(name), listed, n=1, cutoff=0.65)
        return listed[close[0]] if close else None

    def check_spelling(self, name: str) -> None:
        """Refuse a name that is not on the list, but is nearly that of an envelope."""
        if meant := self.nearly(name):
            raise NotationError(
                f"{quoted(name)} is not on the list. Did you mean {meant.name} "
                f"(envelope {meant.number})? For a latecomer, save the line again."
            )

    def others(self, names: Collection[str]) -> list[str]:
        """The game's names for which none of these stands."""
        taken = set(map(self.find, names))
        return [name for name in self._known.values() if name not in taken]

    def suggestions(self, names: Collection[str]) -> dict[str, str]:
        """For a name that is not the game's, the only one that has its words or nearly so."""
        alike: dict[tuple[str, ...], list[str]] = {}
        for other in self.others(names):
            alike.setdefault(name_words(other), []).append(other)
        found = {name: alike.get(name_words(name), []) for name in names if not self.find(name)}
        if has_names(self._game) and len(found) <= _MOST_RESPELT:
            awaited = [other for others in alike.values() for other in others]
            awaited = [other for other in awaited if other not in self._game.entries]
            found = {
                name: same
                or [other for other in self.begun(name).values() if other in awaited]
                or get_close_matches(name, awaited, n=2, cutoff=0.85)
                for name, same in found.items()
            }
        return {name: others[0] for name, others in found.items() if len(others) == 1}

    def assign(self, names: Collection[str], matches: Mapping[str, str | None]) -> dict[str, str]:
        """For each player, the sheet's name for them. A match of ``None`` leaves a name out."""
        players: dict[str, str] = {}
        for name in names:
            if (wanted := matches.get(name, name)) is None:
                continue
            player = self.find(wanted) or wanted
            if players.setdefault(player, name) != name:
                raise SheetError(
                    f"{quoted(players[player])} and {quoted(name)} both stand for "
                    f"{quoted(player)}. Leave one out."
                )
        return players


def has_names(game: Game) -> bool:
    """Whether it was dealt to a list of names, and not to a headcount."""
    return any(e.name != f"Player {e.number}" for e in game.envelopes if not e.spare)
