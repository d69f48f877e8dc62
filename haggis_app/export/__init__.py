"""The app as a static site, with Python running in each visitor's browser."""
