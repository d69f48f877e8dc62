"""The commands, the Voila launcher and the one-page app."""
