"""Drives every execution, whatever it is of: starts it, releases its steps and ends it.

Each move is a conditional write in the ledger, so any coordinator may make it, any number of times.
"""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime

from rerail.broker import Broker, Outgoing
from rerail.coordinator import outcomes
from rerail.coordinator.planning import plan
from rerail.ledger import executions, reservations, steps
from rerail.ledger.versions import Versions
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.messages import (
    COORDINATOR_QUEUE,
    Advance,
    CompensationMessage,
    StageMessage,
    step_queue,
)
from rerail.schemas.steps import Graph, Job, Verdict

log = logging.getLogger("rerail.coordinator")


class Engine:
    def __init__(self, database: Database, broker: Broker) -> None:
        self._database = database
        self._broker = broker
        self._versions = Versions(database)
        self.written_since: datetime | None = None  # by executions that await upkeep

    async def advance(self, execution: int) -> None:
        progress = await steps.pass_on(self._database, execution)
        if progress is None:
            return
        await self._publish(progress.ready)
        if progress.status == "queued":
            await self._start(await executions.job(self._database, execution))
        elif progress.status == "running" and progress.needs_review:
            await self._review(execution)

    async def dispatch(self, execution: int | None = None) -> None:
        """Publish the ready steps that no message stands for."""
        await self._publish(await steps.take_unpublished(self._database, execution))

    async def _start(self, job: Job) -> None:
        try:
            graph = await self._plan_and_reserve(job)
        except TRANSIENT_ERRORS:
            raise
        except Exception as error:  # or it would stay queued for good
            log.exception("Cannot plan execution %d", job.id)
            problem = f"Unexpected {type(error).__name__}; the coordinator's log has the traceback."
            graph = Graph(job.target, verdict=Verdict("failed", problem))
        if graph is None:
            return
        if graph.verdict:
            await self._end(job, graph.verdict, graph.target)
            return
        await executions.begin(self._database, job.id, graph)
        await (self.dispatch(job.id) if graph.steps else self._review(job.id))

    async def _plan_and_reserve(self, job: Job) -> Graph | None:
        """None while it has to wait for its tables."""
        catalog = await self._versions.catalog(job.version_id)
        graph = await plan(self._database, catalog, job)
        held: set[str] = set()
        while graph.holds - held:
            held |= graph.holds
            touches = {name for step in graph.steps for name in step.touches}
            if not await reservations.reserve(self._database, job.id, held, touches):
                return None
            if job.action == "rollback":  # what there is to undo is certain only now
                graph = await plan(self._database, catalog, job)
        return graph

    async def _review(self, execution: int) -> None:
        states = await steps.states(self._database, execution)
        while cut_off := outcomes.cut_off(states):
            await steps.skip(self._database, cut_off)
            states = await steps.states(self._database, execution)
        # Only now that their dependants are skipped, or this would release them.
        ended = [s.id for s in states if s.has_ended and not s.passed_on]
        if ended and (progress := await steps.pass_on(self._database, execution, ended)):
            await self._publish(progress.ready)
        if verdict := outcomes.verdict(states):
            job = await executions.job(self._database, execution)
            if job.status == "running":
                await self._end(job, verdict)

    async def _end(self, job: Job, verdict: Verdict, target: str | None = None) -> None:
        if job.undoes:
            await executions.note_undone(self._database, job.undoes)
        had_reservation = await executions.end(self._database, job, verdict, target)
        await self._broker.announce_end(job.id)
        log.info("Execution %d %s", job.id, verdict.status)
        self.written_since = min(job.created_at, self.written_since or job.created_at)
        if had_reservation:
            # Waiting steps first, so that a stream of sagas cannot starve them.
            await self.dispatch()
            await self._ring(await reservations.waiting(self._database))

    async def _ring(self, waiting: Collection[int]) -> None:
        await self._broker.publish(
            Outgoing(COORDINATOR_QUEUE, Advance(execution=e)) for e in waiting
        )

    async def _publish(self, ready: Sequence[steps.Ready]) -> None:
        await self._broker.publish(
            Outgoing(
                step_queue(step.queue),
                (CompensationMessage if step.kind == "compensate" else StageMessage)(step=step.id),
                step.published_at,
            )
            for step in ready
        )
