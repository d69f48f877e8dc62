"""The tabs "New game" and "Kit"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import RuleSet
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.haggle.sheets.findings import MAX_BYTES
from haggis_core.names import clean_name
from haggis_core.text import counted
from haggis_host.class_list import read_names
from haggis_host.games import Game, fresh_seed
from haggis_host.live_haggle import Room
from widgets.base import action
from widgets.desk.base import DeskBase

_OWN, _REMIX = "own", "remix"


def file_name(game: Game, ending: str) -> str:
    """``period-3-kit.pdf``."""
    stem = "-".join(re.findall(r"[^\W_]+", game.title.lower()))
    return f"{stem or 'haggle'}-{ending}"


class Prepare(DeskBase):
    """Chooses the rules and the players, deals, and prints."""

    _choice = "original"
    _chosen_rules = haggle.ORIGINAL
    _own_rules: RuleSet | None = None
    _rule_problems: tuple[str, ...] = ()
    _listed_names = ""
    _roster_notes: tuple[str, ...] = ()
    _kit_notes: tuple[str, ...] = ()
    _printed = (0, 0)  # the game that the kit notes are about, and the pages last made

    def new_game(
        self,
        players: int | Iterable[str] = 30,
        rules: RuleSet = haggle.ORIGINAL,
        *,
        seed: int | None = None,
        title: str = "",
        minutes: int = 20,
        spares: int = 0,
        fair: bool = False,
        rule_cards: int | None = None,
    ) -> None:
        """Deal a game on paper, as ``haggle.deal`` does, and put it on the desk."""
        seed = fresh_seed() if seed is None else seed
        if isinstance(players, Iterable) and not isinstance(players, str):
            players = (clean_name(str(name)) for name in players)
        deal = haggle.deal(players, seed, rules, rule_cards=rule_cards, spares=spares, fair=fair)
        with self.games.store.write():
            self._drop_unused_lobby()
            self.games.create(rules, seed, title=title, envelopes=deal, minutes=minutes)
        self._tab, self._kit_notes = "kit", ()
        self.refresh()

    def _is_unused_lobby(self, game: Game) -> bool:
        if not game.live or game.entries or game.timer.started:
            return False
        return not Room(self.games.store, game.id).market().players

    def _drop_unused_lobby(self) -> None:
        if self.game and self._is_unused_lobby(self.game):
            self.games.delete(self.game.id)

    def _new_context(self) -> dict[str, object]:
        sets = {name: haggle.rule_set(name) for name in haggle.SHIPPED}
        options = {key: f"{r.name} ({counted(len(r.rules), 'rule')})" for key, r in sets.items()}
        options[_REMIX] = "A fresh remix that nobody can look up"
        if self._own_rules:
            options[_OWN] = f"Your file: {self._own_rules.name}"
        return {
            "options": options,
            "choice": self._choice,
            "rules": self._chosen_rules,
            "rule_problems": self._rule_problems,
            "names": self._listed_names,
            "roster_notes": self._roster_notes,
            "headcount": self.headcount,
            "limits": {"sheet": MAX_BYTES, "rules": MAX_FILE},
        }

    def _kit_context(self) -> dict[str, object]:
        game = self._game()
        pages = self._printed[1] if self._printed[0] == game.id else 0
        notes = self._kit_notes if self._printed[0] == game.id else ()
        return {"deal": game.deal, "notes": notes, "paper": self._paper, "pages": pages}

    @action
    def _choose_rules(self, value: str) -> None:
        if value == _OWN and self._own_rules:
            self._chosen_rules = self._own_rules
        else:
            name = f"remix-{fresh_seed()}" if value == _REMIX else value
            self._chosen_rules = haggle.rule_set(name)
        self._choice = value

    @action
    def _upload_rules(self, name: str, data: bytes) -> None:
        self._own_rules = RuleSet.parse(data)
        self._rule_problems = tuple(haggle.check(self._own_rules).problems)
        self._choose_rules(_OWN)

    @action
    def _upload_names(self, name: str, data: bytes) -> None:
        names, notes = read_names(data)
        self._listed_names, self._roster_notes = "\n".join(names), tuple(notes)

    @action
    def _create(
        self,
        title: str,
        players: int | None,
        names: str,
        minutes: int,
        spares: int,
        rule_cards: int | None,
        fair: bool,
        seed: int | None,
        where: str = "paper",
        **rulings: bool,
    ) -> None:
        rules = self._chosen_rules.with_rulings(**rulings)
        if where == "phones" and self.join_url:
            with self.games.store.write():
                self._drop_unused_lobby()
                seed = fresh_seed(live=True) if seed is None else seed
                self.games.create(rules, seed, title=title, live=True, minutes=minutes)
            self._tab = "room"
            return
        listed, notes = read_names(names) if names.strip() else ([], [])
        if not listed and players is None:
            raise Refusal("Give the number of players, or their names.")
        self.new_game(
            listed or players or 0,
            rules,
            seed=seed,
            title=title,
            minutes=minutes,
            spares=spares,
            fair=fair,
            rule_cards=rule_cards,
        )
        self._printed, self._kit_notes = (self._game().id, 0), tuple(notes)

    @action
    def _deal_every_rule(self) -> None:
        """The same colour cards, with enough rule cards for every rule to reach somebody."""
        game = self._game()
        deal = game.deal
        again = haggle.deal(
            [envelope.name for envelope in deal.players],
            game.seed,
            game.rules,
            rule_cards=deal.rule_cards_needed,
            spares=len(deal.spares),
        )
        envelopes = (replace(old, rules=new.rules) for old, new in zip(deal, again, strict=True))
        self.games.set_envelopes(game.id, envelopes)
        self._printed = (0, 0)

    @action
    def _download_kit(self, paper: str, cards: bool) -> None:
        from haggis_host.paper.kit import kit

        game = self._game()
        printed = kit(game.deal, title=game.title, paper=paper, cards=cards)
        self._paper, self._kit_notes = paper, tuple(filter(None, [printed.warning]))
        self._printed = game.id, printed.pages
        self.download(file_name(game, "kit.pdf"), printed.data, "application/pdf")
