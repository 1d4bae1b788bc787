"""The methods of `Client`, by subject. Each imports what it alone needs, for a quick start."""
