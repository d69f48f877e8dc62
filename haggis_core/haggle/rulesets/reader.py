"""Read and check the rule cards in a rule-set file. Nothing in the file is evaluated as code."""

import math
import tomllib
from dataclasses import replace
from functools import cache
from importlib import resources

from haggis_core.haggle.colours import ORIGINAL_COLOURS, Palette
from haggis_core.haggle.rulesets import kinds
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.rulesets.toml_text import toml_keys
from haggis_core.text import listing, tidy

VERSION = 2
MAX_RULES = 60
MAX_MULTIPLIED = {1: 1_000_000, 2: 1_000_000_000}  # by format
_STAGES = {"eliminate": 0, "limit": 0, "value": 1}


def shipped_text(name: str) -> str:
    """The file of a rule set that comes with the package."""
    return resources.files(__package__).joinpath(f"sets/{name}.toml").read_text("utf-8")


def check_version(top: Fields) -> None:
    if not top.has("version"):
        raise top.error("version", f"it is missing. Begin with “version = {VERSION}”.")
    version = top.whole("version", 1, 10**6)
    if version > VERSION:
        raise top.error(
            "version",
            f"this file has format {version}, which is newer than format {VERSION}. "
            "Update haggis-notebooks to use it.",
        )
    top.format.declared = version


def read_rules(top: Fields, colours: Palette) -> tuple[Rule, ...]:
    tables = top.several("rules")
    if len(tables) > MAX_RULES:
        raise top.error("rules", f"there are {len(tables)}; the limit is {MAX_RULES}.")
    cards: dict[int, Fields] = {}
    effects: dict[int, kinds.Effect] = {}
    for position, table in enumerate(tables, 1):
        fields = Fields(f"Rule {position} in the file", table, top.format)
        number = fields.whole("number", 1, 99, position)
        fields.place = f"Rule {number}"
        if number in cards:
            raise fields.error("number", "two rules have this number.")
        cards[number] = fields
        kind = kinds.KINDS[fields.choice("kind", list(kinds.KINDS))]
        effects[number] = kind.read(number, colours, fields)
    _credit_colours(top, cards, effects, colours)
    _connect(cards, effects)
    return tuple(_finish_rule(cards[number], effects[number]) for number in sorted(cards))


def _credit_colours(
    top: Fields, cards: dict[int, Fields], effects: dict[int, kinds.Effect], colours: Palette
) -> None:
    """See that one value rule scores each colour: by default the least busy that mentions it."""
    values = {n: e for n, e in sorted(effects.items()) if isinstance(e, kinds.Value)}
    if not values:
        raise top.error("rules", "at least one must be of the kind “value”.")
    for index, colour in enumerate(colours):
        owners = [n for n, value in values.items() for scored in value.scores if scored == index]
        if len(owners) > 1:
            problem = f"{colour.name} is already scored by rule {owners[0]}."
            raise cards[owners[1]].error("scores", problem)
        if not owners:
            telling = [n for n, v in values.items() if v.equates(index)]
            owner = min(telling or values, key=lambda number: len(values[number].scores))
            values[owner] = replace(values[owner], scores=(*values[owner].scores, index))
    effects.update(values)


def _connect(cards: dict[int, Fields], effects: dict[int, kinds.Effect]) -> None:
    """Check what rules say about each other, and tell each shield what it guards against."""
    limits = [number for number, effect in effects.items() if effect.kind == "limit"]
    if len(limits) > 1:
        raise cards[limits[1]].error("kind", f"rule {limits[0]} is already the hand limit.")
    _check_factors(cards, {number: effect.most_multiplied for number, effect in effects.items()})
    for number, effect in effects.items():
        if isinstance(effect, kinds.Shield):
            attack = effects.get(effect.against)
            if not isinstance(attack, kinds.Attack):
                raise cards[number].error("against", f"rule {effect.against} is not an attack.")
            effects[number] = replace(effect, threat=str(attack.when))
            effects[effect.against] = replace(attack, can_be_blocked=True)


def _check_factors(cards: dict[int, Fields], factors: dict[int, int]) -> None:
    card, product = cards[max(factors, key=factors.__getitem__)], math.prod(factors.values())
    if product > (limit := MAX_MULTIPLIED[card.format.declared]):
        problem = f"together the rules multiply by more than the limit of {limit:,}."
        raise card.error("multiply", problem)
    if product > MAX_MULTIPLIED[1]:
        card.needs_new("multiply", "so large a factor")


def wording(effect: kinds.Effect) -> str:
    """The sentences on a card whose author has written none."""
    return " ".join([effect.text(), *map(effect.colours.legend, effect.categories)])


def _finish_rule(fields: Fields, effect: kinds.Effect) -> Rule:
    title = fields.text("title", 40, "") or effect.title()
    text = fields.text("text", 400, "") or wording(effect)
    fields.finish()
    table = {"number": effect.number, **{k: _tidy(v) for k, v in fields.data.items()}}
    classic = _values(effect.colours) == _values(ORIGINAL_COLOURS) and table in _original_rules()
    clause = f"haggle.card.{effect.number}" if classic else "haggle.custom"
    return Rule(effect.number, title, text, clause, effect=effect, source=toml_keys(table))


def _tidy(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_tidy(item) for item in value]
    return tidy(value) if isinstance(value, str) else value


def _values(colours: Palette) -> dict[str, int]:
    return {colour.name: colour.value for colour in colours}


@cache
def _original_rules() -> list[object]:
    """A rule that matches one of these has its clause in the rule book."""
    return list(tomllib.loads(shipped_text("original"))["rules"])


def read_order(top: Fields, rules: tuple[Rule, ...]) -> tuple[int, ...]:
    effects = {rule.number: rule.effect for rule in rules}
    if not top.has("order"):
        return tuple(sorted(effects, key=lambda n: list(kinds.KINDS).index(effects[n].kind)))
    order = top.wholes("order", 1, 99)
    if left_out := [number for number in effects if number not in order]:
        raise top.error("order", f"it leaves out rule {listing(left_out)}.")
    for position, number in enumerate(order):
        if number not in effects:
            raise top.error("order", f"there is no rule {number}.")
        if number in order[:position]:
            raise top.error("order", f"it lists rule {number} twice.")
        effect, previous = effects[number], effects[order[max(position - 1, 0)]]
        if _STAGES.get(effect.kind, 2) < _STAGES.get(previous.kind, 2):
            raise top.error(
                "order",
                f"rule {number} must come before rule {previous.number}. Elimination and the "
                "hand limit go first, then the values, then the rest.",
            )
        if isinstance(effect, kinds.Shield) and effect.against not in order[:position]:
            raise top.error("order", f"rule {number} must come after rule {effect.against}.")
    return order
