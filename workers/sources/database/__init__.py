"""Another database as a source. The logic is here, and each kind of database is a back end."""
