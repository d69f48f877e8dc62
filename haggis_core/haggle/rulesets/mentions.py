"""Where the keys of a rule card name a colour or a category, and how they follow a new name."""

import re
from typing import Any

from haggis_core.haggle.colours import Palette, any_of, fold

Table = dict[str, Any]

_NO_NAMES = ("number", "kind", "title", "text", "who", "ties")  # keys that are not read for names


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def names(text: object, name: str, colours: Palette) -> bool:
    """Whether a key's text names this colour or category."""
    found = re.findall(any_of(colours.groups), fold(text)) if isinstance(text, str) else []
    return any(colours.groups[word].name == name for word in found)


def card_names(card: Table, name: str, colours: Palette) -> bool:
    values = (item for key in card if key not in _NO_NAMES for item in items(card[key]))
    return any(names(value, name, colours) for value in values)


def following(members: list[str], old: Palette, tables: list[Table]) -> list[str]:
    return [tables[old.find(member)]["name"] for member in members]


def _new_names(old: Palette, new: Palette) -> dict[str, str]:
    """By each old spelling that no longer means what it did, the name of what it meant."""
    later = dict(zip(old.names, new.names, strict=False))
    later |= {a.name: b.name for a, b in zip(old.categories, new.categories, strict=False)}
    return {
        word: later[group.name]
        for word, group in old.groups.items()
        if word not in new.groups or new.groups[word].name != later[group.name]
    }


def renamed(card: Table, old: Palette, new: Palette) -> Table:
    changes = _new_names(old, new)

    def rewritten(value: Any) -> Any:
        if isinstance(value, list):
            return [rewritten(item) for item in value]
        if not isinstance(value, str) or changes.keys().isdisjoint(
            re.findall(any_of(old.groups), fold(value))
        ):
            return value
        return re.sub(
            any_of(old.groups), lambda it: changes.get(it[0], old.groups[it[0]].name), fold(value)
        )

    changed = {key: rewritten(value) for key, value in card.items() if key not in _NO_NAMES}
    return (
        card
        | changed
        | {key: _reworded(card[key], old, new) for key in ("title", "text") if key in card}
    )


def _reworded(text: str, old: Palette, new: Palette) -> str:
    """An author's own words, in which only whole names give way to the new ones."""
    words: dict[str, str] = {}
    for a, b in zip(old, new, strict=False):
        words |= {a.name: b.name, a.plural: b.plural, a.one: b.one, a.many: b.many}
    for before, after in zip(old.categories, new.categories, strict=False):
        words |= {before.many: after.many, before.name: after.name}
    words = {before.lower(): after for before, after in words.items() if before != after}

    def replaced(found: re.Match[str]) -> str:
        word = words.get(found[0].lower(), found[0])
        return word[0].upper() + word[1:] if found[0][0].isupper() else word

    whole = any_of([*words, *old.names, *(colour.plural for colour in old)])
    return re.sub(whole, replaced, text, flags=re.IGNORECASE) if words else text
