"""One checked exercise on the page."""
