"""The draft that the lab's forms change. Whenever it is sound, the lab scores by it."""

from collections.abc import Callable
from itertools import count

from haggis_core.errors import Refusal
from haggis_core.haggle import Rule, RuleSet, RuleSetError
from haggis_core.haggle.playtest.soundness import examine_clues
from haggis_core.haggle.rulesets.drafts import Draft
from haggis_core.haggle.rulesets.library import built_in_name, unswitched
from widgets.base import action
from widgets.haggle_lab.editing.shelf import Shelf
from widgets.haggle_lab.table import LabTable


class Workbench:
    """``page`` is the form on show, if any. ``mistake`` is why the draft is not being scored by.

    On the way to "3 * partners" somebody types "3" and "3 * p", which are sound but not meant. So a
    mistake goes back to the settled version: one that stood for a moment, or until another field.
    """

    def __init__(self, table: LabTable, shelf: Shelf) -> None:
        self._table, self._shelf = table, shelf
        self._page, self.visits = "", 0
        self.last_card: int | None = None  # whose form was the last one, for the lab to return to
        # The table, and the length of its history, when the form was opened.
        self._before, self._depth = table.state, 0
        self._revises = False  # whether that table's set was on the shelf, and is the one changed
        self._others: list[RuleSet] = []  # the rest of the shelf, which a change may pass through
        self._revisions: set[tuple[RuleSet, RuleSet]] = set()  # before a visit, and after it
        self._draft: Draft | None = None
        self.mistake: RuleSetError | None = None
        self._scored = self._settled = table.rules
        self._field: object = None  # the one last changed
        self.unsettled = 0  # sound versions since the settled one

    @property
    def page(self) -> str:
        """A form closes when something else changes the rules."""
        if self._draft and self._scored != self._table.rules:
            self._page, self._draft, self.mistake = "", None, None
        return self._page

    @property
    def draft(self) -> Draft:
        if not self.page or self._draft is None:
            raise Refusal("That form has been closed.")
        return self._draft

    @property
    def clue_problems(self) -> list[str]:
        rules = self._table.rules
        return [] if built_in_name(rules) else examine_clues(rules)[1]

    @property
    def reworded(self) -> list[Rule]:
        """The cards whose author's own words have followed a new name since the form was opened."""
        now, before = self._scored, {rule.number: rule for rule in self._before.rules.all_rules}
        own = (now.rule(card["number"]) for card in self.draft.data["rules"] if "text" in card)
        return [rule for rule in own if before.get(rule.number, rule).text != rule.text]

    def open(self, page: str) -> None:
        """Go to a form. Cancel returns to the rules as they were before the first of a run."""
        if not self.page:
            self._before, self._depth = self._table.state, len(self._table.history)
            self._revises = self._before.rules in self._shelf
            mine = unswitched(self._before.rules)
            self._others = [rules for rules in self._shelf.sets.values() if rules != mine]
        self._page, self._draft, self.mistake = page, Draft(self._table.rules), None
        self._scored, self._field, self.last_card = self._table.rules, None, None
        self.settle()
        self.visits += 1

    def apply(self, field: object = None, mistake: RuleSetError | None = None) -> None:
        """Score by the draft, or note its mistake. Name the ``field`` if it acts on each key."""
        if field is None or field != self._field:
            self.settle()
        self._field, self.mistake = field, mistake
        try:
            rules = self._settled if mistake else self.draft.build()
        except RuleSetError as error:
            self.mistake, rules = error, self._settled
        if rules != self._scored:
            self._play_by(rules)
        self.unsettled = 0 if self.mistake or field is None else self.unsettled + 1

    def attempt(self, change: Callable[[Draft], object]) -> None:
        """Make a change that is taken whole or refused, such as removing a card."""
        draft = Draft(self.draft.good)
        if self.mistake:
            raise Refusal("Mend the marked mistake first.")
        try:
            change(draft)
            self._play_by(draft.build())
        except RuleSetError as error:
            raise Refusal(f"That cannot be done: {error.problem or error}") from None
        self._draft, self._field = draft, None

    def _play_by(self, rules: RuleSet) -> None:
        self._shelve(rules)
        self._table.play_by(rules)
        self._scored = rules
        del self._table.history[self._depth + 1 :]  # one Undo takes back the whole visit

    def _shelve(self, rules: RuleSet) -> None:
        """In place of the set in use. Back at a set that was not the author's, nothing is kept."""
        last = self._replaceable(self._table.rules)
        if self._revises or rules != self._before.rules:
            self._shelf.put(rules, instead_of=last)
        elif last:
            self._shelf.remove(last)

    def _replaceable(self, rules: RuleSet) -> RuleSet | None:
        return None if unswitched(rules) in self._others else rules

    @action
    def settle(self, version: int | None = None) -> None:
        """The page calls this when a ``version`` has stood for a moment."""
        if version in (None, self.unsettled):
            self._settled, self.unsettled = self._scored, 0

    @action
    def start(self) -> None:
        """A new set, with nothing but colours and clues."""
        taken = [rules.name for rules in self._shelf.sets.values()]
        names = ("My Haggle" + f" {number}" * (number > 1) for number in count(1))
        rules = Draft.blank(next(name for name in names if name not in taken)).good
        before, depth = self._table.state, len(self._table.history)
        self._shelf.put(rules)
        self._table.play_by(rules)
        self._table.deal()
        self.open("goods")
        self._before, self._depth, self._revises = before, depth, False

    @action
    def undo(self) -> None:
        left = self._table.rules
        self._table.undo()
        rules = self._table.rules
        if (rules, left) in self._revisions and left in self._shelf:
            self._shelf.put(rules, instead_of=left)
        elif rules in self._shelf.deleted:
            self._shelf.put(rules)

    @action
    def rewrite_clues(self) -> None:
        was_open = self.page
        self.open(was_open or "goods")
        self.attempt(Draft.rewrite_clues)
        if was_open != "goods":
            self.close()

    @action
    def finish(self) -> None:
        """A field that is left for this button may bring a mistake that nobody has seen yet."""
        if self.page and self.mistake:
            problem = self.mistake.problem or self.mistake
            raise Refusal(f"Your last change was not taken: {problem} Mend it, or press Cancel.")
        self.close()

    @action
    def close(self) -> None:
        if self.page and self._revises:
            self._revisions.add((self._before.rules, self._table.rules))
        self._page, self._draft, self.mistake = "", None, None
        self.visits += 1

    @action
    def cancel(self) -> None:
        """As if the form had never been opened, but a card's form leaves the hands as they are."""
        if self.page and self._table.rules != self._before.rules:
            self._shelve(self._before.rules)
            before, now = self._before, self._table.state
            keeps_hands = self.page == "card" and now.rules.colours == before.rules.colours
            self._table.lay_out(now._replace(rules=before.rules) if keeps_hands else before)
            del self._table.history[self._depth :]
        self.close()
