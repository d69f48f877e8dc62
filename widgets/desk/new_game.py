"""The tab "New game": who plays, by which rules, on paper or on phones."""

from collections.abc import Callable

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import RuleSet
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.text import counted
from haggis_host.class_list import read_names
from haggis_host.games import Games, fresh_seed
from widgets.base import action

_OWN, _REMIX = "own", "remix"


class NewGame:
    """The form. ``started`` is told the notes on the class list once a game is on the desk."""

    def __init__(self, games: Games, headcount: int, started: Callable[[list[str]], None]) -> None:
        self._games, self._headcount, self._started = games, headcount, started
        self._choice = "original"
        self._chosen_rules = haggle.ORIGINAL
        self._own_rules: RuleSet | None = None
        self._rule_problems: tuple[str, ...] = ()
        self._names: list[str] = []
        self._notes: list[str] = []

    def context(self) -> dict[str, object]:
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
            "names": "\n".join(self._names),
            "roster_notes": self._notes,
            "headcount": self._headcount,
            "limits": {"sheet": MAX_BYTES, "rules": MAX_FILE},
        }

    @action
    def choose_rules(self, value: str) -> None:
        if value == _OWN and self._own_rules:
            self._chosen_rules = self._own_rules
        else:
            name = f"remix-{fresh_seed()}" if value == _REMIX else value
            self._chosen_rules = haggle.rule_set(name)
        self._choice = value

    @action
    def upload_rules(self, name: str, data: bytes) -> None:
        self._own_rules = RuleSet.parse(data)
        self._rule_problems = tuple(haggle.check(self._own_rules).problems)
        self.choose_rules(_OWN)

    @action
    def upload_names(self, name: str, data: bytes) -> None:
        self._names, self._notes = read_names(data)

    @action
    def create(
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
        rules, live = self._chosen_rules.with_rulings(**rulings), where == "phones"
        seed = fresh_seed(live) if seed is None else seed
        if live:
            self._games.create(rules, seed, title=title, live=True, minutes=minutes)
            return self._started([])
        listed, notes = read_names(names) if names.strip() else ([], [])
        who = listed or players
        if who is None:
            raise Refusal("Give the number of players, or their names.")
        deal = haggle.deal(who, seed, rules, rule_cards=rule_cards, spares=spares, fair=fair)
        self._games.create(rules, seed, title=title, envelopes=deal, minutes=minutes)
        return self._started(notes)
