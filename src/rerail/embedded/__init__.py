"""A private PostgreSQL and Redis in a folder, running for as long as any command uses them."""

from rerail.embedded.lease import leased_servers, running_servers

__all__ = ["leased_servers", "running_servers"]
