"""The tabs "Ledgers" and "Debrief", and the exports."""

from haggis_core.errors import Refusal
from haggis_host import live_report
from haggis_host.game import Game
from haggis_host.paper import exports, report
from widgets.base import action
from widgets.desk.current import MOST_ROWS, CurrentGame
from widgets.desk.downloads import Downloads
from widgets.desk.tally import tally


class Results:
    """What is left to do once the winner is known."""

    def __init__(self, current: CurrentGame, downloads: Downloads) -> None:
        self._current, self._downloads = current, downloads
        self._ledger = self._slip_warning = ""
        self._debriefed: tuple[Game | None, list[report.Section]] = (None, [])

    def ledgers_context(self) -> dict[str, object]:
        game = self._current.require()
        result = game.score()
        return {
            "ranking": result.ranking[:MOST_ROWS],
            "chosen": result.get(self._ledger) or next(iter(result.ranking), None),
            "picked": self._ledger in result,
            "warnings": [*tally(game).warnings, *filter(None, [self._slip_warning])],
        }

    def forget_ledger(self) -> None:
        """So that the tab next opens at its top, and not on the ledger last chosen."""
        self._ledger = ""

    def debrief_context(self) -> dict[str, object]:
        return {"sections": self._sections(self._current.require()), "most_rows": MOST_ROWS}

    @action
    def show_ledger(self, name: str) -> None:
        self._ledger = name

    @action
    def export(self, kind: str, paper: str = "a4") -> None:
        game, send = self._current.require(), self._downloads.send
        if kind == "rules":
            send(game, "rules.toml", game.rules.to_toml().encode())
        elif not game.entries:
            raise Refusal("There is nothing to export until an envelope has been entered.")
        elif kind == "csv":  # Excel takes a CSV for UTF-8 only if it starts with the mark
            send(game, "scores.csv", exports.to_csv(game.score()).encode("utf-8-sig"))
        elif kind == "xlsx":
            send(game, "scores.xlsx", exports.to_xlsx(game.score(), self._sections(game)))
        else:
            from haggis_host.paper.slips import slips

            printed = slips(game.score(), title=game.title, paper=paper)
            self._downloads.paper, self._slip_warning = paper, printed.warning
            send(game, "slips.pdf", printed.data)

    def _sections(self, game: Game) -> list[report.Section]:
        if self._debriefed[0] != game:
            result = game.score()
            live = live_report.sections(self._current.games.store, game, result) if result else []
            self._debriefed = game, [*report.sections(result, game.dealt), *live]
        return self._debriefed[1]
