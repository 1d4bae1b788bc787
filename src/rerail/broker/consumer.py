"""Takes messages off queues, but only as many as there is room for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import dramatiq

from rerail.broker.link import LONGEST_BLOCK, Link
from rerail.broker.protocol import Command, Envelope, Protocol, wait_for
from rerail.schemas.errors import UnreachableError

log = logging.getLogger("rerail.broker")

Handler = Callable[[Envelope], Awaitable[None]]

_RECONNECT_SECONDS = 0.5


class Consumer:
    def __init__(
        self, link: Link, protocol: Protocol, queues: Sequence[str], handle: Handler, slots: int
    ) -> None:
        self._link = link
        self._protocol = protocol
        self._queues = queues
        self._handle = handle
        self._room = asyncio.Semaphore(slots)
        self._acknowledgements: list[Command] = []  # they travel with the next wait

    async def run(self, stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            listeners = [tasks.create_task(self._listen(q, tasks, stop)) for q in self._queues]
            await stop.wait()
            for listener in listeners:
                listener.cancel()
        if self._acknowledgements:
            with suppress(UnreachableError):
                await self._link.send(*self._acknowledgements)

    async def _listen(self, queue: str, tasks: asyncio.TaskGroup, stop: asyncio.Event) -> None:
        while not stop.is_set():
            try:
                envelope = await self._next(queue)
            except UnreachableError as error:
                log.warning("%s", error)
                await asyncio.sleep(_RECONNECT_SECONDS)
                continue
            if envelope:
                tasks.create_task(self._process(queue, envelope))
                await asyncio.sleep(0)  # its first request goes out before the next wait does

    async def _next(self, queue: str) -> Envelope | None:
        """Wait for a message and for room. The room is the caller's, if a message comes back."""
        wait = [wait_for(self._protocol.key(queue), LONGEST_BLOCK)]
        if len(self._queues) > 1:  # an empty queue must not keep room from the others
            await self._link.send(*wait)
            wait = []
        await self._room.acquire()
        envelope = None
        try:
            done, self._acknowledgements = self._acknowledgements, []
            *_, taken = await self._link.send(*done, *wait, self._protocol.take(queue))
            envelope = decoded(taken[0]) if taken else None
        finally:
            if envelope is None:
                self._room.release()
        return envelope

    async def _process(self, queue: str, envelope: Envelope) -> None:
        try:
            await self._handle(envelope)
        except UnreachableError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("Dropped a message for %s", envelope.actor_name)
        finally:
            self._room.release()
        identity = envelope.options.get("redis_message_id", "")
        self._acknowledgements.append(self._protocol.acknowledge(queue, identity))


def decoded(data: Any) -> Envelope | None:
    try:
        return Envelope.decode(data) if data else None
    except (dramatiq.DecodeError, TypeError):
        log.error("Dropped a message that is not in dramatiq's format")
        return None
