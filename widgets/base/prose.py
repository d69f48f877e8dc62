"""The clauses as HTML: links to them, and their Markdown with examples drawn as cards."""

from functools import cache, lru_cache
from itertools import pairwise

from markupsafe import Markup

from haggis_core.clauses import clause
from widgets.base import examples


@lru_cache(maxsize=256)
def clause_link(clause_id: str, text: str = "") -> Markup:
    """Words that open a clause over the screen. Nothing, if there is no clause.

    They wrap with their sentence, as a ``<button>`` cannot. They have no address, because Chromium
    watches some of a page's addresses, and then paints a quick second click a frame later.
    """
    if not clause_id:
        return Markup()
    kind = "" if clause_id.startswith("haggle.card.") else "Rule: "  # a card's title says "Card 1"
    link = Markup('<a class="hg-clause" role="button" tabindex="0" data-clause="{}">{}</a>')
    return link.format(clause_id, text or kind + clause(clause_id).title)


@cache
def prose(text: str, game: str) -> Markup:
    """Markdown. In a paragraph that starts with ``Example:``, code is drawn as ``game``'s cards."""
    from markdown_it import MarkdownIt  # only once a rule is read, to keep a kernel small

    markdown = MarkdownIt("commonmark", {"html": False})
    tokens = markdown.parse(text)
    for opening, words in pairwise(tokens):
        if words.children and words.content.startswith("Example:"):
            opening.attrSet("class", "hg-example")
            words.children[0].content = words.children[0].content.removeprefix("Example:")
            for piece in words.children:
                if piece.type == "code_inline":
                    piece.type, piece.content = (
                        "html_inline",
                        str(examples.draw(piece.content, game)),
                    )
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))
