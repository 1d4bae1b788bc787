"""Drives every execution, whatever it is of: starts it, releases its steps and ends it.

Each move is a conditional write in the ledger, so any coordinator may make it, any number of times.
"""

import logging
from collections.abc import Callable
from datetime import datetime

from rerail.broker import Broker
from rerail.coordinator.engine import alerts, outcomes
from rerail.coordinator.engine.dispatch import Dispatcher
from rerail.coordinator.engine.skipping import skip_idle_steps
from rerail.coordinator.planning.graphs import plan
from rerail.coordinator.rollback.expected import expected_turns
from rerail.ledger import bells, executions, rollbacks, steps, turns, versions
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import TRANSIENT_ERRORS
from rerail.schemas import outages
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import DestinationError
from rerail.schemas.jobs import Graph, Job, Turns, Verdict
from rerail.schemas.messages import UPKEEP_QUEUE, Upkeep
from rerail.schemas.steps import StepState

log = logging.getLogger("rerail.coordinator")
_PLANNED_FROM_RECORDS = (
    "rollback",
    "redo",
    "retract",
    "publish",
    "erase",
    "promote",
    "adopt",
    "eject",
)


class Engine:
    def __init__(self, warehouses: Warehouses, broker: Broker) -> None:
        self._warehouses = warehouses.without_waiting()
        self._database = database = warehouses.home
        self._broker = broker
        self.versions = Versions(database)
        self.dispatcher = Dispatcher(database, broker)
        self.written_since: datetime | None = None  # by executions that await upkeep

    async def advance(self, execution: int, *, may_skip: bool = False) -> None:
        progress = await steps.pass_on(self._database, execution)
        if progress is None:
            return
        if may_skip or progress.may_skip:
            progress = await self._after_skips(execution, progress)
        await self.dispatcher.follow(progress)
        if progress.has_triggers:
            await self._fire_triggers(execution)
        if progress.status == "queued" or progress.needs_review:
            job = await executions.job(self._database, execution)
            if job.status == "queued":
                await self._start(job)
            elif job.status == "running":
                await self._review(job)

    async def take_up(self, execution: int, once_planned: Callable[[], None] | None = None) -> None:
        """Advance one that has just been asked for, and so has no steps to pass on."""
        job = await executions.job(self._database, execution)
        if job.status == "queued":
            await self._start(job, once_planned)

    async def _after_skips(self, execution: int, progress: steps.Progress) -> steps.Progress:
        """A message for a step that has been skipped meanwhile does no harm."""
        every = [progress, *await skip_idle_steps(self._database, self.versions, execution)]
        return every[-1]._replace(
            ready=[step for each in every for step in each.ready],
            frees_a_pool=any(each.frees_a_pool for each in every),
        )

    async def _start(self, job: Job, once_planned: Callable[[], None] | None = None) -> None:
        if job.stop:
            await self._end(job, outcomes.stopped(job))
            return
        try:
            graph = await self._plan_in_turn(job)
        except DestinationError as away:
            graph = await self._await_destination(job, away)
        except TRANSIENT_ERRORS:
            raise
        except Exception as error:  # or it would stay queued for good
            log.exception("Cannot plan an execution", extra={"execution": job.id})
            problem = f"Unexpected {type(error).__name__}; the coordinator's log has the traceback."
            graph = Graph(job.target, verdict=Verdict("failed", problem))
        if once_planned:  # it has its place in the line, and what follows waits for the disk
            once_planned()
        if graph is None:
            return
        if graph.verdict:
            await self._end(job, graph.verdict, graph.target)
            return
        ready = await executions.begin(self._database, job, graph)
        if any(step.may_be_skipped and not step.waits_for for step in graph.steps):
            await self.advance(job.id, may_skip=True)
        if ready:
            await self.dispatcher.send(ready)
        else:
            await self.dispatcher.send_unsent(job.root_id)
        if job.resumes or not graph.steps:  # no step may come to say that it has ended
            await self.advance(job.id)

    async def _plan_in_turn(self, job: Job) -> Graph | None:
        """None while it has to wait for its tables."""
        graph, taken = await plan(self._warehouses, self.versions, job), Turns()
        if job.waiting:
            await executions.note_waiting(self._database, job.id, None)
        while (wanted := taken | graph.turns) != taken:
            taken, turn = wanted, await self._take_turns(job, wanted)
            if not turn.has_come:
                return None
            # What there is to undo, to publish or to go on from is certain only now.
            if turn.held_by or job.resumes or graph.verdict or job.action in _PLANNED_FROM_RECORDS:
                now = await executions.job(self._database, job.id) if job.resumes else job
                graph = await plan(self._warehouses, self.versions, now, turn.held_by)
        return graph

    async def _await_destination(self, job: Job, away: DestinationError) -> Graph | None:
        """It stays queued, where each sweep finds it, and keeps its place in the line."""
        waited = await executions.note_waiting(self._database, job.id, outages.waiting_for(away))
        if waited >= outages.PATIENCE:
            return Graph(job.target, verdict=Verdict("failed", outages.given_up(away)))
        if job.root_id == job.id:
            catalog = await self.versions.catalog(job.version_id)
            await self._take_turns(job, await expected_turns(self._database, catalog, job))
        return None

    async def _take_turns(self, job: Job, wanted: Turns) -> turns.Turn:
        """In order of arrival, whichever coordinator has an earlier one in hand."""
        turn = await turns.take(self._database, job.id, wanted)
        while earlier := turn.goes_first:
            await self.take_up(earlier)
            turn = await turns.take(self._database, job.id, wanted, after=earlier)
        return turn

    async def _review(self, job: Job) -> None:
        """Deal with the steps that did not succeed, and with the end of the last one."""
        states = await self._settled(job)
        # Only now that their dependants are skipped, or this would release them.
        ended = outcomes.to_pass_on(states)
        if ended and (progress := await steps.pass_on(self._database, job.id, ended)):
            await self.dispatcher.follow(progress)
            if progress.has_triggers:
                await self._fire_triggers(job.id)
        verdict = outcomes.verdict(job, states)
        has_to_undo = job.undoes_itself and any(step.has_effect for step in states)
        if verdict and (
            verdict.status == "succeeded" or not has_to_undo or await self._is_compensated(job)
        ):
            await self._end(job, verdict)

    async def _settled(self, job: Job) -> list[StepState]:
        """Its steps, once those that are not to run have been skipped or told to stop."""
        states = await steps.states(self._database, job.id)
        if job.stop or (job.halts_on_failure and outcomes.has_failed(states)):
            children = await steps.halt(
                self._database,
                job.id,
                "cancelled" if job.stop else "skipped",
                may_publish=not (job.halts_on_failure or job.is_covered),
            )
            await self.dispatcher.ring(await executions.stop(self._database, children, "cancelled"))
            return await steps.states(self._database, job.id)
        while unwanted := outcomes.to_skip(states):
            await steps.skip(self._database, unwanted)
            states = await steps.states(self._database, job.id)
        return states

    async def _is_compensated(self, job: Job) -> bool:
        """Starts its compensation, and tells whether that has ended."""
        compensation = await executions.compensation(self._database, job.id)
        if compensation is None:
            await self.dispatcher.ring([await executions.add_compensation(self._database, job.id)])
        return compensation is not None and compensation.has_ended

    async def _end(self, job: Job, verdict: Verdict, target: str | None = None) -> None:
        if job.resumes and verdict.status == "rejected":  # it stays open to another resume
            verdict = verdict._replace(status="failed")
        if job.undoes:
            await rollbacks.note_outcome(
                self._database, job, succeeded=verdict.status == "succeeded"
            )
        if verdict.status == "succeeded" and job.request and job.action == "publish":
            await self._note_published(job, job.request.execution or 0)
        if job.action in ("promote", "rollback", "redo", "eject"):
            await versions.move_queued_on(self._database, job.id)
        listeners = alerts.urls_for(await self.versions.catalog(job.version_id), job, target)
        is_awaited = await executions.end(
            self._database, job, verdict, target, is_to_be_told=bool(listeners)
        )
        if is_awaited is None:
            return
        waiting = await turns.waiting_for(self._database, job.id) if is_awaited else []
        await self.dispatcher.ring([job.parent_id, job.compensates, *waiting])
        await bells.ring(self._database, "rerail_ended", job.id)
        log.info(
            "Execution of %s %s", target or job.target, verdict.status, extra={"execution": job.id}
        )
        self.written_since = min(job.created_at, self.written_since or job.created_at)
        if job.placement and job.placement.site != HOME:
            self._broker.ring(UPKEEP_QUEUE, Upkeep(execution=job.id))

    async def _note_published(self, job: Job, held: int) -> None:
        await executions.note_published(self._database, job.id, held)
        for member in await rollbacks.family(self._database, [held]):
            await self._fire_triggers(member.id)

    async def _fire_triggers(self, execution: int) -> None:
        await self.dispatcher.ring(await executions.fire_triggers(self._database, execution))
