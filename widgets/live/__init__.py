"""Haggle in a room: a phone for each player, and the host's controls for the desk."""
