"""Removes rows for good, with all that is kept of them."""
