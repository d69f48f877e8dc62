"""The Haggis hand lab."""

from widgets.hand_lab.screen import HandLab

__all__ = ["HandLab"]
