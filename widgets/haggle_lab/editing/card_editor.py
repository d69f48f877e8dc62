"""Adding, changing and removing one rule card."""

from haggis_core.errors import Refusal
from haggis_core.haggle import Rule, RuleSetError
from haggis_core.haggle.rulesets.reader import wording
from widgets.base import action
from widgets.haggle_lab.editing.card_form import CardForm
from widgets.haggle_lab.editing.recipes import Recipe, recipes
from widgets.haggle_lab.editing.workbench import Workbench


class CardEditor:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._form: CardForm | None = None

    @property
    def form(self) -> CardForm:
        if self._bench.page != "card" or self._form is None:
            raise Refusal("That card is no longer open.")
        return self._form

    @property
    def recipes(self) -> dict[str, dict[str, Recipe]]:
        """By group, and then by name."""
        groups: dict[str, dict[str, Recipe]] = {}
        for name, recipe in recipes(self._bench.draft.good).items():
            groups.setdefault(recipe.group, {})[name] = recipe
        return groups

    def own_wording(self, rule: Rule) -> str:
        """What a card would say if its author had written nothing."""
        return wording(rule.effect)

    @property
    def mistake(self) -> tuple[str, str]:
        """The key of the field to mark, or nothing if the fault lies elsewhere; and the fault."""
        error = self._bench.mistake
        if error is None:
            return "", ""
        shown = ["title", "text", *(field.key for field in self.form.fields)]
        here = error.place == f"Rule {self.form.number}" and error.key in shown
        return (error.key, error.problem) if here else ("", str(error))

    @action
    def choose_recipe(self) -> None:
        self._bench.open("add")

    @action
    def add(self, recipe: str) -> None:
        before = self._bench.draft.good
        if not (found := recipes(before).get(recipe)):
            raise Refusal("This set has no room for such a card.")
        self._bench.attempt(lambda draft: draft.add_card(found.keys))
        after = self._bench.draft.good
        numbers = {rule.number for rule in after.all_rules} - {r.number for r in before.all_rules}
        self.open(min(numbers))

    @action
    def open(self, number: int) -> None:
        self._bench.open("card")
        self._form = None
        try:
            self._bench.draft.card(number)
        except Refusal:
            self._bench.close()
            raise
        self._form, self._bench.last_card = CardForm(self._bench.draft, number), number

    @action
    def set(self, key: str, part: str, value: str, row: int = 0) -> None:
        self.form.control(key).set(row, part, value)
        self._write(key, field=(key, row, part))

    @action
    def add_row(self, key: str) -> None:
        self.form.control(key).add_row()
        self._write(key)

    @action
    def remove_row(self, key: str, row: int) -> None:
        self.form.control(key).remove_row(row)
        self._write(key)

    @action
    def toggle(self, key: str) -> None:
        self.form.control(key).toggle()

    @action
    def choose(self, key: str, value: str) -> None:
        self.form.choose(key, value)
        self._apply()

    @action
    def word(self, key: str, value: str) -> None:
        """The title, or the author's own text."""
        if key in ("title", "text"):
            self.form.card[key] = value
            if not value.strip():
                del self.form.card[key]
            self._apply(field=key)

    @action
    def move(self, step: int) -> None:
        number = self.form.number
        self._bench.attempt(lambda draft: draft.move_card(number, step))
        self._form = CardForm(self._bench.draft, number)

    @action
    def remove(self) -> None:
        number = self.form.number
        self.open(number)  # without any mistake that was in it
        self._bench.attempt(lambda draft: draft.remove_card(number))
        self._bench.close()

    def _write(self, key: str, field: object = None) -> None:
        self.form.write(key)
        self._apply(field)

    def _apply(self, field: object = None) -> None:
        key, place = self.form.unfinished, f"Rule {self.form.number}"
        mistake = RuleSetError.at(place, key, "type a whole number.") if key else None
        self._bench.apply(field, mistake)
