"""Turns reports into lines. Nothing here prints."""
