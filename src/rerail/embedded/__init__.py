"""A private PostgreSQL and Redis in a folder, running for as long as any command uses them."""

from rerail.embedded.lease import running_servers

__all__ = ["running_servers"]
