"""Runs a stage on the rows that a test gives it, and compares the result."""
