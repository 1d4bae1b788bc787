"""Models of definitions, messages and records. Nothing here does I/O."""
