"""The table, for whole games of Haggis."""

from widgets.play.screen import PlayTable

__all__ = ["PlayTable"]
