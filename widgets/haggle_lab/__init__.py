"""The Haggle lab: build a hand and watch every rule card react."""

from widgets.haggle_lab.screen import HaggleLab

__all__ = ["HaggleLab"]
