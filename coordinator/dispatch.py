"""Sets ready steps going, and rings other coordinators."""

from collections.abc import Iterable, Sequence

from rerail.broker import Broker, Outgoing
from rerail.ledger import executions, steps
from rerail.postgres import Database
from rerail.schemas.messages import (
    COORDINATOR_QUEUE,
    Advance,
    CompensationMessage,
    StageMessage,
    step_queue,
)


class Dispatcher:
    def __init__(self, database: Database, broker: Broker) -> None:
        self._database = database
        self._broker = broker

    async def send(self, ready: Sequence[steps.Ready]) -> None:
        await self._broker.publish(
            Outgoing(
                step_queue(step.queue),
                (CompensationMessage if step.kind == "compensate" else StageMessage)(step=step.id),
                step.published_at,
            )
            for step in ready
            if step.kind != "child"
        )
        for step in ready:
            if step.kind == "child":
                await self.ring([await executions.start_child(self._database, step.id)])

    async def send_unpublished(self, execution: int | None = None) -> None:
        """The ready steps that no message stands for."""
        await self.send(await steps.take_unpublished(self._database, execution))

    async def ring(self, about: Iterable[int | None]) -> None:
        await self._broker.publish(
            Outgoing(COORDINATOR_QUEUE, Advance(execution=id_)) for id_ in about if id_
        )
