"""The table, for whole games of Haggis."""
