"""Works out what a rollback undoes, and in which order."""
