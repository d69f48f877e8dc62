"""The searchable rules, and the player aid."""

import re
from collections.abc import Mapping
from itertools import groupby

import traitlets

from haggis_core import haggis, haggle
from haggis_core.clauses import GAMES, Clause, clause, clauses, credit
from haggis_core.errors import Refusal
from haggis_core.text import quoted
from widgets.base import Screen, action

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
    search = traitlets.Unicode(help="Words that every clause on show contains.")
    aid = traitlets.Bool(help="Whether the player aid takes the place of the clauses.")

    def __init__(self, game: str = "haggis", search: str = "", *, routed: bool = False) -> None:
        super().__init__(routed=routed)
        self._marked = ""
        self.game, self.search = game, search
        self.refresh()

    @property
    def found(self) -> list[Clause]:
        """The clauses on show. In a search, those whose titles match come first."""
        words = re.findall(r"\w+", self.search.casefold().replace("color", "colour"))
        if not words:
            return list(clauses(self.game))
        stems = [word.removesuffix("s") if len(word) > 3 else word for word in words]
        matching = [
            each
            for game in GAMES
            for each in clauses(game)
            if all(stem in f"{each.id} {each.title} {each.text}".casefold() for stem in stems)
        ]
        return sorted(matching, key=lambda each: -sum(s in each.title.casefold() for s in stems))

    def context(self) -> Mapping[str, object]:
        searching = bool(self.search.strip())
        sections = groupby(self.found, lambda each: "Results" if searching else each.section)
        return {
            "screen": self,
            "searching": searching,
            "sections": [(name, list(members)) for name, members in sections],
            "credit": credit(self.game),
            "marked": self._marked,
            "haggis": haggis,
            "haggle": haggle,
        }

    def address(self) -> Mapping[str, str]:
        if self._marked:
            return {"clause": self._marked}
        params = {"game": self.game, "search": self.search, "aid": "1" if self.aid else ""}
        return {key: value for key, value in params.items() if value not in ("", "haggis")}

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
    def _look_for(self, value: str) -> None:
        self.search, self._marked = value[:_LONGEST_SEARCH], ""

    @action
    def _jump(self, clause_id: str) -> None:
        self._choose(clause(clause_id).id.partition(".")[0])
        self._marked = clause_id
