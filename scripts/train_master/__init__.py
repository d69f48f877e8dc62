"""Fits the master's networks by self-play. docs/bots.md has the command and the method."""
