"""Takes steps off the queues and sees each attempt through."""
