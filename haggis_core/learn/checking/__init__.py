"""How an exercise is checked: numbers, other values and functions."""
