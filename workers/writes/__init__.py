"""The table strategies: how arriving rows meet those of a table."""
