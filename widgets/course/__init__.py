"""The course, which teaches both games by playing."""

from widgets.course.screen import Course

__all__ = ["Course"]
