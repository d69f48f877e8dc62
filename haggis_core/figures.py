"""What the screens' plotly figures share."""

from html import escape

GAIN, LOSS, GOLD = "#2f8f6b", "#cf4a5a", "#c9992b"


def chart_text(text: str) -> str:
    """Text that plotly shows as it is. It would otherwise obey tags such as ``<b>``."""
    return escape(text, quote=False).replace("$", "&#36;")
