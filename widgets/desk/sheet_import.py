"""A score sheet on its way into the game: the preview, and the names that are not the game's."""

from collections.abc import Callable, Mapping
from functools import partial

from haggis_core.errors import Refusal
from haggis_core.haggle import Hand
from haggis_core.haggle.sheets import SheetError
from haggis_core.haggle.sheets.collector import Collector
from haggis_core.haggle.sheets.reader import read_sheet
from haggis_core.haggle.sheets.reading import Choices
from haggis_core.text import listing, quoted
from haggis_host.game import Game
from widgets.base import action
from widgets.desk.matching import Roster, has_names
from widgets.desk.preview import Preview

_ADD, _MATCH = "add", "is:"


class SheetImport(Preview[Collector]):
    """``save`` is given the hands under the game's names, and the notes on the sheet."""

    def __init__(
        self, game: Callable[[], Game], save: Callable[[Mapping[str, Hand], list[str]], None]
    ) -> None:
        super().__init__(partial(_read, game))
        self._game, self._save = game, save
        self._answers: dict[str, str] = {}

    def enter(
        self,
        source: str | bytes,
        choices: Choices,
        matches: Mapping[str, str | int | None],
        add_players: bool,
    ) -> None:
        """Save a sheet at once, for a caller in Python who has said how to read it."""
        found, roster = self._read(source, choices), Roster(self._game())
        found.check()
        wanted = {name: None if to is None else str(to) for name, to in matches.items()}
        for name, to in wanted.items():
            if name not in found.hands:
                raise SheetError(f"The sheet has no player {quoted(name)} to match.")
            if to is not None and not roster.find(to):
                raise SheetError(f"The game has no envelope {quoted(to)}.")
        strangers = [name for name in found.hands if name not in wanted and not roster.find(name)]
        if strangers and not add_players:
            raise SheetError(f"Not in this game: {listing(map(quoted, strangers), most=10)}.")
        self._finish(found, wanted)

    def open(self, source: str | bytes) -> Collector:
        self._answers = {}
        return super().open(source)

    def dialog(self) -> dict[str, object] | None:
        """What the preview's template needs, if a sheet is open."""
        if (found := self.found) is None:
            return None
        game = self._game()
        roster, answers = Roster(game), self._answered(found)
        try:
            players, clash = roster.assign(found.hands, _matches(answers)), ""
        except SheetError as error:
            players, clash = {}, str(error)
        return {
            **(self.context(answers) or {}),
            "answers": answers,
            "unanswered": sum(not answer for answer in answers.values()),
            "others": roster.others(found.hands) if answers else [],
            "players": {name: player for player, name in players.items()},
            "replaced": _replaced(game, {p: found.hands[name] for p, name in players.items()}),
            "clash": clash,
        }

    @action
    def answer(self, name: str, value: str) -> None:
        self._answers[name] = value

    @action
    def answer_all(self, add: bool) -> None:
        found = self.require()
        open_names = {name for name, answer in self._answered(found).items() if not answer}
        if add:
            self._answers |= dict.fromkeys(open_names, _ADD)
        else:
            self._switch({r.label for r in found.rows.values() if r.name in open_names}, on=False)

    @action
    def save(self) -> None:
        found = self.require()
        found.check()
        answers = self._answered(found)
        if waiting := [name for name, answer in answers.items() if not answer]:
            raise Refusal(f"Say whose envelope {quoted(waiting[0])} is, or leave it out.")
        self._finish(found, _matches(answers))
        self.cancel()

    def _answered(self, found: Collector) -> dict[str, str]:
        """What is to become of each name that is not the game's; empty until the host says."""
        game = self._game()
        roster, usual = Roster(game), "" if has_names(game) else _ADD
        alike = {name: _MATCH + other for name, other in roster.suggestions(found.hands).items()}
        strangers = (name for name in found.hands if not roster.find(name))
        return {name: self._answers.get(name, alike.get(name, usual)) for name in strangers}

    def _finish(self, found: Collector, matches: Mapping[str, str | None]) -> None:
        game = self._game()
        players = Roster(game).assign(found.hands, matches)
        hands = {player: found.hands[name] for player, name in players.items()}
        notes = [*found.understood, *found.brief_notes]
        if replaced := _replaced(game, hands):
            what = "hand" if len(replaced) == 1 else "hands"
            notes.append(f"The sheet replaced the {what} of {listing(replaced, most=10)}.")
        self._save(hands, notes)


def _read(current: Callable[[], Game], source: str | bytes, choices: Choices) -> Collector:
    game = current()
    found = read_sheet(source, game.rules, choices)
    if found.seed not in (None, game.seed):
        found.notes.insert(
            0,
            f"The sheet was exported with seed {found.seed}, and this game has another, so "
            "cards removed at random may differ. Start a game with that seed to repeat it.",
        )
    return found


def _matches(answers: Mapping[str, str]) -> dict[str, str | None]:
    matched = {name: answer for name, answer in answers.items() if answer.startswith(_MATCH)}
    return {name: answer.removeprefix(_MATCH) for name, answer in matched.items()}


def _replaced(game: Game, hands: Mapping[str, Hand]) -> list[str]:
    return [name for name, hand in hands.items() if hand != game.entries.get(name, hand)]
