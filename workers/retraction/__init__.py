"""Takes content out of a source as if it had never come, and keeps what was loaded later."""
