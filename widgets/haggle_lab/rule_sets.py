"""Choosing the rules: a set, its cards and rulings, and a file of one's own."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import RuleSet, RuleSetError
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.text import counted, listing, shortened
from widgets.base import Screen, action
from widgets.haggle_lab.editing.shelf import Shelf
from widgets.haggle_lab.state import OWN, NeedsFile, file_mark, from_address, set_name
from widgets.haggle_lab.table import LabTable

KEY = "haggis-notebooks/haggle-lab/rules"
_MOST_FILES = 20


class RuleSetMenu:
    """Changes the table's rules. It remembers the files opened, and the browser keeps the last."""

    max_bytes = MAX_FILE

    def __init__(self, table: LabTable, screen: Screen, shelf: Shelf) -> None:
        self._table, self._screen, self._shelf = table, screen, shelf
        self.deleting = False
        self._files: dict[str, RuleSet] = {}
        self._waiting: Mapping[str, str] = {}  # a link whose file has yet to be opened

    @property
    def own(self) -> RuleSet | None:
        """The set in use if it is neither ours nor on the shelf, or else the last file."""
        if self.chosen == OWN:
            return self._table.rules
        return next((it for it in reversed(self._files.values()) if it not in self._shelf), None)

    @property
    def chosen(self) -> str:
        rules = self._table.rules
        return file_mark(rules) if rules in self._shelf else set_name(rules)

    @property
    def titles(self) -> dict[str, str]:
        titles = {name: haggle.rule_set(name).name for name in haggle.SHIPPED}
        met = Counter[str]()
        for mark, rules in self._shelf.sets.items():
            met[rules.name] += 1
            later = f", copy {met[rules.name]}" * (met[rules.name] > 1)
            titles[mark] = f"{rules.name} (yours{later})"
        if self.own:
            titles[OWN] = f"{self.own.name} (opened here)"
        titles.setdefault(self.chosen, self._table.rules.name)
        return titles

    @property
    def namesakes(self) -> list[str]:
        """How each other set of this name on the shelf differs from the one in use."""
        rules = self._table.rules
        return [
            f"“{self.titles[mark]}” differs in {_differences(rules, other)}."
            for mark, other in self._shelf.sets.items()
            if other.name == rules.name and mark != self.chosen
        ]

    @property
    def is_shelved(self) -> bool:
        return self._table.rules in self._shelf

    @property
    def is_a_file(self) -> bool:
        """Whether the set in use was opened from a file, which its address can name."""
        return file_mark(self._table.rules) in self._files and not self.is_shelved

    def restore(self, text: str | None) -> None:
        """A stored set that cannot be read is left as it is; a link that needs it says so."""
        with suppress(RuleSetError):
            self._remember(RuleSet.parse(text or ""))

    def keep(self) -> None:
        """Store the set in use if it came from a file, so that a reload finds it."""
        if self.is_a_file:
            self._remember(self._table.rules)
            self._screen.store(KEY, self._table.rules.to_toml())

    def follow(self, link: Mapping[str, str]) -> None:
        """Lay out an address. One that raises `NeedsFile` is laid out once its file is opened."""
        self._waiting = {}
        try:
            self._table.lay_out(from_address(link, self._files))
        except NeedsFile:
            self._waiting = link
            raise
        if self.chosen == OWN and "set" in link and not self.is_a_file:
            with suppress(Refusal):  # with a full shelf, the address still holds it
                self._shelf.put(self._table.rules)
        elif self.chosen == OWN and not link.get("file") and "set" not in link:
            name = self._table.rules.name
            self._screen.notify(f"This link names no file. Scoring by your last one, “{name}”.")

    def _remember(self, rules: RuleSet) -> None:
        mark = file_mark(rules)
        others = [item for item in self._files.items() if item[0] != mark]
        self._files = dict([*others[-_MOST_FILES:], (mark, rules)])

    def _play_by(self, rules: RuleSet) -> None:
        before = self._table.state.hand
        self._table.play_by(rules)
        after = self._table.state.hand
        if after != before:
            lost = before.size - after.size
            aside = f" {counted(lost, 'card')} set aside until you switch back." * (lost > 0)
            self._screen.notify(f"In “{rules.name}” you hold {after.words}.{aside}")

    @action
    def switch_rule(self, number: int, value: bool) -> None:
        rules = self._table.rules
        self._play_by(replace(rules, off=rules.off - {number}) if value else rules.without(number))

    @action
    def switch_ruling(self, name: str, value: bool) -> None:
        self._play_by(self._table.rules.with_rulings(**{name: value}))

    @action
    def choose(self, value: str) -> None:
        own = self.own if value == OWN else self._shelf.sets.get(value)
        self._play_by(own or haggle.rule_set(value))

    @action
    def ask_to_delete(self, sure: bool) -> None:
        self.deleting = sure

    @action
    def delete(self) -> None:
        """Take the set in use off the shelf."""
        if self.deleting:
            self._shelf.remove(self._table.rules)
            self._shelf.deleted.add(self._table.rules)
            self.deleting = False
            self._play_by(haggle.ORIGINAL)

    @action
    def remix(self) -> None:
        self._play_by(haggle.remix(1 + secrets.randbelow(99_999)))

    @action
    def upload(self, name: str, data: bytes) -> None:
        try:
            rules = RuleSet.parse(data)
        except RuleSetError as error:
            raise RuleSetError(f"{shortened(name, 60)} was not opened. {error}") from None
        link, mark = self._waiting, file_mark(rules)
        self._remember(rules)
        fits = bool(link) and link.get("file", mark) == mark
        other = " It is not the file that the link was made with." * (bool(link) and not fits)
        self._screen.notify(f"Now scoring by “{rules.name}”.{other}")
        if fits:
            self._waiting = {}
            self._table.change(from_address(link, {mark: rules}))
        else:
            self._play_by(rules)
        self.keep()

    @action
    def download(self) -> None:
        rules = self._table.rules
        words = re.findall(r"\w+", rules.name.lower()) if self.is_shelved else [self.chosen]
        name = "-".join(["haggle", *words])
        self._screen.download(f"{name}.toml", rules.to_toml().encode(), "application/toml")


def _differences(one: RuleSet, other: RuleSet) -> str:
    mine, theirs = ({(r.number, r.title, r.text) for r in it.all_rules} for it in (one, other))
    cards = sorted({number for number, _, _ in mine ^ theirs})
    parts = ["its goods"] * (one.colours != other.colours)
    parts += [f"card{'s' * (len(cards) > 1)} {listing(cards, most=5)}"] * bool(cards)
    return ", and in ".join(parts) or "its settings"
