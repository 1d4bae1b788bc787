"""Dramatiq's queues on Redis, used from the event loop.

Messages, keys and the server-side script are dramatiq's own, so stock producers work. Its consumer
is not used: that one sleeps between polls, and sits on messages that it has no room for.
"""

from rerail.broker.broker import Broker, Outgoing
from rerail.broker.protocol import Envelope

__all__ = ["Broker", "Envelope", "Outgoing"]
