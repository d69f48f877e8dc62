"""The course, which teaches both games by playing."""
