"""Checks: those of one table in its step, and those across tables before the commit."""
