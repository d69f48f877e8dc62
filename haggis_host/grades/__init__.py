"""The gradebook of a class, for Python."""

from haggis_host.grades.gradebook import Gradebook

__all__ = ["Gradebook"]
