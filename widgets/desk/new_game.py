"""The tab "New game": who plays, by which rules, on paper or on phones."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import RuleSet
from haggis_core.haggle.rulesets import links
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.text import counted, quoted
from haggis_host.class_list import read_class_list
from haggis_host.game import DamagedGame
from haggis_host.games import Games, fresh_seed
from widgets.base import action
from widgets.desk.preview import Preview

_OWN, _REMIX = "own", "remix"


@dataclass(frozen=True)
class _Plan:
    """A game as the form asks for it. It has both ``names`` and ``players`` if they disagree."""

    title: str
    names: list[str]
    players: int | None
    rules: RuleSet
    seed: int
    live: bool
    minutes: int
    spares: int
    rule_cards: int | None
    fair: bool


class NewGame:
    """The form. ``started`` is called once a game is on the desk."""

    def __init__(self, games: Games, headcount: int, started: Callable[[], None]) -> None:
        self._games, self._usual_headcount, self._started = games, headcount, started
        self.class_names: Callable[[], list[str]] = list
        self.class_list = Preview(read_class_list)
        self._choice = "original"
        self._chosen_rules = haggle.ORIGINAL
        self._own_rules: RuleSet | None = None
        self._rule_problems: tuple[str, ...] = ()
        self._fields: dict[str, str | bool] = {}
        self._clear_form()
        self._restore()

    def _restore(self) -> None:
        with suppress(ValueError, TypeError, LookupError):  # none, or a damaged one
            draft = json.loads(self._games.draft())
            self._fields, self._headcount = dict(draft["fields"]), int(draft["headcount"])
            if draft["own_rules"]:
                self._take_rules(draft["own_rules"])
            self._choose(draft["rules"])

    def _keep(self) -> None:
        draft = {
            "fields": self._fields,
            "headcount": self._headcount,
            "rules": self._choice,
            "own_rules": self._own_rules and self._own_rules.to_toml(),
        }
        self._games.set_draft(json.dumps(draft))

    def _clear_form(self) -> None:
        self._headcount = self._usual_headcount  # what the form offers, as opposed to what is typed
        self._offered: set[int] = set()
        self._fields = {}
        self._checked_names: list[str] = []
        self._plan: _Plan | None = None

    def context(self) -> dict[str, object]:
        sets = {name: haggle.rule_set(name) for name in haggle.SHIPPED}
        options = {key: f"{r.name} ({counted(len(r.rules), 'rule')})" for key, r in sets.items()}
        options[_REMIX] = "A fresh remix that nobody can look up"
        if self._own_rules:
            options[_OWN] = f"Your set: {self._own_rules.name}"
        offered = {"players": self._headcount, "minutes": 20, "spares": 2, "fair": True}
        return {
            "options": options,
            "choice": self._choice,
            "rules": self._chosen_rules,
            "rule_problems": self._rule_problems,
            "fields": {**offered, **self._chosen_rules.rulings, **self._fields},
            "class_list": self.class_list.context(),
            "plan": self._plan,
            "unfinished": self._unfinished() if self._plan else "",
            "limits": {"sheet": MAX_BYTES, "rules": MAX_FILE},
        }

    @action
    def remember(self, field: str, value: str | bool) -> None:
        """Keep what is typed, so that it outlives a look at another tab, and a reload."""
        self._fields[field] = value
        if field == "names" and "players" not in self._fields:
            self._offer(len(_lines(str(value))) or self._usual_headcount)
        self._keep()

    def _offer(self, headcount: int) -> None:
        self._offered.add(self._headcount)  # the page may still send the one that it shows
        self._headcount = headcount

    @action
    def choose_rules(self, value: str) -> None:
        self._choose(value)
        self._keep()

    def _choose(self, value: str) -> None:
        if value == _OWN and self._own_rules:
            self._chosen_rules = self._own_rules
        else:
            name = f"remix-{fresh_seed()}" if value == _REMIX else value
            self._chosen_rules = haggle.rule_set(name)
        self._choice = value

    @action
    def upload_rules(self, name: str, data: bytes) -> None:
        self._take_rules(data)
        self.choose_rules(_OWN)

    @action
    def paste_rules(self, value: str) -> None:
        if value.strip():
            self._take_rules(links.from_link(value).to_toml())
            self.choose_rules(_OWN)

    def _take_rules(self, source: str | bytes) -> None:
        self._own_rules = RuleSet.parse(source)
        self._rule_problems = tuple(haggle.check(self._own_rules).problems)

    @action
    def upload_names(self, name: str, data: bytes) -> None:
        self.class_list.open(data)

    @action
    def use_names(self) -> None:
        """Put the names from the preview in the form."""
        found = self.class_list.require()
        found.check()
        self._checked_names, self._headcount = list(found.names), len(found.names)
        self._fields |= {"names": "\n".join(found.names), "players": str(len(found.names))}
        self.class_list.cancel()
        self._keep()

    @action
    def create(
        self,
        title: str,
        minutes: int,
        spares: int,
        rule_cards: int | None,
        fair: bool,
        seed: int | None,
        players: int | None = None,
        names: str | None = None,
        where: str = "paper",
        **rulings: bool,
    ) -> None:
        """A class's form has no ``players`` or ``names``."""
        listed = self.class_names() if names is None else _lines(names)
        if names is None and where != "phones" and len(listed) < 2:
            raise Refusal("A game on paper needs two students or more in the class.")
        if names and listed and listed != self._checked_names:
            found = self.class_list.open(names)
            if found.problems or len(found.names) != len(listed) or found.name_columns:
                return  # it is more than a plain list, so the host sees it first
            self.class_list.cancel()
            listed = list(found.names)
        if listed and players in (self._headcount, len(listed), *self._offered):
            players = None
        live = where == "phones"
        plan = _Plan(
            title=title,
            names=listed,
            players=players,
            rules=self._chosen_rules.with_rulings(**rulings),
            seed=fresh_seed(live) if seed is None else seed,
            live=live,
            minutes=minutes,
            spares=spares,
            rule_cards=rule_cards,
            fair=fair,
        )
        self._start_or_ask(plan)

    @action
    def choose_who(self, listed: bool) -> None:
        """Answer whether the names or the headcount are meant."""
        if plan := self._plan:
            self._start_or_ask(replace(plan, players=None) if listed else replace(plan, names=[]))

    @action
    def confirm(self) -> None:
        """Start the game although another is not finished."""
        if (plan := self._plan) and not (plan.names and plan.players is not None):
            self._start(plan)

    @action
    def dismiss(self) -> None:
        self._plan = None

    def _start_or_ask(self, plan: _Plan) -> None:
        if (plan.names and plan.players is not None) or self._unfinished():
            self._plan = plan
        else:
            self._start(plan)

    def _unfinished(self) -> str:
        """Why the game on the desk should not be pushed aside unasked, if it should not."""
        with suppress(DamagedGame):
            if (game := self._games.current()) is None or self._games.is_unused_lobby(game.id):
                return ""
            title = quoted(game.title, 60)
            if game.live and not game.last_batch:
                return (
                    f"{title} is being played."
                    if game.timer.started
                    else f"Players are waiting in {title}."
                )
            if game.entries and not (game.reveal_step or game.live):
                return f"The result of {title} has not been shown."
            if game.timer.started and not game.entries:
                over = game.timer.is_over(time.time())
                return (
                    f"The envelopes of {title} are not in." if over else f"{title} is being played."
                )
        return ""

    def _start(self, plan: _Plan) -> None:
        self._plan = None
        self._games.create(
            plan.rules,
            plan.seed,
            title=plan.title,
            envelopes=None if plan.live else _deal(plan),
            live=plan.live,
            minutes=plan.minutes,
            fair=plan.fair,
            rule_cards=plan.rule_cards,
            expected=plan.names if plan.live else (),
        )
        self._clear_form()
        self._choose(self._choice)  # a remix is drawn anew
        self._started()
        self._games.set_draft("")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _deal(plan: _Plan) -> haggle.Deal:
    if (who := plan.names or plan.players) is None:
        raise Refusal("Give the number of players, or their names.")
    return haggle.deal(
        who, plan.seed, plan.rules, rule_cards=plan.rule_cards, spares=plan.spares, fair=plan.fair
    )
