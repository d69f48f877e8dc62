"""What every screen is made of. Not part of the public interface."""

from widgets.base.actions import action
from widgets.base.screen import Screen

__all__ = ["Screen", "action"]
