"""Sends a request through the queue, from synchronous code."""

import os
from contextlib import closing
from uuid import uuid4

import dramatiq
from dramatiq.brokers.redis import RedisBroker

from rerail.broker.connection import Connection
from rerail.schemas.erasures import ErasureKey
from rerail.schemas.errors import UsageError
from rerail.schemas.messages import REQUEST_QUEUE, SUBMIT_ACTOR
from rerail.schemas.requests import Request
from rerail.settings import embedded_home, erasure_secret


def submit(
    action: str, target: str | None = None, *, redis_url: str | None = None, **options: object
) -> str:
    """Its idempotency key. The request is durable once a coordinator has given it an execution."""
    key = str(options.get("idempotency_key") or uuid4())
    request = Request.of(action, target, {**options, "idempotency_key": key})
    # Without a key in the environment, the coordinator takes the digests.
    if request.match and (secret := erasure_secret()):
        request = request.with_digests(ErasureKey(secret))
    url = redis_url or os.environ.get("RERAIL_REDIS_URL") or _embedded_url()
    arguments = request.model_dump(mode="json", exclude_defaults=True)
    with closing(Connection(url)) as connection, connection.reaching():
        broker = RedisBroker(client=connection.client, middleware=[])  # type: ignore[no-untyped-call]
        broker.enqueue(dramatiq.Message(REQUEST_QUEUE, SUBMIT_ACTOR, (), arguments, {}))
    return key


def _embedded_url() -> str:
    from rerail.embedded.folder import Folder
    from rerail.embedded.redis import Redis

    home = embedded_home()
    if home.is_dir() and (server := Redis(Folder.inside(home))).answers():
        return server.url
    raise UsageError("No queue to send to. Set RERAIL_REDIS_URL, or start `rerail up` here.")
