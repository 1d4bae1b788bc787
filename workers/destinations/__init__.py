"""The schemas and databases that tracks write to: making them, and deleting them."""
