"""Plans the runs of a branch, its promotion and its deletion."""
