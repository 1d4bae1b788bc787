"""Load configurations: which rows of its inputs a run sees, and which rows it replaces."""
