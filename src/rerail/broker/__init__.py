"""Dramatiq on Redis, for services that live on an event loop."""

from rerail.broker.actor import Actor
from rerail.broker.broker import Broker, Outgoing, is_command_loading
from rerail.broker.middleware import users_middleware

__all__ = ["Actor", "Broker", "Outgoing", "is_command_loading", "users_middleware"]
