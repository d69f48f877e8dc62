"""Classes: their students, answers, assignments, polls, Haggis tables and gradebook."""
