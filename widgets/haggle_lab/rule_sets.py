"""Choosing the rules: a set, its cards and rulings, and a file of one's own."""

import secrets
from contextlib import suppress
from dataclasses import replace

from haggis_core import haggle
from haggis_core.haggle import RuleSet, RuleSetError
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.text import shortened
from widgets.base import Screen, action
from widgets.haggle_lab.state import OWN, set_name
from widgets.haggle_lab.table import LabTable

KEY = "haggis-notebooks/haggle-lab/rules"


class RuleSetMenu:
    """Changes the table's rules. ``own`` is the last set in use that is not one of ours."""

    max_bytes = MAX_FILE

    def __init__(self, table: LabTable, screen: Screen) -> None:
        self._table, self._screen = table, screen
        self.own: RuleSet | None = None

    @property
    def chosen(self) -> str:
        return set_name(self._table.state.rules)

    @property
    def titles(self) -> dict[str, str]:
        titles = {name: haggle.rule_set(name).name for name in haggle.SHIPPED}
        if self.own:
            titles[OWN] = f"{self.own.name} (your own)"
        titles.setdefault(self.chosen, self._table.state.rules.name)
        return titles

    def restore(self, text: str | None) -> None:
        """A stored set that cannot be read is left as it is; a link that needs it says so."""
        with suppress(RuleSetError):
            self.own = RuleSet.parse(text) if text else self.own

    @action
    def switch_rule(self, number: int, value: bool) -> None:
        rules = self._table.state.rules
        back_on = replace(rules, off=rules.off - {number})
        self._table.change("rules", back_on if value else rules.without(number))

    @action
    def switch_ruling(self, name: str, value: bool) -> None:
        self._table.change("rules", self._table.state.rules.with_rulings(**{name: value}))

    @action
    def choose(self, value: str) -> None:
        self._table.change("rules", self.own if value == OWN and self.own else value)

    @action
    def remix(self) -> None:
        self._table.change("rules", haggle.remix(1 + secrets.randbelow(99_999)))

    @action
    def upload(self, name: str, data: bytes) -> None:
        try:
            rules = RuleSet.parse(data)
        except RuleSetError as error:
            raise RuleSetError(f"{shortened(name, 60)} was not opened. {error}") from None
        self._table.change("rules", rules)
        if self.chosen == OWN:
            self._screen.store(KEY, rules.to_toml())
        self._screen.notify(f"Now scoring by “{rules.name}”.")

    @action
    def download(self) -> None:
        data = self._table.state.rules.to_toml().encode()
        self._screen.download(f"haggle-{self.chosen}.toml", data, "application/toml")
