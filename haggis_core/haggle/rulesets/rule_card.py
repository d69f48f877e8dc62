"""One rule card: its wording, and the effect that it has on a score."""

from dataclasses import dataclass, field
from html import escape

from haggis_core import drawing
from haggis_core.haggle.rulesets import kinds


@dataclass(frozen=True)
class Rule:
    """One rule card.

    >>> from haggis_core.haggle import ORIGINAL
    >>> ORIGINAL.rule(14).text
    'Each set of 3 blue cards quadruples the value of one orange card.'
    """

    number: int
    title: str
    text: str
    clause: str
    effect: kinds.Effect = field(repr=False)
    source: str = field(repr=False, compare=False)

    @property
    def kind(self) -> str:
        """Which of the twelve kinds of rule this is."""
        return self.effect.kind

    def _repr_html_(self) -> str:
        return drawing.panel(
            '<div style="max-width:20em;padding:12px;border-radius:8px;background:#fffaf0;'
            f'color:#222"><b>{self.number}. {escape(self.title)}</b><br>{escape(self.text)}</div>'
        )
