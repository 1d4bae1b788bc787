"""A coordinator's actors. `dramatiq rerail.coordinator.actors` runs them too."""

import asyncio

import dramatiq
from dramatiq.middleware import CurrentMessage

from rerail.broker import Actor, Broker, is_command_loading
from rerail.coordinator.engine.service import SLOTS, Coordinator
from rerail.schemas.messages import COORDINATOR_QUEUE, REQUEST_QUEUE, Advance
from rerail.settings import Servers


def coordinator_on(servers: Servers, broker: Broker, *, schedules: bool = True) -> Coordinator:
    coordinator = Coordinator(servers.database_url, broker, schedules=schedules)

    @dramatiq.actor(broker=broker, actor_class=Actor, queue_name=REQUEST_QUEUE)
    async def submit(**request: object) -> None:
        message = CurrentMessage.get_current_message()
        assert message is not None
        message.kwargs.pop("match", None)  # dramatiq logs a message that fails
        await coordinator.take_request(request, message.message_id)

    @dramatiq.actor(broker=broker, actor_class=Actor, queue_name=COORDINATOR_QUEUE)
    async def advance(**message: object) -> None:
        news = Advance.of(message)
        await asyncio.gather(*map(coordinator.advance, [news.execution, *news.others]))

    # One thread, so that requests get their ids, and so their turns, in the order of the queue.
    broker.reserve([REQUEST_QUEUE], threads=1, has_delays=True)
    broker.reserve([COORDINATOR_QUEUE], threads=SLOTS)
    return coordinator


if is_command_loading():
    from rerail.client.under_dramatiq import set_broker

    set_broker(lambda servers, broker, *_: coordinator_on(servers, broker))
