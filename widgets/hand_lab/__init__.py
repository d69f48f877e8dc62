"""The Haggis hand lab."""
