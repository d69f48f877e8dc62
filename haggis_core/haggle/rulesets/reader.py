"""Read and check each part of a rule-set file. Nothing in the file is evaluated as code."""

import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import groupby

from haggis_core.errors import NotationError
from haggis_core.haggle import art
from haggis_core.haggle.colours import ORIGINAL_COLOURS, Colour, Palette, fold
from haggis_core.haggle.rulesets import kinds
from haggis_core.haggle.rulesets.conditions import TOTALS
from haggis_core.haggle.rulesets.fields import Fields, RuleSetError
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.text import decode, listing, quoted, shortened, tidy

VERSION = 1
MAX_COLOURS = 10
MAX_RULES = 60
MAX_MULTIPLIED = 1_000_000
MAX_KEY_PARTS = 8
_MOST_ACCENTS = 500  # on one letter; composing them takes time in the square of their number

# TOML's four kinds of string, and its comments. None has to end, so that one pass finds them all.
_TEXTS = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_KEY_PARTS}}}")

_RESERVED = {
    *(*TOTALS, "card", "and", "of", "is", "none", "nothing", "empty"),  # in hands and conditions
    *("rule", "rules", "peek", "peeks"),  # in offers
    *("rank", "name", "player", "total", "scored", "with"),  # in the headings of an export
}
_PAINTS = {
    "red": "#d0342c",
    "yellow": "#f4c430",
    "blue": "#2563c9",
    "orange": "#ee8422",
    "white": "#f8f6f0",
    "green": "#2e8b57",
    "purple": "#7b4bb7",
    "pink": "#f29bbd",
    "brown": "#85562f",
    "black": "#26262b",
}
_STAGES = {"eliminate": 0, "limit": 0, "value": 1}


def shipped_text(name: str) -> str:
    """The file of a rule set that comes with the package."""
    return resources.files(__package__).joinpath(f"sets/{name}.toml").read_text("utf-8")


def read_toml(source: str | bytes) -> dict[str, object]:
    """The tables in TOML text, or in the bytes of a file."""
    try:
        text = _unpasted(decode(source).text)
    except NotationError as error:
        raise RuleSetError(str(error)) from None
    _check_keys(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # a very long number is a bare ValueError
        raise RuleSetError(_syntax_message(error, text)) from None


def toml_keys(table: Mapping[str, object]) -> str:
    """One line per key. For text, numbers, switches and flat lists, JSON's spelling is TOML's."""
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in table.items())


def _unpasted(text: str) -> str:
    """Undo what a copy from a web page brings with it: hard spaces and code fences."""
    runs = groupby(text, lambda letter: unicodedata.category(letter).startswith("M"))
    if any(marks and len(list(run)) > _MOST_ACCENTS for marks, run in runs):
        raise NotationError(f"This is not a rule set: a letter has over {_MOST_ACCENTS} accents.")
    return re.sub(r"(?m)^```\w*$", "", unicodedata.normalize("NFC", text).replace("\u00a0", " "))


def _check_keys(text: str) -> None:
    """tomllib's time and memory grow with the square of the parts in a key such as ``a.b.c``."""
    bare = _TEXTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    if deep := _DEEP_KEY.search(bare):
        line = bare.count("\n", 0, deep.start()) + 1
        raise RuleSetError(
            f"This is not a rule set: line {line} has a key of more than {MAX_KEY_PARTS} parts "
            "joined by dots."
        )


def _syntax_message(error: Exception, text: str) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return "This is not a rule set: a number is too long, or brackets are nested too deeply."
    place = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
    hint = f" The line reads {quoted(line)}." if line else ""
    if re.search("[“”‘’„]", line):
        hint += ' Use straight quotation marks (").'
    return f"This is not valid TOML: {shortened(error, 200)}.{hint}"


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


def read_colours(top: Fields) -> Palette:
    tables = top.several("colours")
    if not 2 <= len(tables) <= MAX_COLOURS:
        raise top.error("colours", f"give from 2 to {MAX_COLOURS}, not {len(tables)}.")
    colours: list[Colour] = []
    for position, table in enumerate(tables, 1):
        colours.append(_read_colour(Fields(f"Colour {position}", table), colours))
    return Palette(colours)


def _read_colour(fields: Fields, earlier: list[Colour]) -> Colour:
    name = _read_word(fields, "name")
    fields.place = f"Colour {quoted(name)}"
    goods = fields.has("plural")
    plural = _read_word(fields, "plural") if goods else f"{name}s"
    letter = fold(fields.text("letter", 20, name[0]))
    if len(letter) != 1 or not letter.isalpha():
        raise fields.error("letter", f"use a single letter, not {quoted(letter)}.")
    paint = _PAINTS.get(fold(name)) or _unused(list(_PAINTS.values()), [c.hex for c in earlier])
    paint = fields.text("hex", 20, paint).lower()
    if not re.fullmatch("#[0-9a-f]{6}", paint):
        raise fields.error("hex", f"write a colour like “#2563c9”, not {quoted(paint)}.")
    symbols = list(art.SYMBOLS)
    symbol = fields.choice("symbol", symbols, _unused(symbols, [c.symbol for c in earlier]))
    value = fields.whole("value", -1000, 1000)
    colour = Colour(name, letter, paint, symbol, value=value, plural=plural, goods=goods)
    fields.finish()
    _check_distinct(fields, colour, earlier)
    return colour


def _unused(options: list[str], taken: list[str]) -> str:
    return next(option for option in options if option not in taken)


def _read_word(fields: Fields, key: str) -> str:
    word = fields.text(key, 20)
    if not word or any(unicodedata.category(letter)[0] not in "LM" for letter in fold(word)):
        raise fields.error(key, f"use one word made of letters, not {quoted(word)}.")
    if fold(word) in _RESERVED:
        raise fields.error(
            key, f"{quoted(word)} already means something in the game. Choose another."
        )
    return word


def _check_distinct(fields: Fields, colour: Colour, earlier: list[Colour]) -> None:
    for other in earlier:
        taken = {fold(word) for word in (other.name, other.plural, other.letter)}
        for key in ("name", "plural", "letter"):
            if fold(getattr(colour, key)) in taken:
                clash = f"{quoted(getattr(colour, key))} already stands for {other.name}."
                raise fields.error(key, f"{clash} Choose another.")
        if colour.symbol == other.symbol:
            raise fields.error("symbol", f"{other.name} already has the {other.symbol}.")


def read_rules(top: Fields, colours: Palette) -> tuple[Rule, ...]:
    tables = top.several("rules")
    if len(tables) > MAX_RULES:
        raise top.error("rules", f"there are {len(tables)}; the limit is {MAX_RULES}.")
    cards: dict[int, Fields] = {}
    effects: dict[int, kinds.Effect] = {}
    for position, table in enumerate(tables, 1):
        fields = Fields(f"Rule {position} in the file", table)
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
    factors = {n: e.multiply for n, e in effects.items() if hasattr(e, "multiply")}
    if math.prod(factors.values()) > MAX_MULTIPLIED:
        problem = f"together the rules multiply by more than the limit of {MAX_MULTIPLIED:,}."
        raise cards[max(factors, key=factors.__getitem__)].error("multiply", problem)
    for number, effect in effects.items():
        if isinstance(effect, kinds.Shield):
            attack = effects.get(effect.against)
            if not isinstance(attack, kinds.Attack):
                raise cards[number].error("against", f"rule {effect.against} is not an attack.")
            effects[number] = replace(effect, threat=str(attack.when))
            effects[effect.against] = replace(attack, can_be_blocked=True)


def _finish_rule(fields: Fields, effect: kinds.Effect) -> Rule:
    title = fields.text("title", 40, "") or effect.title()
    text = fields.text("text", 400, "") or effect.text()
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
