"""Starts executions on time."""
