"""A consumer that blocks on Redis. Only this file knows dramatiq's keys and its script's commands.

The stock consumer sleeps between polls, and fetches messages that it has no thread for.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from time import monotonic, sleep
from typing import Any, cast

import dramatiq
from dramatiq.brokers.redis import MAINTENANCE_SCALE, RedisBroker

from rerail.broker.actor import INTERRUPTIONS
from rerail.broker.connection import LONGEST_BLOCK, Connection
from rerail.broker.slots import Slots
from rerail.schemas.errors import UnreachableError
from rerail.schemas.messages import BadMessageError
from rerail.schemas.requests import MAX_REQUEST_BYTES

log = logging.getLogger("rerail.broker")

Envelope = dramatiq.Message[Any]
Recorder = Callable[[str, str], None]  # of a bad message's digest, and of what is wrong with it

DEAD_AFTER_MS = 12_000  # a waiting consumer is heard from every five seconds
_RECONNECT_SECONDS = 0.5


class Delivery(dramatiq.MessageProxy):
    def __init__(self, envelope: Envelope, digest: str) -> None:
        super().__init__(envelope)
        self.digest = digest
        self.identity: bytes = envelope.options["redis_message_id"].encode()
        self.eta: float | None = envelope.options.get("eta")  # until which it needs no slot
        self.problem: BaseException | None = None

    def stuff_exception(self, exception: BaseException) -> None:
        super().stuff_exception(exception)
        self.problem = exception


class BlockingConsumer(dramatiq.Consumer):
    """It waits out a lost connection itself, since dramatiq would pause for seconds."""

    def __init__(
        self,
        broker: RedisBroker,
        connection: Connection,
        queue: str,
        slots: Slots,
        record: Recorder,
    ) -> None:
        self._broker = broker
        self._maintainer = _maintainer_for(broker)
        self._connection = connection
        self._queue = queue
        self._taken_key = f"{broker.namespace}:__acks__.{broker.broker_id}.{queue}"
        self._slots = slots
        self._record = record
        self._in_hand: dict[bytes, Delivery] = {}
        self._replies: deque[tuple[Callable[..., object], bytes]] = deque()  # for the next fetch
        self._tidy_at = 0.0

    def __next__(self) -> dramatiq.MessageProxy | None:
        client = self._connection.client
        while not client.is_closed:
            try:
                with self._connection.reaching():
                    if monotonic() >= self._tidy_at:
                        self._tidy()
                    return self._next()
            except Exception as error:
                self._tidy_at = 0
                if not client.is_closed:  # which can break a read in any manner
                    log.warning("%s", error, exc_info=not isinstance(error, INTERRUPTIONS))
                    sleep(_RECONNECT_SECONDS)
        sleep(_RECONNECT_SECONDS)  # until dramatiq ends this thread
        return None

    def ack(self, message: dramatiq.MessageProxy) -> None:
        self._settle(message, self._broker.do_ack)

    def nack(self, message: dramatiq.MessageProxy) -> None:
        self._settle(message, self._broker.do_nack)

    def requeue(self, messages: Iterable[dramatiq.MessageProxy]) -> None:
        for message in messages:
            self._settle(message, self._give_back)

    def close(self) -> None:
        """It can still be used: dramatiq also does this after an error."""
        self.requeue([it for it in [*self._in_hand.values()] if it.eta is not None])
        if self._replies:
            with suppress(UnreachableError), self._connection.reaching():
                with self._connection.client.deferring():
                    self._send_replies()
                self._connection.client.ping()

    def _next(self) -> Delivery | None:
        return self._next_of_several() if self._slots.are_shared else self._next_of_one()

    def _next_of_one(self) -> Delivery | None:
        """In one round trip. No other consumer takes the slot meanwhile."""
        if not self._slots.wait_for_one(LONGEST_BLOCK):
            return None
        with self._connection.client.deferring():
            self._send_replies()
            self._wait_for_message(LONGEST_BLOCK)
        for delivery in self._fetch(1):
            if delivery.eta is not None or self._slots.take(0):
                return delivery
            # The service is stopping.
            self._give_back(self._queue, self._in_hand.pop(delivery.identity).identity)
        return None

    def _next_of_several(self) -> Delivery | None:
        """An empty queue must not keep a slot from the others."""
        with self._connection.client.deferring():
            self._send_replies()
        if not (self._wait_for_message(LONGEST_BLOCK) and self._slots.take(LONGEST_BLOCK)):
            return None
        delivery = None
        try:
            delivery = next(iter(self._fetch(1)), None)
        finally:
            if delivery is None or delivery.eta is not None:
                self._slots.release()
        return delivery

    def _wait_for_message(self, seconds: float) -> object:
        """Moving a list's head onto its own head is a blocking peek."""
        key = _key(self._broker, self._queue)
        return self._connection.client.execute_command("BLMOVE", key, key, "LEFT", "LEFT", seconds)

    def _fetch(self, most: int) -> list[Delivery]:
        deliveries = []
        for data in filter(None, self._broker.do_fetch(self._queue, most)):
            digest = sha256(data).hexdigest()
            try:
                deliveries.append(Delivery(self._checked(data), digest))
            except BadMessageError as problem:
                self._reject(digest, problem)
                self._tidy_at = 0  # which finds its id
        self._in_hand |= {it.identity: it for it in deliveries}
        return deliveries

    def _checked(self, data: bytes) -> Envelope:
        envelope = _decoded(data)
        actors = self._broker.get_declared_actors()
        if envelope.actor_name not in actors or envelope.args or "self" in envelope.kwargs:
            raise BadMessageError(_how_to_address(self._broker, self._queue))
        is_misfiled = envelope.queue_name != self._queue
        return envelope.copy(queue_name=self._queue) if is_misfiled else envelope

    def _settle(self, message: dramatiq.MessageProxy, reply: Callable[..., object]) -> None:
        assert isinstance(message, Delivery)
        if self._in_hand.get(message.identity) is not message:
            return
        if isinstance(message.problem, INTERRUPTIONS):
            reply = self._give_back
        elif isinstance(message.problem, BadMessageError):
            try:
                self._reject(message.digest, message.problem)
            except Exception:  # it goes only once it is on record
                reply = self._give_back
                sleep(_RECONNECT_SECONDS)
        self._replies.append((reply, message.identity))
        self._in_hand.pop(message.identity, None)
        if message.eta is None:
            self._slots.release()

    def _give_back(self, queue: str, identity: bytes) -> None:
        """To the head of its queue. Dramatiq would put it behind those that came after it."""
        self._broker.client.lpush(_key(self._broker, queue), identity)
        self._broker.client.srem(self._taken_key, identity)

    def _send_replies(self) -> None:
        with suppress(IndexError):  # a stopping worker's thread may be sending them too
            while True:
                reply, identity = self._replies.popleft()
                reply(self._queue, identity)

    def _reject(self, digest: str, problem: BadMessageError) -> None:
        log.warning("Dropped a message on %s: %s", self._queue, problem)
        self._record(digest, f"A message on {self._queue}: {problem}")

    def _tidy(self) -> None:
        """Settle what dead consumers had taken, and what this one took but could not read."""
        broker, queue, busy = self._broker, self._queue, set(self._in_hand)
        self._send_replies()
        self._maintainer.do_qsize(queue)  # any command is a heartbeat too
        has_strays = broker.client.scard(self._taken_key) > len(busy)
        for identity in broker.client.smembers(self._taken_key) - busy if has_strays else ():
            try:
                envelope = self._checked(_stored(broker, queue, identity))
                is_sound = envelope.options["redis_message_id"].encode() == identity
            except BadMessageError:
                is_sound = False
            (self._give_back if is_sound else broker.do_ack)(queue, cast(bytes, identity))
        self._tidy_at = monotonic() + LONGEST_BLOCK


def _maintainer_for(broker: RedisBroker) -> RedisBroker:
    """It recovers dead consumers' messages with every command. Dramatiq leaves that to chance."""
    maintainer = RedisBroker(  # type: ignore[no-untyped-call]
        client=broker.client,
        middleware=[],
        heartbeat_timeout=DEAD_AFTER_MS,
        maintenance_chance=MAINTENANCE_SCALE,
    )
    maintainer.broker_id = broker.broker_id
    return maintainer


def first_sent(broker: RedisBroker, queue: str) -> int | None:
    """When the first waiting message was sent, in milliseconds. Queues are first in, first out."""
    if (identity := broker.client.lindex(_key(broker, queue), 0)) is None:
        return None
    try:
        return _decoded(_stored(broker, queue, identity)).message_timestamp
    except BadMessageError:
        return 0


def _key(broker: RedisBroker, queue: str) -> str:
    return f"{broker.namespace}:{queue}"


def _stored(broker: RedisBroker, queue: str, identity: Any) -> bytes:
    return cast(bytes, broker.client.hget(f"{_key(broker, queue)}.msgs", identity) or b"")


def _decoded(data: bytes) -> Envelope:
    if len(data) > MAX_REQUEST_BYTES:
        raise BadMessageError("It is larger than the limit of 1 MB.")
    with suppress(dramatiq.DecodeError, TypeError, KeyError, ValueError, RecursionError):
        envelope = Envelope.decode(data)
        names = (envelope.options["redis_message_id"], envelope.message_id, envelope.actor_name)
        times = (envelope.message_timestamp, envelope.options.get("eta") or 0)
        if (
            isinstance(envelope.kwargs, dict)
            and all(isinstance(name, str) and name.isprintable() for name in names)
            and all(0 <= it < 10**14 for it in times)
        ):
            return envelope
    raise BadMessageError("It is not in dramatiq's format.")


def _how_to_address(broker: RedisBroker, queue: str) -> str:
    own = [name for name, it in broker.actors.items() if queue.startswith(it.queue_name)]
    return (
        f"It must go to the actor {' or '.join(own or broker.actors)}, with keyword arguments only."
    )
