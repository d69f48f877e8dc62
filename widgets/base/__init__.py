"""What every screen is made of. Not part of the public interface."""

from widgets.base.actions import action
from widgets.base.screen import Screen
from widgets.base.traits import Panels, SameAs, result
from widgets.base.widget import redraws

__all__ = ["Panels", "SameAs", "Screen", "action", "redraws", "result"]
