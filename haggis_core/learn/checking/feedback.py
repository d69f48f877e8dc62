"""What an exercise says back, and how its words are drawn."""

import re
from dataclasses import dataclass
from html import escape

from haggis_core import drawing
from haggis_core.learn import scene

_CODE = "background:#8883;color:inherit;border-radius:.3em;padding:0 .25em"
_BLOCK = f"{_CODE};margin:0;padding:.6em .8em;white-space:pre-wrap"


@dataclass(frozen=True, repr=False)
class Feedback(scene.Feedback):
    """The verdict on an answer to an exercise. It is true if the answer is right."""

    attempted: bool = True
    mistake: bool = False  # wrong, rather than blank or unreadable

    @property
    def heading(self) -> str:
        """A mark and a word or two to stand before the reason."""
        return "✓" if self.ok else "✗ Not quite." if self.mistake else "…"

    def plain(self) -> scene.Feedback:
        """The same verdict, as a level gives it."""
        return scene.Feedback(self.ok, self.reason, self.clause)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"{self.heading} {self.reason}"

    def _repr_html_(self) -> str:
        return drawing.panel(html(repr(self)))


class Words(str):
    """Text that a notebook shows as paragraphs and code, rather than in quotation marks."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return drawing.panel(html(self))


def right(reason: str = "Correct.") -> Feedback:
    return Feedback(True, reason)


def wrong(reason: str, clause: str = "") -> Feedback:
    return Feedback(False, reason, clause, mistake=True)


def unreadable(reason: str) -> Feedback:
    return Feedback(False, reason)


def blank(advice: str) -> Feedback:
    return Feedback(False, f"This exercise is not attempted yet. {advice}", attempted=False)


def html(text: str) -> str:
    """Lines as paragraphs, with `code` and fenced blocks. Everything else stays plain text."""
    pieces = re.split(r"(?ms)^```\w*\n(.*?)\n```$", text)
    return "".join(
        f'<pre style="{_BLOCK}">{escape(piece)}</pre>' if place % 2 else _paragraphs(piece)
        for place, piece in enumerate(pieces)
    )


def _paragraphs(text: str) -> str:
    marked = re.sub(r"`([^`\n]+)`", rf'<code style="{_CODE}">\1</code>', escape(text))
    return "".join(f'<p style="margin:0">{line}</p>' for line in marked.splitlines() if line)
