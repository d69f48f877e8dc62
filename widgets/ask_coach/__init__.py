"""A position from a real table, put to the coach."""
