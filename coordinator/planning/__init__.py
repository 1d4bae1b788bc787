"""Turns requests into graphs of steps."""
