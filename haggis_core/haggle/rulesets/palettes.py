"""Read and check the colours and categories in a rule-set file."""

import re
import string
import unicodedata
from collections.abc import Iterable

from haggis_core.haggle import art
from haggis_core.haggle.colours import Colour, Group, Palette, fold
from haggis_core.haggle.rulesets.expressions.tokens import NEW_WORDS, TOTALS
from haggis_core.haggle.rulesets.fields import Fields, RuleSetError
from haggis_core.text import quoted

MAX_COLOURS, MAX_CATEGORIES, MAX_WORDS = 16, 8, 3
PAINTS = {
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
    "teal": "#12858c",
    "lime": "#a9d046",
    "grey": "#9aa1ab",
    "navy": "#1b2f6b",
    "sky": "#8fcdf2",
    "wine": "#7c1d3f",
}
_OLD_COLOURS = 10  # format 1 has so many colours at most, and the first so many paints and symbols
_RESERVED = {
    *(*TOTALS, "card", "and", "of", "is", "none", "nothing", "empty"),  # in hands and conditions
    *("rule", "rules", "peek", "peeks"),  # in offers
    *("rank", "name", "player", "total", "scored", "with"),  # in the headings of an export
}
_NEWLY_RESERVED = {*NEW_WORDS, "any", "trade", "partner"}


def read_palette(top: Fields) -> Palette:
    tables = top.several("colours")
    if not 2 <= len(tables) <= MAX_COLOURS:
        raise top.error("colours", f"give from 2 to {MAX_COLOURS}, not {len(tables)}.")
    if len(tables) > _OLD_COLOURS:
        top.needs_new("colours", f"a set with more than {_OLD_COLOURS}")
    fields = [Fields(f"Colour {n}", table, top.format) for n, table in enumerate(tables, 1)]
    chosen = [
        fold(str(it.data[key])) for it in fields for key in ("letter", "symbol") if key in it.data
    ]
    colours: list[Colour] = []
    for each in fields:
        colours.append(_read_colour(each, colours, chosen if top.may_be_new else []))
    return _with_categories(top, Palette(colours))


def _read_colour(fields: Fields, earlier: list[Colour], chosen: list[str]) -> Colour:
    """``chosen`` has the letters and symbols that the file gives, which no default may take."""
    name = _read_name(fields, "name")
    fields.place = f"Colour {quoted(name)}"
    goods = fields.has("plural")
    plural = _read_name(fields, "plural") if goods else f"{name}s"
    spare = free_letter(name, [*chosen, *(c.letter for c in earlier)])
    letter = fold(fields.text("letter", 20, spare if fields.may_be_new else name[0]))
    if len(letter) != 1 or not letter.isalpha():
        raise fields.error("letter", f"use a single letter, not {quoted(letter)}.")
    paint = fields.text("hex", 20, _usual_paint(name, earlier, fields.may_be_new)).lower()
    if not re.fullmatch("#[0-9a-f]{6}", paint):
        raise fields.error("hex", f"write a colour like “#2563c9”, not {quoted(paint)}.")
    symbols = list(art.SYMBOLS)
    symbol = unused([*symbols, symbols[0]], [*chosen, *(c.symbol for c in earlier)])
    symbol = fields.choice("symbol", symbols, symbol)
    if symbols.index(symbol) >= _OLD_COLOURS:
        fields.needs_new("symbol", f"the {symbol}")
    value = fields.whole("value", -1000, 1000)
    colour = Colour(name, letter, paint, symbol, value=value, plural=plural, goods=goods)
    fields.finish()
    _check_distinct(fields, colour, earlier)
    return colour


def _usual_paint(name: str, earlier: list[Colour], is_new: bool) -> str:
    """The paint of that name, or else a free one. Format 1 knows only the first ten names."""
    taken, paint = [colour.hex for colour in earlier], PAINTS.get(fold(name), "")
    is_old = fold(name) in list(PAINTS)[:_OLD_COLOURS]
    return (
        paint
        if is_old or (is_new and paint and paint not in taken)
        else unused(PAINTS.values(), taken)
    )


def unused(options: Iterable[str], taken: list[str]) -> str:
    """The first that is free, or else the last."""
    *others, last = options
    return next((option for option in others if option not in taken), last)


def free_letter(name: str, taken: list[str]) -> str:
    """The first letter of one of the name's words, or else any letter, that is not taken."""
    letters = [word[0] for word in fold(name).split()] + [*fold(name), *string.ascii_lowercase]
    return unused(filter(str.isalpha, letters), taken)


def _read_name(fields: Fields, key: str) -> str:
    name = fields.text(key, 20)
    letters = fold(name).replace(" ", "")
    if not letters or any(unicodedata.category(letter)[0] not in "LM" for letter in letters):
        why = " Signs have a meaning in a rule: put a space, or leave it out."
        hint = why * any(sign in name for sign in "-'’")
        raise fields.error(key, f"use a name made of letters, not {quoted(name)}.{hint}")
    if len(fold(name).split()) > MAX_WORDS:
        raise fields.error(key, f"use at most {MAX_WORDS} words.")
    if " " in fold(name):
        fields.needs_new(key, "a name of several words")
    if fold(name) in _RESERVED:
        raise fields.error(key, _is_reserved(name))
    return name


def _is_reserved(name: str) -> str:
    return f"{quoted(name)} already means something in the game. Choose another."


def _check_distinct(fields: Fields, colour: Colour, earlier: list[Colour]) -> None:
    for other in earlier:
        taken = {fold(word) for word in (other.name, other.plural, other.letter)}
        for key in ("name", "plural", "letter"):
            if fold(getattr(colour, key)) in taken:
                clash = f"{quoted(getattr(colour, key))} already stands for {other.name}."
                if key == "name" and fold(colour.name) == fold(other.name):
                    clash = f"the set already has one called {quoted(other.name)}."
                raise fields.error(key, f"{clash} Choose another.")
        if colour.symbol == other.symbol:
            raise fields.error("symbol", f"{other.name} already has the {other.symbol}.")


def _with_categories(top: Fields, colours: Palette) -> Palette:
    tables = top.several("categories", ())
    if len(tables) > MAX_CATEGORIES:
        raise top.error("categories", f"there are {len(tables)}; the limit is {MAX_CATEGORIES}.")
    for position, table in enumerate(tables, 1):
        top.needs_new("categories", "this key")
        category = _read_category(Fields(f"Category {position}", table, top.format), colours)
        colours = colours.extended([*colours.categories, category])
    return colours


def _read_category(fields: Fields, colours: Palette) -> Group:
    name = _read_name(fields, "name")
    fields.place = f"Category {quoted(name)}"
    plural = _read_name(fields, "plural") if fields.has("plural") else f"{name}s"
    for key, word in (("name", name), ("plural", plural)):
        if other := colours.groups.get(fold(word)):
            raise fields.error(
                key, f"{quoted(word)} already stands for {other.name}. Choose another."
            )
    members = tuple(sorted(set(fields.each_parsed("colours", colours.find))))
    fields.finish()
    return Group(name, name, plural, members, is_category=True)


def check_names(top: Fields, colours: Palette) -> None:
    """Format 1 lets a colour be called ``or`` or ``score``. A set that needs format 2 cannot."""
    for word, group in colours.groups.items() if top.format.needed > 1 else ():
        if word in _NEWLY_RESERVED:
            place = f"{'Category' if group.is_category else 'Colour'} {quoted(group.name)}"
            key = "name" if fold(group.name) in _NEWLY_RESERVED else "plural"
            raise RuleSetError.at(place, key, _is_reserved(word))
