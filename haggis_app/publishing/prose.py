"""Markdown cells: their HTML, what they link to, and the words that stand for them in an index."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt

_LONGEST_SUMMARY = 200
_TAG = re.compile(r"<!--.*?-->|<(?:a|img|audio|video|source|iframe|embed)\s[^>]*>", re.I | re.S)
_ADDRESS = re.compile(r"""(\s(?:href|src)\s*=\s*)(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(\S(?:[^$]*\S)?)\$(?!\d)", re.S)
#: A full stop after an initial or an abbreviation ends nothing, but J, Q and K are cards.
_SENTENCE_END = re.compile(
    r"(?<!\b[A-IL-PR-Z])(?<!\.[a-z])(?<!\b(?:Dr|Mr|Ms|St|vs|cf))(?<!\bProf)"
    r"\.[\"”’)]*(?= \W*[^\Wa-z]|$)|[?!][\"”’)]*(?= |$)|[。？！]"
)


def to_html(source: str, attachments: dict[str, Any]) -> str:
    """As Jupyter reads Markdown: tables, HTML and attached images work, and LaTeX is kept."""
    return str(_exporter().markdown2html({"cell": {"attachments": attachments}}, source))


@cache
def _exporter() -> Any:
    from voila.exporter import VoilaExporter, VoilaMarkdownRenderer

    class Renderer(VoilaMarkdownRenderer):  # type: ignore[misc]
        def image(self, text: str, url: str, title: str | None = None) -> Any:
            """Leave a file's address as it is, where Voila would read the file into the page."""
            kind, _, name = url.partition(":")
            if kind == "attachment" and name not in self.attachments:
                return text
            return super(VoilaMarkdownRenderer, self).image(text, url, title)

    return VoilaExporter(markdown_renderer_class=Renderer)


def relink(page: str, change: Callable[[str], str | None]) -> str:
    """Pass the address of each link and image through ``change``. ``None`` removes it."""

    def address(found: re.Match[str]) -> str:
        new = change(html.unescape("".join(part or "" for part in found.groups()[1:])))
        return "" if new is None else f'{found[1]}"{html.escape(new)}"'

    return _TAG.sub(lambda tag: "" if tag[0][1] == "!" else _ADDRESS.sub(address, tag[0]), page)


def addresses(page: str) -> list[str]:
    """Where the links and images of some HTML point."""
    found: list[str] = []
    relink(page, found.append)
    return found


def first_heading(cells: Sequence[str]) -> str:
    return next(_texts(cells, "heading_open"), "")


def first_sentence(cells: Sequence[str]) -> str:
    text = next(_texts(cells, "paragraph_open"), "")
    end = _SENTENCE_END.search(text)
    sentence = text[: end.end()] if end else text
    if len(sentence) > _LONGEST_SUMMARY:
        return sentence[:_LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    return sentence


def _texts(cells: Sequence[str], opening: str) -> Iterator[str]:
    """The plain words of each heading, or of each paragraph."""
    markdown = MarkdownIt().enable("table")
    for source in cells:
        for before, token in pairwise(markdown.parse(_FORMULA.sub(_plain_formula, source))):
            if before.type == opening:
                pieces = (
                    " " if piece.type.endswith("break") else piece.content
                    for piece in token.children or ()
                    if piece.type not in ("image", "html_inline")
                )
                if text := " ".join("".join(pieces).split()):
                    yield text


def _plain_formula(found: re.Match[str]) -> str:
    """An index typesets nothing, so only a formula that reads well as it is typed stays."""
    if found[1]:
        return ""
    return "…" if re.search(r"[\\{]", found[2]) else found[2]
