"""Turns the clauses' small dialect of Markdown into HTML, with examples drawn as cards."""

import re

from markupsafe import Markup, escape

from haggis_core.clauses import clause
from widgets.base import examples


def clause_link(clause_id: str, text: str = "") -> Markup:
    """A link that opens a clause over the screen. Nothing, if there is no clause."""
    if not clause_id:
        return Markup()
    return Markup('<a class="hg-clause" href="#rules?clause={0}" data-clause="{0}">{1}</a>').format(
        clause_id, text or f"Rule: {clause(clause_id).title}"
    )


def prose(text: str, game: str) -> Markup:
    """Paragraphs, lists, bold text, and examples whose quoted cards belong to ``game``."""
    return Markup().join(_block(block.strip(), game) for block in re.split(r"\n\s*\n", text))


def _block(text: str, game: str) -> Markup:
    if text.startswith("Example:"):
        parts = text.removeprefix("Example:").split("`")
        drawn = (
            examples.draw(part, game) if index % 2 else _inline(part)
            for index, part in enumerate(parts)
        )
        return Markup('<p class="hg-example">{}</p>').format(Markup().join(drawn))
    opening, *items = re.split(r"(?:^|\n)- ", text)
    html = Markup("<p>{}</p>").format(_inline(opening)) if opening else Markup()
    if items:
        points = Markup().join(Markup("<li>{}</li>").format(_inline(item)) for item in items)
        html += Markup("<ul>{}</ul>").format(points)
    return html


def _inline(text: str) -> Markup:
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", escape(text), flags=re.DOTALL))
