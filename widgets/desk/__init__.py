"""The host's desk: prepare, time, score and reveal a game of Haggle."""
