"""What has run, and how things stand."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from rerail.client.operations.base import Operations
from rerail.ledger import listing
from rerail.schemas.errors import UsageError
from rerail.schemas.executions import Execution, ExecutionStatus

if TYPE_CHECKING:
    from rerail.schemas.attention import Attention
    from rerail.schemas.logs import LogLine
    from rerail.schemas.metrics import Metrics
    from rerail.schemas.overview import BareNode, Pipeline, StageDetail
    from rerail.schemas.reports import (
        ScheduleStatus,
        Status,
    )


class Reports(Operations):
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

    async def status(self, *, track: str | None = None, branch: str | None = None) -> Status:
        """With `track`, its `stages` are those in that track's destination."""
        from rerail.client.status import status

        if branch and track:
            raise UsageError("A branch has no destinations. Leave out --track.")
        if not branch:
            await self._installation.refresh()
        return await status(self._installation, track, branch)

    async def graph(self) -> Pipeline:
        from rerail.client import overview

        return await overview.graph(await self._current())

    async def outline(self) -> list[BareNode]:
        """The graph by its definitions alone, so no table is looked at."""
        from rerail.client import overview

        _, catalog = await (await self._current()).catalog()
        return overview.outline(catalog)

    async def stage(self, name: str) -> StageDetail:
        from rerail.client.stage_detail import stage

        return await stage(await self._current(), name)

    async def attention(self) -> Attention:
        """What has failed or is held, late, stale or warned; what runs; and what is to come."""
        from rerail.client.attention import attention

        return await attention(await self._current())

    async def destinations(self, name: str) -> list[str]:
        """The tracks with a destination that run this stage or store, or have rows of it there."""
        from rerail.client import tracks

        return await tracks.destinations_of(await self._current(), name)

    async def metrics(self) -> Metrics:
        from rerail.client import metrics

        return await metrics.metrics(self._installation)

    async def schedules(self) -> list[ScheduleStatus]:
        from rerail.ledger import schedules

        return await schedules.status((await self._current()).database)
