"""The dramatiq broker of one service, and what that service does with it from its event loop."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple, Self, TypeVar
from uuid import UUID

import dramatiq
from dramatiq.brokers.redis import RedisBroker
from dramatiq.common import dq_name
from dramatiq.middleware import CurrentMessage

from rerail.broker.actor import ServiceLoop
from rerail.broker.connection import LONGEST_BLOCK, PATIENCE, Connection
from rerail.broker.consumer import DEAD_AFTER_MS, BlockingConsumer, Envelope, first_sent
from rerail.broker.delays import DelayConsumer
from rerail.broker.slots import Slots
from rerail.schemas.errors import UnreachableError, UsageError
from rerail.schemas.messages import Message

T = TypeVar("T")
_Recorder = Callable[[str, str], Awaitable[None]]

_OWNER_KEY = "rerail:installation"


class Outgoing(NamedTuple):
    queue: str
    message: Message
    published_at: datetime | None = None


class Broker(RedisBroker):
    """It has none of dramatiq's default middleware: time limits and retries are the ledger's."""

    def __init__(self, url: str, middleware: Sequence[dramatiq.Middleware] = ()) -> None:
        self.connection = Connection(url)
        self.service_loop = ServiceLoop()
        self.worker: dramatiq.Worker | None = None  # if the `dramatiq` command has started one
        self._owner = b""
        self._slots: list[Slots] = []
        self._consumers: dict[str, BlockingConsumer] = {}
        self._record_bad: _Recorder | None = None
        self._sender = ThreadPoolExecutor(1, "rerail-broker")  # one, so that messages keep order
        super().__init__(  # type: ignore[no-untyped-call]
            client=self.connection.client,
            middleware=[CurrentMessage(), *middleware],
            heartbeat_timeout=DEAD_AFTER_MS,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(UnreachableError):
            await self._call(lambda: None)  # what was rung is sent first
        self._sender.shutdown(wait=False, cancel_futures=True)
        self.connection.close()

    # Sending

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        if envelopes := [*map(_envelope, messages)]:
            await self._call(lambda: [*map(self.enqueue, envelopes)])

    def ring(self, queue: str, message: Message) -> None:
        """Send news that is already in the ledger, where it is found if Redis is down."""
        self._sender.submit(self._reach, partial(self.enqueue, _envelope(Outgoing(queue, message))))

    # Consuming

    def reserve(self, queues: Sequence[str], *, threads: int, has_delays: bool = False) -> None:
        """Threads that only these queues use."""
        self._slots.append(slots := Slots(threads, len(queues)))
        for queue in queues:
            self.declare_queue(queue)
            kinds = {queue: BlockingConsumer, dq_name(queue): DelayConsumer}
            if not has_delays:
                self.delay_queues.discard(dq_name(queue))
                del kinds[dq_name(queue)]
            for name, kind in kinds.items():
                self._consumers[name] = kind(self, self.connection, name, slots, self._reject)

    @property
    def threads(self) -> int:
        return sum(slots.size for slots in self._slots)

    def consume(self, queue_name: str, prefetch: int = 1, timeout: int = 5000) -> dramatiq.Consumer:
        return self._consumers.get(queue_name) or super().consume(queue_name, prefetch, timeout)

    async def serve(self, stop: asyncio.Event, record_bad: _Recorder) -> None:
        """Run the actors on this loop until `stop`, and then let those in hand finish."""
        self.service_loop.loop, self._record_bad = asyncio.get_running_loop(), record_bad
        own_worker = None if self.worker else self._start_worker()
        try:
            self._let_in(True)
            await stop.wait()
            self._let_in(False)
            await self.service_loop.drain()
        finally:
            self._let_in(False)
            await self.service_loop.cancel()
            await asyncio.to_thread(self._shut_down, own_worker)

    def _let_in(self, is_open: bool) -> None:
        for slots in self._slots:
            slots.set_open(is_open)

    def _shut_down(self, own_worker: dramatiq.Worker | None) -> None:
        for slots in self._slots:
            slots.wait_until_all_are_free(LONGEST_BLOCK)
        for each in self._consumers.values():
            each.close()
        if own_worker:
            own_worker.stop(timeout=0)  # its threads are idle, and end by themselves

    def _start_worker(self) -> dramatiq.Worker:
        self.emit_after("process_boot")
        idle_ms = 1000 * LONGEST_BLOCK
        worker = dramatiq.Worker(self, worker_threads=self.threads, worker_timeout=idle_ms)
        worker.start()
        return worker

    def _reject(self, digest: str, problem: str) -> None:
        if self._record_bad:
            self.service_loop.call(partial(self._record_bad, digest, problem))

    # Looking after the queues

    async def belong_to(self, installation: UUID) -> None:
        """Two installations on one Redis database would take each other's messages."""
        self._owner = str(installation).encode()
        if await self._call(self._claim) not in (None, self._owner):
            raise UsageError(
                f"The Redis database at {self.connection.address} serves another Rerail "
                f"installation. Use another database number, or delete its key {_OWNER_KEY} if "
                "that one is gone."
            )

    def _claim(self) -> object:
        self.client.set(_OWNER_KEY, self._owner, nx=True)
        return self.client.get(_OWNER_KEY)

    async def check(self) -> None:
        """Raises UsageError if the URL cannot work, and UnreachableError if the server is down."""
        await asyncio.to_thread(self.connection.check)

    async def oldest(self, queue: str) -> datetime | None:
        """When the first waiting message was published."""
        sent = await self._call(partial(first_sent, self, queue))
        return None if sent is None else datetime.fromtimestamp(sent / 1000, UTC)

    async def keep_claim(self) -> None:
        """The database may have been emptied."""
        if self._owner:
            await self._call(self._claim)

    async def _call(self, function: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.wrap_future(self._sender.submit(self._reach, function))
        except TimeoutError:
            raise self.connection.unreachable("no answer") from None

    def _reach(self, function: Callable[[], T]) -> T:
        with self.connection.reaching():
            return function()


def is_command_loading() -> bool:
    """Whether the `dramatiq` command is importing the module that is to give it a broker."""
    return "dramatiq.cli" in sys.modules and dramatiq.broker.global_broker is None


def _envelope(outgoing: Outgoing) -> Envelope:
    queue, message, published_at = outgoing
    sent = int((published_at or datetime.now(UTC)).timestamp() * 1000)
    arguments = message.model_dump(mode="json")
    return dramatiq.Message(queue, message.actor, (), arguments, {}, message_timestamp=sent)
