"""The host's desk: prepare, time, score and reveal a game of Haggle."""

from widgets.desk.desk import HostDesk

__all__ = ["HostDesk"]
