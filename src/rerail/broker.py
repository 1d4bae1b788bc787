"""Dramatiq's queues on Redis, used from the event loop.

Messages, keys and the server-side script are dramatiq's own, so stock producers work. Its consumer
is not used: that one sleeps between polls, and sits on messages that it has no room for.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self
from uuid import UUID, uuid4

import dramatiq
import redis.asyncio
from dramatiq.brokers.redis import RedisBroker
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from rerail.schemas.errors import UnreachableError, UsageError
from rerail.schemas.messages import Message
from rerail.settings import address

log = logging.getLogger("rerail.broker")

_BLOCK_SECONDS = 5
_RECONNECT_SECONDS = 0.5
_OWNER_KEY = "rerail:installation"


class Outgoing(NamedTuple):
    queue: str
    message: Message
    published_at: datetime | None = None


Envelope = dramatiq.Message[Any]
Handler = Callable[[Envelope], Awaitable[None]]


class _AsyncRedisBroker(RedisBroker):
    """Given an asyncio client, each of dramatiq's `do_*` commands returns an awaitable."""

    def _max_unpack_size(self) -> int:
        return 3000  # dramatiq asks Redis for this, synchronously; Lua's stack holds 8,000


class Broker:
    def __init__(self, url: str) -> None:
        self._address = address(url)
        try:
            self._redis = redis.asyncio.Redis.from_url(
                url,
                socket_timeout=None,  # see _reaching
                retry=Retry(NoBackoff(), 1),  # for a connection that died while it was idle
            )
        except ValueError:  # its text may quote the URL
            raise UsageError(
                "The Redis URL is not valid. Write redis://:PASSWORD@HOST:PORT/DATABASE, "
                "and percent-encode any punctuation in the password."
            ) from None
        self._queues = _AsyncRedisBroker(client=self._redis, middleware=[])  # type: ignore[no-untyped-call]
        self._channel = ""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._redis.aclose()

    async def belong_to(self, installation: UUID) -> None:
        """Two installations on one Redis database would take each other's messages."""
        async with self._reaching():
            await self._redis.set(_OWNER_KEY, str(installation), nx=True)
            owner = await self._redis.get(_OWNER_KEY)
        if owner not in (None, str(installation).encode()):
            raise UsageError(
                f"The Redis database at {self._address} serves another Rerail installation. "
                f"Use another database number, or delete its key {_OWNER_KEY} if that one is gone."
            )
        self._channel = f"rerail:{installation}:ended"  # channels span a server's databases

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        async with self._reaching():
            for queue, message, published_at in messages:
                identity = str(uuid4())
                envelope = Envelope(
                    queue_name=queue,
                    actor_name=message.actor,
                    args=(),
                    kwargs=message.model_dump(mode="json"),
                    options={"redis_message_id": identity},
                    message_id=identity,
                    message_timestamp=int((published_at or datetime.now(UTC)).timestamp() * 1000),
                )
                await self._queues.do_enqueue(queue, identity, envelope.encode())

    async def ring(self, queue: str, message: Message) -> None:
        """Publish news that is already in the ledger, where it is found if Redis is down."""
        with suppress(UnreachableError):
            await self.publish([Outgoing(queue, message)])

    async def oldest(self, queue: str) -> datetime | None:
        """When the first waiting message was published. Queues are first in, first out."""
        async with self._reaching():
            first = await self._redis.lindex(self._key(queue), 0)
            data = first and await self._redis.hget(f"{self._key(queue)}.msgs", first)
        if first is None:
            return None
        envelope = _decoded(data)
        return datetime.fromtimestamp(envelope.message_timestamp / 1000 if envelope else 0, UTC)

    async def consume(
        self, queues: Sequence[str], handle: Handler, *, slots: int, stop: asyncio.Event
    ) -> None:
        """Handle up to `slots` messages at a time until `stop`, then let those finish."""
        room = asyncio.Semaphore(slots)

        async def process(queue: str, envelope: Envelope) -> None:
            try:
                await handle(envelope)
            except UnreachableError as error:
                log.warning("%s", error)
                return  # unacknowledged, so that dramatiq hands it out again
            except Exception:
                log.exception("Dropped a message for %s", envelope.actor_name)
            finally:
                room.release()
            with suppress(UnreachableError, KeyError):
                async with self._reaching():
                    await self._queues.do_ack(queue, envelope.options["redis_message_id"])

        async def listen(queue: str) -> None:
            while not stop.is_set():
                try:
                    envelope = await self._next(queue, room)
                except UnreachableError as error:
                    log.warning("%s", error)
                    await asyncio.sleep(_RECONNECT_SECONDS)
                    continue
                if envelope:
                    tasks.create_task(process(queue, envelope))

        async with asyncio.TaskGroup() as tasks:
            listeners = [tasks.create_task(listen(queue)) for queue in queues]
            await stop.wait()
            for listener in listeners:
                listener.cancel()

    async def _next(self, queue: str, room: asyncio.Semaphore) -> Envelope | None:
        """Wait for a message and for room. The room is the caller's, if a message comes back."""
        key, envelope = self._key(queue), None
        async with self._reaching():
            # Moving a list's head onto its own head is a blocking peek.
            if await self._redis.blmove(key, key, _BLOCK_SECONDS, "LEFT", "LEFT") is None:
                return None
        await room.acquire()
        try:
            async with self._reaching():
                for data in await self._queues.do_fetch(queue, 1):
                    envelope = _decoded(data)
        finally:
            if envelope is None:
                room.release()
        return envelope

    async def announce_end(self, execution: int) -> None:
        with suppress(UnreachableError):
            async with self._reaching():
                await self._redis.publish(f"{self._channel}:{execution}", b"")

    @asynccontextmanager
    async def watching(self, execution: int) -> AsyncIterator[Callable[[float], Awaitable[None]]]:
        """Gives a sleep that is cut short when the execution ends."""

        async def sleep(seconds: float) -> None:
            try:
                async with self._reaching():
                    if not subscription.subscribed:
                        await subscription.subscribe(f"{self._channel}:{execution}")
                    await subscription.get_message(timeout=seconds)
            except UnreachableError:
                await asyncio.sleep(seconds)

        async with self._redis.pubsub() as subscription:
            yield sleep

    def _key(self, queue: str) -> str:
        return f"{self._queues.namespace}:{queue}"

    @asynccontextmanager
    async def _reaching(self) -> AsyncIterator[None]:
        try:
            # redis-py's own time-out costs a task a command, and can swallow a cancellation.
            async with asyncio.timeout(_BLOCK_SECONDS + 5):
                yield
        except (redis.RedisError, OSError) as error:
            # redis-py's text repeats what it took for the host, which may be part of a password.
            cause = error.__context__
            reason = cause.strerror if isinstance(cause, OSError) else None
            reason = reason or (None if cause else str(error)) or "no answer"
            raise UnreachableError(f"Cannot reach Redis at {self._address}: {reason}") from None


def _decoded(data: Any) -> Envelope | None:
    try:
        return Envelope.decode(data) if data else None
    except (dramatiq.DecodeError, TypeError):
        log.error("Dropped a message that is not in dramatiq's format")
        return None
