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
    singulars: dict[str, str] = {}
    plurals: dict[str, str] = {}
    for a, b in zip(old, new, strict=False):
        singulars |= {a.name.lower(): b.name, a.one.lower(): b.one}
        plurals |= {a.plural.lower(): b.plural, a.many.lower(): b.many}
    for before, after in zip(old.categories, new.categories, strict=False):
        singulars[before.name.lower()], plurals[before.many.lower()] = after.name, after.many

    def replaced(found: re.Match[str]) -> str:
        lead, name = found["lead"] or "", found["name"]
        # "Fish" is one fish or several, and the word before it tells which.
        word = (plurals | singulars if lead else singulars | plurals).get(name.lower(), name)
        if word.lower() == name.lower():
            return found[0]
        if lead.lower() in ("a ", "an "):
            lead = f"{lead[0]}{'n' * (word[0].lower() in 'aeiou')} "
        return lead + (word.title() if name.istitle() and " " in name else _cased(word, name))

    pattern = rf"(?P<lead>\b(?:an?|each|every|one|per|1) )?(?P<name>{any_of(singulars | plurals)})"
    return re.sub(pattern, replaced, text, flags=re.IGNORECASE)


def _cased(word: str, like: str) -> str:
    return word[0].upper() + word[1:] if like[0].isupper() else word
