"""The course, one stage to a file. ``course.py`` gives their order."""
