"""The searchable rules, and the player aid."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

import traitlets

from haggis_core import haggis, haggle
from haggis_core.clauses import GAMES, Clause, clause, clauses, credit
from haggis_core.errors import Refusal
from haggis_core.text import quoted
from widgets.base import SameAs, Screen, action, result
from widgets.rules.search import Results, search

_LONGEST_SEARCH = 100


class Rules(Screen):
    """The clauses of ``game``, or those of both games that match ``search``.

    Raises `TraitError` for a game other than ``haggis`` or ``haggle``.

    >>> Rules(search="rainbow bomb").found[0].id.startswith("haggis.bomb")
    True
    """

    template = "rules/rules.html"
    styles = ("rules/rules.css",)
    route = "rules"
    game = traitlets.Enum(GAMES, "haggis", help="Whose rules are shown.")
    search = traitlets.Unicode(help="The words, or the question, to find clauses for.")
    aid = traitlets.Bool(help="Whether the player aid takes the place of the clauses.")
    value = SameAs("search")

    def __init__(
        self, game: str = "haggis", search: str = "", *, routed: bool = False, **keywords: Any
    ) -> None:
        super().__init__(routed=routed, **keywords)
        self._routed, self._marked = routed, ""
        self.game, self.search = game, search
        self.refresh()

    @result
    def found(self) -> list[Clause]:
        """The clauses on show. In a search the best of ``game`` come first, and secrets last."""
        return self._results().clauses

    def _results(self) -> Results:
        if not self.search.strip():
            return Results(list(clauses(self.game)))
        results = search(self.search[:_LONGEST_SEARCH])
        results.clauses.sort(key=lambda each: (self._is_secret(each), each.game != self.game))
        return results

    def _is_secret(self, each: Clause) -> bool:
        """Whether it would tell Haggle's rule cards to somebody who has not asked for them."""
        return each.game == "haggle" != self.game and each.section != "Playing"

    def context(self) -> Mapping[str, object]:
        results = self._results()
        sections = groupby(results.clauses, lambda each: each.section)
        return {
            "screen": self,
            "routed": self._routed,
            "searching": bool(self.search.strip()),
            "results": results,
            "secrets": list(filter(self._is_secret, results.clauses)),
            "sections": [(name, list(members)) for name, members in sections],
            "credit": credit(self.game),
            "marked": self._marked,
            "haggis": haggis,
            "haggle": haggle,
        }

    def address(self) -> Mapping[str, str]:
        if self._marked:
            return {"clause": self._marked}
        game = "" if self.game == "haggis" else self.game
        params = {"game": game, "search": self.search, "aid": "1" if self.aid else ""}
        return {key: value for key, value in params.items() if value}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._choose(params.get("game", "haggis"), "aid" in params)
        self._look_for(params.get("search", ""))
        if "clause" in params:
            self._jump(params["clause"])

    @action
    def _choose(self, game: str, aid: bool = False) -> None:
        if game not in GAMES:
            raise Refusal(f"There are rules for haggis and haggle, but not for {quoted(game)}.")
        self.game, self.aid, self.search, self._marked = game, aid, "", ""

    @action
    def _show_aid(self, aid: bool) -> None:
        self.aid, self._marked = aid, ""

    @action
    def _look_for(self, value: str) -> None:
        self.search, self._marked = value[:_LONGEST_SEARCH], ""

    @action
    def _jump(self, clause_id: str) -> None:
        self._choose(clause(clause_id).game)
        self._marked = clause_id
