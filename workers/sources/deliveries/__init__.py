"""Which files a run loads, and what becomes of the rows of those that are late or have changed."""
