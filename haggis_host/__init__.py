"""What a teacher's machine keeps: the database, rooms, seats, classes, grades and paper."""
