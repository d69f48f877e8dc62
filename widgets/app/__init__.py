"""The one-page app: a home screen and a menu around the other screens."""
