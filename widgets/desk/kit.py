"""The tab "Kit": the deal, ready to print."""

from dataclasses import replace

from haggis_core import haggle
from widgets.base import action
from widgets.desk.current import CurrentGame
from widgets.desk.downloads import Downloads


class Kit:
    def __init__(self, current: CurrentGame, downloads: Downloads) -> None:
        self._current, self._downloads = current, downloads
        self._pages = 0
        self.notes: tuple[str, ...] = ()

    def context(self) -> dict[str, object]:
        return {"deal": self._current.require().deal, "notes": self.notes, "pages": self._pages}

    @action
    def deal_every_rule(self) -> None:
        """The same colour cards, with enough rule cards for every rule to reach somebody."""
        game = self._current.require()
        deal = game.deal
        again = haggle.deal(
            [envelope.name for envelope in deal.players],
            game.seed,
            game.rules,
            rule_cards=deal.rule_cards_needed,
            spares=len(deal.spares),
        )
        envelopes = (replace(old, rules=new.rules) for old, new in zip(deal, again, strict=True))
        self._current.games.set_envelopes(game.id, envelopes)
        self._pages, self.notes = 0, ()

    @action
    def download(self, paper: str, cards: bool) -> None:
        from haggis_host.paper.kit import kit

        game = self._current.require()
        minutes = round(game.timer.length / 60)
        printed = kit(
            game.deal, title=game.title, paper=paper, cards=cards, fair=game.fair, minutes=minutes
        )
        self._pages, self.notes = printed.pages, tuple(filter(None, [printed.warning]))
        self._downloads.paper = paper
        self._downloads.send(game, "kit.pdf", printed.data)
