"""Sets ready steps going, and rings other coordinators."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rerail.broker import Broker, Outgoing
from rerail.ledger import executions, services, steps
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
        self._slots: Counter[str] = Counter()  # by queue

    async def count_slots(self) -> None:
        slots: Counter[str] = Counter()
        for service in await services.live(self._database):
            slots.update(dict.fromkeys(service.queues, service.slots))
        self._slots = slots

    async def follow(self, progress: steps.Progress) -> None:
        await self.send(progress.ready)
        if progress.frees_a_pool or progress.has_backlog:
            await self.send_unsent(None if progress.frees_a_pool else progress.root)

    async def send(self, ready: Sequence[steps.Ready]) -> None:
        await self._broker.publish(
            Outgoing(
                step_queue(step.queue),
                (CompensationMessage if step.kind == "compensate" else StageMessage)(step=step.id),
                step.sent_at,
            )
            for step in ready
            if step.kind != "child"
        )
        for step in ready:
            if step.kind == "child":
                await self.ring([await executions.start_child(self._database, step.id)])

    async def send_unsent(self, root: int | None = None) -> None:
        """The ready steps that no message stands for."""
        await self.send(await steps.take_unsent(self._database, root, self._slots))

    async def ring(self, about: Iterable[int | None]) -> None:
        await self._broker.publish(
            Outgoing(COORDINATOR_QUEUE, Advance(execution=id_)) for id_ in about if id_
        )
