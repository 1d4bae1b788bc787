"""Undoes runs whose undo data has expired, by computing again what stood before them."""
