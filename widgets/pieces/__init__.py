"""Small screens to build a lesson from."""
