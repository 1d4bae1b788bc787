"""Whether a destination and the ledger have the same past. A restore of either parts them.

A restored ledger gives out its ids again, so only a step's random token shows whose a record is.
"""

from contextlib import suppress

import asyncpg

from rerail.ledger import timelines as ledger
from rerail.postgres import Database, Executor
from rerail.queries import Queries
from rerail.schemas.destinations import Placement, Site
from rerail.schemas.errors import DivergedError
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Claim, Publish
from rerail.storage import placed, runs

_sql = Queries("storage", "timelines")


async def check(home: Executor, warehouse: Executor, site: Site) -> bool:
    """Raises unless they agree. False if it has been made anew since the last run there."""
    return await _has_last(home, warehouse, site, await ledger.last_committed(home, site))


async def check_for_step(
    home: Executor, warehouse: Executor, claim: Claim, placement: Placement
) -> None:
    """Whatever else it has lost, a step cannot go on without the work of those before it."""
    execution = (isinstance(claim.work, Publish) and claim.work.execution) or claim.execution_id
    last = await ledger.last_committed(home, placement.site)
    if (
        await _has_last(home, warehouse, placement.site, last)
        and last
        and last.execution == execution
    ):
        return
    last = await ledger.last_committed(home, placement.site, execution)
    if await placed.unprepared(warehouse, [placement.execution]) != [] or (
        last and not await warehouse.fetchval(_sql.holds, last.step)
    ):
        raise DivergedError(
            f"{placement.site.label} has lost what execution {execution} had done there, so that "
            "cannot go on. Ask for it anew."
        )


async def reconcile(home: Database, warehouse: Database, claim: Claim) -> int:
    """Make them agree, changing no table. How many runs that changed one were not in the ledger."""
    async with warehouse.transaction(may_idle=True) as session:
        await session.execute(_sql.lock)
        records = await session.fetch(_sql.records)
        known = await ledger.known(home, {it["step_id"]: it["token"] for it in records})
        lost = [it for it in records if it["step_id"] not in known]
        if lost:
            executions = {it["execution_id"] for it in lost} - {*known.values()}
            last_execution = max([await session.fetchval(_sql.last_execution), *executions])
            ids = await ledger.set_ids_aside(home, last_execution, records[-1][0], len(lost))
            steps = [it["step_id"] for it in lost]
            await session.fetch(_sql.renumber_undos, steps, ids)
            await session.fetch(_sql.adopt, steps, ids, executions, claim.execution_id)
        # From this record on they agree, and another copy of the ledger does not.
        with suppress(runs.FencedError):  # an earlier attempt has left it
            await runs.commit(session, claim, runs.Commit(StepResult()))
    return sum(it["is_news"] for it in lost)


async def mark(home: Executor, warehouse: Database, site: Site, claim: Claim) -> None:
    """Leave a commit record, unless they have parted."""
    await check(home, warehouse, site)
    async with warehouse.transaction() as session:
        with suppress(runs.FencedError):  # an earlier attempt has left it
            await runs.commit(session, claim, runs.Commit(StepResult()))


async def lost_erases(home: Executor, warehouse: Executor, site: Site) -> list[ledger.LostErase]:
    newest = [row["step_id"] for row in await warehouse.fetch(_sql.newest)]
    return await ledger.erases_after(home, site, newest)


async def _has_last(
    home: Executor, warehouse: Executor, site: Site, last: ledger.Committed | None
) -> bool:
    try:
        newest = {row["step_id"]: row["token"] for row in await warehouse.fetch(_sql.newest)}
    except asyncpg.UndefinedTableError:
        return last is None
    if len(await ledger.known(home, newest)) < len(newest):
        raise DivergedError(
            f"{site.label} has runs that Rerail's database does not know, as after a restore of "
            "that database. Nothing is written there. If no other copy of this installation uses "
            f"it, go on from its tables with: rerail reconcile {await ledger.last_user(home, site)}"
        )
    if last is None:
        return True
    ((has_it, has_earlier),) = await warehouse.fetch(_sql.holds, last.step)
    if has_earlier and not has_it:
        raise DivergedError(
            f"{site.label} lacks what execution {last.execution} wrote there, as after a restore "
            "of it. Nothing is written there. Point it at the right database, or go on from its "
            f"tables with: rerail reconcile {await ledger.last_user(home, site)}"
        )
    return bool(has_it)
