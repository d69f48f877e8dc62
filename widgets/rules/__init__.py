"""The rules of both games."""

from widgets.rules.screen import Rules

__all__ = ["Rules"]
