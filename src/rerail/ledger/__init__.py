"""Rerail's own tables. Each module is the typed face of the SQL file of the same name."""
