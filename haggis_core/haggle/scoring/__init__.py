"""Scoring a table, and all that is built on it: analysis, estimates and the playtest."""
