"""Every operation that Rerail offers. Each imports what it alone needs, for a quick start."""

from __future__ import annotations

import asyncio
import getpass
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypedDict, Unpack

from rerail.client.handle import Handle
from rerail.client.installation import Installation
from rerail.ledger import bells, listing, requests
from rerail.schemas.errors import NotFoundError, UsageError
from rerail.schemas.executions import Execution, ExecutionStatus
from rerail.schemas.requests import Request
from rerail.settings import calling_execution, embedded_home, external_servers

if TYPE_CHECKING:
    from rerail.schemas.blame import Blame
    from rerail.schemas.diffs import Diff
    from rerail.schemas.erasures import ErasurePreview
    from rerail.schemas.logs import LogLine
    from rerail.schemas.metrics import Metrics
    from rerail.schemas.overview import Pipeline, StageDetail
    from rerail.schemas.previews import Preview
    from rerail.schemas.reports import (
        Applied,
        Plan,
        RollbackPreview,
        Rows,
        ScheduleStatus,
        Status,
        StrategyInfo,
        Verified,
    )
    from rerail.schemas.retractions import RetractPreview
    from rerail.schemas.services import Services

Moment = str | date | int  # a bound of a window
Length = str | timedelta | int


class CommonOptions(TypedDict, total=False):
    track: str | None
    idempotency_key: str | None
    reason: str | None


class RunOptions(CommonOptions, total=False):
    roots: Sequence[str]
    exclude: Sequence[str]
    upstream: bool
    params: Mapping[str, str] | None


class RollbackOptions(CommonOptions, total=False):
    execution: int | None
    children: bool
    cascade: bool
    pause: bool
    to: datetime | None
    confirmed: Sequence[int] | None


class RetractOptions(TypedDict, total=False):
    file: str | None
    execution: int | None
    accept: Sequence[str]
    idempotency_key: str | None
    reason: str | None


class Client:
    """Use it as `async with Client() as client:`.

    With both URLs, given here or in the environment, it talks to those servers and their services.
    With neither, or with `home`, it starts servers and services of its own, and applies `projects`.
    """

    def __init__(
        self,
        *,
        database_url: str | None = None,
        redis_url: str | None = None,
        home: Path | str | None = None,
        projects: Sequence[Path | str] | Path | str = ".",
    ) -> None:
        self._external = None if home else external_servers(database_url, redis_url)
        self._home = Path(home).absolute() if home else embedded_home()
        folders = [projects] if isinstance(projects, Path | str) else projects
        self._projects = [Path(folder).absolute() for folder in folders]
        self._exits = AsyncExitStack()
        self._opened: Installation | None = None
        self._submitted: list[Handle] = []

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as exits:
            servers = self._external
            if servers is None:
                from rerail.embedded import running_servers

                running = running_servers(self._home)
                servers = await asyncio.to_thread(running.__enter__)
                exits.push_async_callback(asyncio.to_thread, running.__exit__, None, None, None)
            self._opened = Installation(servers, self._projects, embedded=not self._external)
            await exits.enter_async_context(self._opened)
            exits.push_async_exit(self._finish_submitted)
            self._exits = exits.pop_all()
        return self

    async def __aexit__(
        self,
        error_type: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        await self._exits.__aexit__(error_type, error, traceback)
        self._opened = None

    async def apply(
        self, *dirs: Path | str, dry_run: bool = False, accept: Sequence[str] | str = ()
    ) -> Applied:
        """Validate the projects in or just below `dirs`, and store them as a new version.

        A dry run only says what would change. An edit that would harm a history is refused, unless
        `accept` names that.
        """
        names = [accept] if isinstance(accept, str) else accept
        return await self._installation.apply([*map(Path, dirs)], names, dry_run=dry_run)

    async def preview(self, name: str, *, limit: int = 10) -> Preview:
        """A source's types and first rows, by the local definitions. It needs no `async with`."""
        from rerail.client.preview import preview

        return await preview(name, self._projects, limit)

    async def unapplied(self) -> list[Path]:
        """The local projects whose files differ from what the servers' services will use."""
        return [] if self._installation.is_embedded else await self._installation.unapplied()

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
    ) -> Plan:
        """The steps of a run with these parameters, or of the first batch of a backfill.

        Without `actions`, no table or file is read.
        """
        from rerail.client.planning import with_actions
        from rerail.coordinator.planning.backfills import batches
        from rerail.coordinator.planning.resolution import full_name, plan_for
        from rerail.coordinator.planning.task_steps import task_plan

        await self._installation.refresh()
        _, catalog = await self._installation.catalog()
        span = {"start": start, "end": end, "every": every}
        is_backfill = any(it is not None for it in span.values())
        model = name and catalog.processes.get(full_name(catalog, name.removeprefix("+")))
        if model and not is_backfill:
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
        return await self.submit(Request.of("run", name, options))

    async def rebuild(
        self, name: str | None = None, *, full: bool = False, **options: Unpack[RunOptions]
    ) -> Handle:
        return await self.submit(Request.of("rebuild", name, {**options, "full": full}))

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

    async def rollback(self, name: str | None = None, **options: Unpack[RollbackOptions]) -> Handle:
        return await self.submit(Request.of("rollback", name, options))

    async def preview_rollback(
        self, name: str | None = None, **options: Unpack[RollbackOptions]
    ) -> RollbackPreview:
        """What a rollback would undo if it started now, or why it would be refused."""
        return await self._preview_reversal(Request.of("rollback", name, options))

    async def redo(
        self, execution: int, *, idempotency_key: str | None = None, reason: str | None = None
    ) -> Handle:
        """Take back a rollback, from undo data alone."""
        options = {"execution": execution, "idempotency_key": idempotency_key, "reason": reason}
        return await self.submit(Request.of("redo", None, options))

    async def preview_redo(self, execution: int) -> RollbackPreview:
        return await self._preview_reversal(Request.of("redo", None, {"execution": execution}))

    async def _preview_reversal(self, request: Request) -> RollbackPreview:
        from rerail.client import dry_runs

        await self._installation.refresh(may_be_broken=True)
        return await dry_runs.of_rollback(self._installation, request)

    async def retract(self, name: str | None = None, **options: Unpack[RetractOptions]) -> Handle:
        """Take a file, or what an execution loaded, out of sources, and keep the later loads."""
        return await self.submit(Request.of("retract", name, options))

    async def preview_retract(
        self, name: str | None = None, **options: Unpack[RetractOptions]
    ) -> RetractPreview:
        from rerail.client import retracting

        return await retracting.preview(await self._current(), Request.of("retract", name, options))

    async def publish(
        self, execution: int, *, idempotency_key: str | None = None, reason: str | None = None
    ) -> Handle:
        """Publish what a failed execution holds. That is an execution of its own."""
        options = {"execution": execution, "idempotency_key": idempotency_key, "reason": reason}
        return await self.submit(Request.of("publish", None, options))

    async def cleanup(self, *, as_of: datetime | None = None) -> Handle:
        """Delete the data whose period has passed, or will have by `as_of`."""
        return await self.submit(Request.of("cleanup", None, {"as_of": as_of}))

    async def preview_cleanup(self, *, as_of: datetime | None = None) -> list[str]:
        from rerail.client import dry_runs

        await self._installation.refresh()
        return await dry_runs.of_cleanup(
            self._installation, Request.of("cleanup", None, {"as_of": as_of})
        )

    async def drop(self, name: str, *, track: str | None = None) -> Handle:
        """Delete a table and its undo data, for good."""
        return await self.submit(Request.of("drop", name, {"track": track}))

    async def erase(
        self, name: str, *, match: Mapping[str, object], **options: Unpack[CommonOptions]
    ) -> Handle:
        """Remove the rows that have one column's value, and all that came of them, for good."""
        return await self.submit(Request.of("erase", name, {**options, "match": match}))

    async def preview_erase(self, name: str, *, match: Mapping[str, object]) -> ErasurePreview:
        from rerail.client import erasing

        return await erasing.preview(
            self._installation, Request.of("erase", name, {"match": match})
        )

    async def reconcile(self, execution: int) -> Handle:
        """After a restore, go on from an execution's destination as it stands."""
        return await self.submit(Request.of("reconcile", None, {"execution": execution}))

    async def strategies(self, search: str | None = None) -> list[StrategyInfo]:
        from rerail.client import strategies

        await self._installation.refresh()
        return await strategies.search(self._installation, search)

    async def delete_strategy(
        self, name: str, *, force: bool = False, console_only: bool = False
    ) -> list[str]:
        """Its data stays. Gives the tracks that still name it, which will fail."""
        from rerail.client import strategies

        await self._installation.refresh()
        return await strategies.delete(
            self._installation, name, force=force, console_only=console_only
        )

    async def save_strategy(self, name: str, strategy: Mapping[str, object]) -> str:
        """Create one in the console's project, or edit its periods and name (`renamed_from`)."""
        from rerail.client import editing

        return await editing.save_strategy(await self._current(), name, strategy)

    async def save_track(self, name: str, track: Mapping[str, object]) -> str:
        """Create or replace one in the console's project. Gives its full name."""
        from rerail.client import editing

        return await editing.save_track(await self._current(), name, track)

    async def delete_track(self, name: str) -> None:
        from rerail.client import editing

        await editing.delete_track(await self._current(), name)

    async def as_yaml(self, name: str) -> str:
        """A track or a strategy, to paste into a rerail.yaml."""
        from rerail.client import editing

        return editing.as_yaml((await self._installation.catalog())[1], name)

    async def connections(self) -> list[str]:
        """Those that strategies and replications in files declare, as they are written."""
        from rerail.client import editing

        return editing.connections((await self._installation.catalog())[1])

    async def submit(self, request: Request) -> Handle:
        """Record a request. It is durable once this returns."""
        installation = self._installation
        mends = request.action in ("rollback", "redo", "publish", "drop", "reconcile")
        await installation.refresh(may_be_broken=mends)
        request = request.model_copy(
            update={"requester": request.requester or _user(), "origin": calling_execution()}
        )
        return await self._set_going(await requests.submit(installation.database, request))

    async def cancel(self, execution: int) -> Handle:
        """Stop its running steps. If it undoes itself on failure, it then does that."""
        from rerail.ledger import executions

        await self._installation.check()
        await listing.has_ended(self._installation.database, execution)  # that it exists
        await executions.stop(self._installation.database, [execution], "cancelled")
        return await self._set_going(execution)

    async def resume(
        self, execution: int, *, skip: str | None = None, reason: str | None = None
    ) -> Handle:
        """Go on from where it failed. For one whose compensation failed, go on with that."""
        from rerail.client.resuming import resume

        await self._installation.refresh()
        database = self._installation.database
        return await self._set_going(await resume(database, execution, skip, reason, _user()))

    async def can_resume(self, execution: int) -> bool:
        from rerail.client.resuming import can_resume

        await self._installation.check()
        return await can_resume(self._installation.database, execution)

    def handle(self, execution: int) -> Handle:
        return Handle(self._installation, execution)

    async def show(self, execution: int) -> Execution:
        await self._installation.check()
        return await listing.show(self._installation.database, execution)

    async def tree(self, execution: int) -> dict[int, Execution]:
        """It, its descendants and their compensations, by id."""
        await self._installation.check()
        found = await listing.tree(self._installation.database, execution)
        return {member.id: member for member in reversed(found)}

    async def logs(self, execution: int) -> list[LogLine]:
        """What the Python hooks of its tree printed."""
        from rerail.ledger import logs

        await self._installation.check()
        await listing.has_ended(self._installation.database, execution)  # that it exists
        return await logs.of_execution(self._installation.database, execution)

    async def diff(self, execution: int, *, limit: int = 20) -> Diff:
        """The rows that it changed."""
        from rerail.client.diff import diff

        await self._installation.check()
        return await diff(self._installation.warehouses, execution, limit)

    async def history(
        self,
        name: str | None = None,
        *,
        since: datetime | None = None,
        status: ExecutionStatus | None = None,
        action: str | None = None,
        before: int | None = None,
        roots_only: bool = False,
        limit: int = 50,
    ) -> list[Execution]:
        """Newest first, without their steps. For the next page, `before` is the last one's id."""
        await self._installation.check()
        of = None
        if name:
            from rerail.client.subjects import subject

            of = await subject(self._installation, name)
        return await listing.page(
            self._installation.database,
            of,
            since,
            status,
            limit,
            action=action,
            before=before,
            roots_only=roots_only,
        )

    async def status(self, *, track: str | None = None) -> Status:
        """With `track`, its `stages` are those in that track's destination."""
        from rerail.client.status import status

        await self._installation.refresh()
        return await status(self._installation, track)

    async def graph(self) -> Pipeline:
        from rerail.client import overview

        return await overview.graph(await self._current())

    async def stage(self, name: str) -> StageDetail:
        from rerail.client import overview

        return await overview.stage(await self._current(), name)

    async def metrics(self) -> Metrics:
        from rerail.client import metrics

        return await metrics.metrics(self._installation)

    async def schedules(self) -> list[ScheduleStatus]:
        from rerail.ledger import schedules

        return await schedules.status((await self._current()).database)

    async def ping(self, *, create: bool = False) -> None:
        """Raise unless both servers answer. With `create`, make Rerail's tables as services do."""
        await self._installation.check(create=create)
        await self._installation.ping()

    async def services(self) -> Services:
        from rerail.client.status import services_of

        _, catalog = await self._installation.catalog()
        return await services_of(self._installation.database, catalog)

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

    async def verify(self, name: str, *, track: str | None = None) -> list[Verified]:
        """Compare a stage's tables with a fresh rebuild, and write nothing."""
        from rerail.client.verifying import verify

        await self._installation.refresh()
        return await verify(self._installation, name, track)

    async def sql(
        self,
        text: str,
        *,
        held: bool = False,
        as_of: datetime | None = None,
        after: int | None = None,
    ) -> Rows:
        """Read the data, in a read-only transaction.

        With `held`, as if that were published; or as it was at a time, or after an execution.
        """
        from rerail.client.reading import State, read

        return await read(self._installation.servers.database_url, text, State(held, as_of, after))

    def sql_batches(
        self,
        text: str,
        *,
        held: bool = False,
        as_of: datetime | None = None,
        after: int | None = None,
    ) -> AsyncIterator[Rows]:
        """The same in parts, for a result that need not fit in memory."""
        from rerail.client.reading import State, read_batches

        url = self._installation.servers.database_url
        return read_batches(url, text, State(held, as_of, after))

    async def blame(self, name: str, *, where: str) -> Blame:
        """Each version of the rows that meet a SQL condition, and who wrote and removed it."""
        from rerail.client.blame import blame

        return await blame(await self._current(), name, where)

    async def coordinate(self, stop: asyncio.Event, *, schedules: bool = True) -> None:
        """Be a coordinator until `stop` is set."""
        from rerail.coordinator.actors import coordinator_on

        installation = self._installation
        installation.has_services = True
        async with installation.service_broker() as broker:
            if await installation.await_servers(broker, stop):
                await coordinator_on(installation.servers, broker, schedules=schedules).run(stop)

    async def work(
        self, stop: asyncio.Event, *, concurrency: int = 4, queues: Sequence[str] = ("default",)
    ) -> None:
        """Be a worker until `stop` is set and the steps in hand have ended."""
        from rerail.workers.actors import worker_on

        installation = self._installation
        async with installation.service_broker() as broker:
            if await installation.await_servers(broker, stop):
                await worker_on(installation.servers, broker, concurrency, queues).run(stop)

    @property
    def is_embedded(self) -> bool:
        return self._external is None

    async def _current(self) -> Installation:
        """With the latest definitions that were sound, so a half-made edit is no obstacle."""
        await self._installation.refresh(may_be_broken=True)
        return self._installation

    async def _set_going(self, execution: int) -> Handle:
        installation, handle = self._installation, self.handle(execution)
        await bells.ring(installation.database, "rerail_asked", execution)
        if not installation.has_services:
            await installation.serve()
            self._submitted.append(handle)
        return handle

    @property
    def _installation(self) -> Installation:
        if self._opened is None:
            raise UsageError("Use the client as `async with Client() as client:`.")
        return self._opened

    async def _finish_submitted(self, error_type: object, *_: object) -> None:
        """Embedded services end with the client, and nobody else would do its work."""
        while self._submitted and error_type is None:
            handle = self._submitted.pop()
            with suppress(NotFoundError):  # it has ended, and has been pruned since
                await handle.wait()
            started = await listing.started_by(self._installation.database, handle.id)
            self._submitted += map(self.handle, started)


def _user() -> str | None:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return None
