"""SQLite as a back end. Each value has a type of its own there, and a column has only a hint."""
