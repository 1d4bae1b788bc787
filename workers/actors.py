"""A worker's actors. `rerail worker` runs them, and so does `dramatiq rerail.workers.actors`."""

from collections.abc import Collection

import dramatiq

from rerail.broker import Actor, Broker, is_command_loading
from rerail.schemas.errors import UsageError
from rerail.schemas.messages import UPKEEP_QUEUE, StageMessage, Upkeep, step_queue
from rerail.schemas.step_settings import DEFAULT_QUEUE
from rerail.schemas.values import check_name
from rerail.settings import Servers
from rerail.workers.runtime.service import Worker

_MOST_THREADS = 1000


def worker_on(
    servers: Servers, broker: Broker, concurrency: int, queues: Collection[str]
) -> Worker:
    if not 0 < concurrency <= _MOST_THREADS:
        raise UsageError(
            f"A worker runs from 1 to {_MOST_THREADS} steps at once. Start more workers."
        )
    names = sorted({*map(_queue_name, queues)} or {DEFAULT_QUEUE})
    worker = Worker(servers, broker, concurrency=concurrency, queues=names)
    step_queues = [*map(step_queue, names)]

    @dramatiq.actor(broker=broker, actor_class=Actor, queue_name=step_queues[0])
    async def run_step(**message: object) -> None:
        await worker.take(StageMessage.of(message).step)

    @dramatiq.actor(broker=broker, actor_class=Actor, queue_name=step_queues[0])
    async def compensate(**message: object) -> None:
        await worker.take(StageMessage.of(message).step)

    @dramatiq.actor(broker=broker, actor_class=Actor, queue_name=UPKEEP_QUEUE)
    async def upkeep(**message: object) -> None:
        await worker.keep_up(Upkeep.of(message))

    broker.reserve(step_queues, threads=concurrency)
    broker.reserve([UPKEEP_QUEUE], threads=1)
    return worker


def _queue_name(given: str) -> str:
    """As definitions have it. Users of dramatiq may give its name in Redis."""
    try:
        return check_name(given.removeprefix(step_queue("")))
    except ValueError as problem:
        raise UsageError(f"The name of the queue {given!r} {problem}.") from None


if is_command_loading():
    from rerail.client.under_dramatiq import set_broker

    set_broker(worker_on)
