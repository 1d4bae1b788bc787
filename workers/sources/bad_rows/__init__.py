"""`bad_rows`: rows that cannot be loaded are set aside, and the others go on."""
