"""The rule sets that were made in the lab, as the browser keeps them: docs/formats/rule-set.md."""

import json

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggle import RuleSet
from haggis_core.haggle.rulesets.library import unswitched
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.stored import JsonFormat
from widgets.base import Screen
from widgets.haggle_lab.state import file_mark

KEY = "haggis-notebooks/haggle-lab/shelf"
MAX_SETS = 30
FORMAT = JsonFormat(
    "shelf of rule sets", "haggle-shelf", version=1, max_bytes=2 * MAX_SETS * MAX_FILE
)

_BLOCKED = "This browser is not letting the page save. Keep your set as a file or a link."


class Shelf:
    """``sets`` are by their marks. With a ``warning``, nothing is written to the browser."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.sets: dict[str, RuleSet] = {}
        self.warning = ""
        self.deleted: set[RuleSet] = set()  # by their author, whose Undo brings them back

    def restore(self, text: str | None, blocked: bool) -> None:
        """What cannot be read is left in the browser as it is."""
        self.warning = _BLOCKED * blocked
        if text is None:
            return
        try:
            files = FORMAT.read(text).get("sets")
            if not isinstance(files, list) or len(files) > MAX_SETS:
                raise NotationError("The shelf of rule sets is damaged.")
            self.sets = {file_mark(rules): rules for rules in map(RuleSet.parse, files)}
        except NotationError as error:
            self.warning = f"{error} Nothing more is saved here: keep your set as a file or a link."

    def put(self, rules: RuleSet, instead_of: RuleSet | None = None) -> None:
        """Keep a set, in place of its last version if that is here. Raises `Refusal` if full."""
        mark, last = file_mark(rules), file_mark(instead_of or rules)
        sets = {other: it for other, it in self.sets.items() if other != last or other == mark}
        sets[mark] = unswitched(rules)
        if len(sets) > MAX_SETS:
            raise Refusal(f"This browser already keeps {MAX_SETS} sets of yours. Delete one first.")
        self._save(sets)

    def remove(self, rules: RuleSet) -> None:
        self._save({mark: it for mark, it in self.sets.items() if mark != file_mark(rules)})

    def __contains__(self, rules: RuleSet) -> bool:
        return file_mark(rules) in self.sets

    def _save(self, sets: dict[str, RuleSet]) -> None:
        self.sets = sets
        if not self.warning:
            files = [rules.to_toml() for rules in sets.values()]
            self._screen.store(
                KEY, json.dumps({"format": FORMAT.tag, "version": FORMAT.version, "sets": files})
            )
