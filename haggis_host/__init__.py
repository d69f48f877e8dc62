"""What a teacher's machine keeps: the database, rooms, seats, class lists and paper."""
