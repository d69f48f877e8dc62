"""A student's page in a class: the way in, the course, polls, Haggis tables and Haggle."""
