"""What a teacher is told of a learner's work: answers, marks, and the file that is handed in."""
