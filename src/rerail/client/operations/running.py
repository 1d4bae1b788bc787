"""Planning runs, asking for them and steering them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Unpack

from rerail.client.handle import Handle
from rerail.client.operations.base import Operations
from rerail.client.options import (
    ConfirmedOptions,
    Length,
    Moment,
    RunOptions,
)
from rerail.ledger import branches, listing
from rerail.schemas.errors import StrategyGoneError, UsageError
from rerail.schemas.requests import Request

if TYPE_CHECKING:
    from rerail.schemas.executions import Execution
    from rerail.schemas.reports import (
        CancelPreview,
        Options,
        Plan,
        PublishPreview,
        ResumePreview,
    )


class Running(Operations):
    async def plan(
        self,
        name: str | None = None,
        *,
        roots: Sequence[str] = (),
        exclude: Sequence[str] = (),
        upstream: bool = False,
        params: Mapping[str, object] | None = None,
        start: Moment | None = None,
        end: Moment | None = None,
        every: Length | None = None,
        actions: bool = True,
        branch: str | None = None,
    ) -> Plan:
        """The steps of a run with these parameters, or of the first batch of a backfill.

        Without `actions`, no table or file is read.
        """
        from rerail.client.planning import with_actions
        from rerail.coordinator.planning.backfills import batches
        from rerail.coordinator.planning.resolution import full_name, plan_for
        from rerail.coordinator.planning.task_steps import task_plan

        if branch:
            catalog = await self._installation.refresh_branch(branch, dry_run=True)
        else:
            await self._installation.refresh()
            _, catalog = await self._installation.catalog()
        span = {"start": start, "end": end, "every": every}
        is_backfill = any(it is not None for it in span.values())
        model = name and catalog.processes.get(full_name(catalog, name.removeprefix("+")))
        if model and not (is_backfill or branch):
            return task_plan(model)
        target, plan = plan_for(catalog, name, roots, exclude, upstream)
        request = Request.of(
            "backfill" if is_backfill else "run", target, {"params": params, **span}
        )
        values = request.params
        if is_backfill:
            destination = catalog.destination(target) if target in catalog.tracks else None
            windows = batches(catalog, target, plan, destination, request)
            plan = plan.model_copy(update={"batches": tuple(windows)})
            values = values | windows[0].model_dump()
        if not actions:
            return plan
        return await with_actions(self._installation, catalog, target, plan, values)

    async def run(self, name: str | None = None, **options: Unpack[RunOptions]) -> Handle:
        return await self._run(Request.of("run", name, options))

    async def rebuild(
        self, name: str | None = None, *, full: bool = False, **options: Unpack[RunOptions]
    ) -> Handle:
        return await self._run(Request.of("rebuild", name, {**options, "full": full}))

    async def backfill(
        self,
        name: str | None = None,
        start: Moment | None = None,
        end: Moment | None = None,
        *,
        every: Length | None = None,
        **options: Unpack[RunOptions],
    ) -> Handle:
        """Run it for each window from `start` up to `end`. They are a day long by default."""
        span = {"start": start, "end": end, "every": every}
        return await self.submit(Request.of("backfill", name, {**options, **span}))

    async def can_backfill(self, track: str, plan: Plan) -> bool:
        """Whether the track, whose plan this is, has windows to load."""
        from rerail.coordinator.planning.backfills import why_no_backfill

        _, catalog = await self._installation.catalog()
        if track not in catalog.tracks or any(it.stage not in catalog.stages for it in plan.steps):
            return False
        with suppress(StrategyGoneError):
            return not why_no_backfill(catalog, track, plan, catalog.destination(track))
        return False

    async def publish(self, execution: int, **options: Unpack[ConfirmedOptions]) -> Handle:
        """Publish what a failed execution holds. That is an execution of its own."""
        return await self.submit(Request.of("publish", None, {**options, "execution": execution}))

    async def preview_publish(self, execution: int) -> PublishPreview:
        from rerail.client import steering

        await self._installation.check()
        return await steering.preview_publish(self._installation.database, execution)

    async def preview_cancel(self, execution: int) -> CancelPreview:
        from rerail.client import steering

        await self._installation.check()
        return await steering.preview_cancel(self._installation.database, execution)

    async def cancel(self, execution: int, *, confirmed: Sequence[int] | None = None) -> Handle:
        """Stop its running steps. If it undoes itself on failure, it then does that."""
        from rerail.client import steering

        await self._installation.check()
        await steering.cancel(self._installation.database, execution, confirmed)
        return await self._set_going(execution)

    async def resume(
        self,
        execution: int,
        *,
        skip: str | None = None,
        reason: str | None = None,
        confirmed: Sequence[int] | None = None,
    ) -> Handle:
        """Go on from where it failed. For one whose compensation failed, go on with that."""
        from rerail.client.permissions import require_role_behind
        from rerail.client.resuming import resume

        installation, database = self._installation, self._installation.database
        await installation.check()
        await listing.has_ended(database, execution)  # that it exists
        if self._caller:
            await require_role_behind(database, self._caller, execution)
        if not (branch := await branches.of_execution(database, execution)):
            await installation.refresh()
        else:
            await installation.refresh_branch(branch)
        return await self._set_going(
            await resume(database, execution, skip, reason, self._user(), confirmed)
        )

    async def preview_resume(self, execution: int) -> ResumePreview:
        from rerail.client.resuming import preview_resume

        await self._installation.check()
        return await preview_resume(self._installation.database, execution)

    async def options(self, tree: Mapping[int, Execution]) -> Options:
        """What can be done now with the execution whose `tree` this is."""
        from rerail.client import steering

        return await steering.options(self._installation, tree, self._caller)

    async def can_resume(self, execution: int) -> bool:
        from rerail.client.resuming import can_resume

        await self._installation.check()
        return await can_resume(self._installation.database, execution)

    async def pause(self, name: str, *, paused: bool = True) -> str:
        """Its ticks are recorded, and start nothing. Gives its full name."""
        from rerail.coordinator.planning.resolution import full_name
        from rerail.ledger import schedules

        await self._installation.refresh(may_be_broken=True)
        name = full_name((await self._installation.catalog())[1], name)
        async with self._installation.database.transaction() as session:
            if not await schedules.pause(session, [name], paused=paused):
                raise UsageError(f"{name} has no schedule.")
        return name

    async def unpause(self, name: str) -> str:
        return await self.pause(name, paused=False)

    async def _run(self, request: Request) -> Handle:
        if request.branch:
            await self._installation.refresh_branch(request.branch)
        return await self.submit(request)
