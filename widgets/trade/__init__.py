"""Haggle alone, and the pieces of a seat that the live game shares."""
