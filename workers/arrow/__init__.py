"""Typed rows between PostgreSQL and Arrow. Both ways pass through a file, to bound memory."""
