"""The tabs "Ledgers", "Debrief" and "Past games", and the exports."""

from datetime import datetime

from haggis_core.errors import Refusal
from haggis_host.games import Game
from haggis_host.paper import exports, report
from widgets.base import action
from widgets.desk.base import MOST_ROWS, DeskBase
from widgets.desk.prepare import file_name
from widgets.desk.tally import tally
from widgets.live import debrief

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Results(DeskBase):
    """What is left to do once the winner is known."""

    _ledger = ""
    _slip_warning = ""
    _deleting = 0
    _debriefed: tuple[Game | None, list[report.Section]] = (None, [])

    def _sections(self, game: Game) -> list[report.Section]:
        if self._debriefed[0] != game:
            result = game.score()
            live = debrief.sections(self.games.store, game, result) if result else []
            self._debriefed = game, [*report.sections(result, game.dealt), *live]
        return self._debriefed[1]

    def _ledgers_context(self) -> dict[str, object]:
        game = self._game()
        result = game.score()
        return {
            "ranking": result.ranking[:MOST_ROWS],
            "chosen": result.get(self._ledger) or next(iter(result.ranking), None),
            "warnings": [*tally(game).warnings, *filter(None, [self._slip_warning])],
            "paper": self._paper,
        }

    def _debrief_context(self) -> dict[str, object]:
        return {"sections": self._sections(self._game()), "most_rows": MOST_ROWS}

    def _past_context(self) -> dict[str, object]:
        past = [(game, _when(game.created)) for game in self.games.past()]
        deleting = next((game for game, _ in past if game.id == self._deleting), None)
        return {"past": past, "deleting": deleting, "path": self.games.store.path}

    @action
    def _show_ledger(self, name: str) -> None:
        self._ledger = name

    @action
    def _export(self, kind: str, paper: str = "a4") -> None:
        game = self._game()
        if kind == "rules":
            self.download(
                file_name(game, "rules.toml"), game.rules.to_toml().encode(), "text/plain"
            )
        elif not game.entries:
            raise Refusal("There is nothing to export until an envelope has been entered.")
        elif kind == "csv":  # Excel takes a CSV for UTF-8 only if it starts with the mark
            data = exports.to_csv(game.score()).encode("utf-8-sig")
            self.download(file_name(game, "scores.csv"), data, "text/csv")
        elif kind == "xlsx":
            data = exports.to_xlsx(game.score(), self._sections(game))
            self.download(file_name(game, "scores.xlsx"), data, _XLSX)
        else:
            from haggis_host.paper.slips import slips

            printed = slips(game.score(), title=game.title, paper=paper)
            self._paper, self._slip_warning = paper, printed.warning
            self.download(file_name(game, "slips.pdf"), printed.data, "application/pdf")

    @action
    def _reopen(self, game_id: int) -> None:
        self.games.reopen(game_id)
        self._tab = self._slip_warning = ""

    @action
    def _ask_delete(self, game_id: int = 0) -> None:
        self._deleting = game_id

    @action
    def _delete(self, game_id: int) -> None:
        self.games.delete(game_id)
        self._deleting = 0


def _when(moment: float) -> str:
    local = datetime.fromtimestamp(moment)
    return f"{local.day} {local:%B %Y, %H:%M}"
