"""Serves one notebook through Voila, to one person or to a whole class."""
