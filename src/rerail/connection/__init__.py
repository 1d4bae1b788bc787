"""From a PostgreSQL URL to a connection, for Rerail's database, destinations and sources alike."""

from rerail.connection.keepalive import SERVER_KEEPALIVE
from rerail.connection.link import Connection, connect
from rerail.connection.refusals import ConnectError

__all__ = ["SERVER_KEEPALIVE", "ConnectError", "Connection", "connect"]
