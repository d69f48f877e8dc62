"""What serving and exporting a teacher's notebooks share."""
