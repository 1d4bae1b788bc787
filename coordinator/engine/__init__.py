"""Drives executions from their requests to their ends."""
