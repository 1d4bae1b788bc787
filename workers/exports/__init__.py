"""Writes a table to a file."""
