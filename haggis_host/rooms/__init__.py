"""The one kind of room in which anything is played across devices."""
