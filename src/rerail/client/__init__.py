"""The Python interface, on which the command is built."""

from rerail.client.client import Client
from rerail.client.handle import Handle

__all__ = ["Client", "Handle"]
