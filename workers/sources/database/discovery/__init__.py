"""Proposes sources for the tables of a database, from its catalog."""
