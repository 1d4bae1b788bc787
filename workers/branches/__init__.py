"""The steps that start, clear and promote a branch's tables."""
