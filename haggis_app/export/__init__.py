"""The app as a static site, with Python running in each visitor's browser."""

from haggis_app.export.site import build

__all__ = ["build"]
