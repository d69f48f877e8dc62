"""Typed lines, one for each envelope: ``Table 2: 4y 3b 1o 2w``."""

import re
from collections.abc import Iterable

from haggis_core.errors import NotationError
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.sheets.collector import Collector, is_total, too_many
from haggis_core.haggle.sheets.grid import is_decoration
from haggis_core.text import quoted, tidy

MAX_LINE = 5000

# The first that a line has is the one that ends the name.
_FIRM = tuple(
    map(re.compile, (r"\t", r"[:：](?:\s|$)", r"\s=\s", r"[:：]", r"(?<=.)=", r"\s[-–—]\s"))
)
_LOOSE = re.compile(r"[;,|]")
_QUOTED_NAME = re.compile(r'"((?:[^"]|"")+)"\s*[:=;,\t](.*)')
_BULLET = re.compile(r"[-*•]\s+")
_EMPTY = frozenset({"0", "-", "none", "nothing", "empty"})
_TITLE = re.compile(
    r"(haggle|date|class|title|period|teacher|host|room|exported|source|game|results?|scores?"
    r"|players?|names?|hands|envelopes)( [^\W\d]+)*",
    re.IGNORECASE,
)


def read_hand(text: str, rules: RuleSet) -> Hand:
    """A hand as typed. An empty envelope must be written, so that a slip is not read as one."""
    text = tidy(text).strip('"').rstrip(".,;")
    if not text:
        raise NotationError("The cards are missing. Write 0 for an empty envelope.")
    if re.search(r"[:=](?! ?\d+\b)", text):  # unlike "red: 3", the "B: 2y" of a second envelope
        raise NotationError(f"{quoted(text)} is not one hand. Put each envelope on its own line.")
    return rules.hand("" if text.casefold() in _EMPTY else text)


def split_line(line: str, rules: RuleSet) -> tuple[str, str]:
    """The name and the text of the hand."""
    if len(line) > MAX_LINE:
        raise NotationError(f"The line is longer than the limit of {MAX_LINE:,} characters.")
    if match := _QUOTED_NAME.fullmatch(line):
        return match[1].replace('""', '"'), match[2]
    for separator in _FIRM:
        if match := separator.search(line):
            return line[: match.start()].strip().rstrip(":="), line[match.end() :]
    # In "North 3r, 2b" the comma does not end the name.
    if (match := _LOOSE.search(line)) and not _shows_cards(line[: match.start()], rules):
        return line[: match.start()], line[match.end() :]
    example = " ".join(f"{n}{c.letter}" for n, c in zip((4, 3), rules.colours, strict=False))
    raise NotationError(
        f"{quoted(line)} needs a name, a colon and the cards, as in “Name: {example}”."
    )


def begin_line(name: str, rules: RuleSet) -> str:
    """The start of a line for this name, in quotation marks if it would be misread without."""
    if split_line(f"{name}: 0", rules)[0] == name and not re.match(r"[#/*•-]", name):
        return f"{name}: "
    doubled = name.replace('"', '""')
    return f'"{doubled}": '


def _shows_cards(text: str, rules: RuleSet) -> bool:
    """Whether some word is clearly cards. ``Roy`` is a name, although R, O and Y are colours."""
    for word in re.findall(r"\d* ?[^\W\d]+\d*", text[:200]):
        word = word.strip()
        spelt_out = any(word.casefold() in (c.name, c.plural) for c in rules.colours)
        if spelt_out or not word.isalpha() or (word.isupper() and len(word) > 1):
            try:
                rules.hand(word)
            except NotationError:
                continue
            return True
    return False


def read_lines(lines: Iterable[tuple[int, str]], found: Collector) -> None:
    """Put every numbered line into ``found``: as a hand, a note or a problem."""
    for seen, (number, line) in enumerate(lines):
        if seen > 2 * MAX_SCORED:
            raise too_many()
        place = f"Row {number}"
        if is_decoration(line) or not found.meet(place, [line]):
            continue
        comment = re.match(r"#(?!\w+\s*[:=])|//", line)
        if not (comment and found.leave_out(place, "it is a comment")):
            with found.at(place):
                _read_line(place, line, found)


def _read_line(place: str, line: str, found: Collector) -> None:
    name = ""
    try:
        bullet = _BULLET.match(line)
        name, cards = split_line(line[bullet.end() :] if bullet else line, found.rules)
        hand = read_hand(cards, found.rules)
    except NotationError:
        first = not found.hands and not found.problems
        why = "it is a title" if first and _is_title(line, name, found.rules) else ""
        if not found.leave_out(place, "it holds a total" if is_total(name) else why):
            raise
    else:
        if is_total(name) and not found.is_kept(place):
            found.add_total(place, name, dict(hand))
        else:
            found.add(place, name, hand)


def _is_title(line: str, name: str, rules: RuleSet) -> bool:
    if len(line) > MAX_LINE or _shows_cards(line, rules) or re.search(r"\d[a-z]\b|\d[a-z]\d", line):
        return False
    if name:
        return _TITLE.fullmatch(name.strip()) is not None
    return not any(separator.search(line) for separator in _FIRM)
