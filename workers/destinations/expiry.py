"""Deletes what is due in one database. Every part of it may be done twice."""

from collections.abc import Sequence
from datetime import timedelta

from rerail.ledger import destinations
from rerail.ledger.executions import release_parents
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.destinations import AREAS, HOME, Area, Placement
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, DatasetKey
from rerail.schemas.steps import Drop, Expire
from rerail.schemas.strategies import Part
from rerail.storage import datasets, placed, timelines
from rerail.storage.databases import is_usable
from rerail.storage.purge import purge_loads, purge_table
from rerail.words import count
from rerail.workers.destinations.removal import (
    KeptError,
    check_droppable,
    drop_database,
    drop_schema,
    would_drop_schema,
)
from rerail.workers.runtime.context import Attempt

_UNTIL_NEXT_TRY = timedelta(days=1)


async def expire(warehouses: Warehouses, work: Expire, *, dry_run: bool = False) -> list[str]:
    """A sentence for each thing that goes or has to stay."""
    expiry = _Expiry(warehouses, dry_run)
    (placement, *_), *_ = work.due.values()
    is_there = await is_usable(warehouses, placement)
    if "database" in work.due:
        is_there = not await expiry.of_database(placement) and is_there
    for area in AREAS:
        if (placements := work.due.get(area)) and is_there:
            async with warehouses.at(placement.site) as warehouse:
                if placement.site != HOME:
                    await timelines.check(warehouses.home, warehouse, placement.site)
                await expiry.of_area(warehouse, area, placements)
        elif placements:
            await expiry.settle(placements, area, is_done=True)
    return expiry.notes


class _Expiry:
    def __init__(self, warehouses: Warehouses, dry_run: bool) -> None:
        self.notes: list[str] = []
        self._warehouses = warehouses
        self._dry_run = dry_run
        self._areas: list[Area] = []  # that have been gone through
        self._verb = "Would delete" if dry_run else "Deleted"

    async def of_database(self, placement: Placement) -> bool:
        is_gone = True
        try:
            if await check_droppable(self._warehouses, placement):
                self.notes.append(f"{self._verb} the database {placement.database_name}.")
            if not self._dry_run:
                await drop_database(self._warehouses, placement)
        except KeptError as kept:
            self.notes.append(str(kept))
            is_gone = False
        await self.settle([placement], "database", is_done=is_gone)
        return is_gone

    async def of_area(self, warehouse: Database, area: Area, due: Sequence[Placement]) -> None:
        if not (due := await self._known_there(warehouse, area, due)):
            return
        executions = [placement.execution for placement in due]
        for found, loads in await placed.expiring(warehouse, executions, area):
            if self._dry_run:
                self._note(found, loads)
                continue
            async with warehouse.transaction() as session:
                dataset, serial = await datasets.lock(session, found.key)
                # Again, now that no run can come between.
                for _, still in await placed.expiring(session, executions, area, found.id):
                    if still:
                        await purge_loads(session, dataset, serial, still)
                        self._note(dataset, still)
                    else:
                        in_the_way = await purge_table(session, dataset, serial, expires=True)
                        self._note(dataset, None, in_the_way)
        self._areas.append(area)
        for placement in due:
            is_done = True
            if placement.database == "new" or placement.has_schema_per_run(area):
                is_done = await self._of_schema(warehouse, placement.schema_of(area))
            await self.settle([placement], area, is_done=is_done)

    async def settle(self, placements: Sequence[Placement], part: Part, *, is_done: bool) -> None:
        if not self._dry_run:
            executions = [placement.execution for placement in placements]
            again_in = None if is_done else _UNTIL_NEXT_TRY
            async with self._warehouses.home.transaction(on_users_tables=False) as session:
                await destinations.note_expired(session, executions, part, again_in=again_in)
                await release_parents(session, executions)

    async def _known_there(
        self, warehouse: Database, area: Area, due: Sequence[Placement]
    ) -> Sequence[Placement]:
        """The others wait until their connection leads to their database again."""
        if due[0].database_name:
            return due
        by_id = {placement.execution: placement for placement in due}
        unprepared = await placed.unprepared(warehouse, by_id)
        if away := [by_id.pop(id_) for id_ in (list(by_id) if unprepared is None else unprepared)]:
            self.notes.append(
                f"The {area} data of execution {away[0].execution} stays, since "
                f"{away[0].connection} does not lead to the database that it ran in."
            )
            await self.settle(away, area, is_done=False)
        return list(by_id.values())

    async def _of_schema(self, warehouse: Database, name: str) -> bool:
        try:
            if await (
                would_drop_schema(warehouse, name, self._areas)
                if self._dry_run
                else drop_schema(warehouse, name)
            ):
                self.notes.append(f"{self._verb} the schema {name}.")
        except KeptError as kept:
            self.notes.append(str(kept))
            return False
        return True

    def _note(self, table: Dataset, loads: list[int] | None, in_the_way: str | None = None) -> None:
        what = f"rows of {count(len(loads), 'run')} from" if loads else "table"
        stays = f" It stays, empty, since {in_the_way}." if in_the_way else ""
        self.notes.append(f"{self._verb} the {what} {table.view}.{stays}")


async def drop(attempt: Attempt, work: Drop) -> list[str]:
    """`rerail drop`."""
    key = DatasetKey(attempt.claim.stage_id or "", "table", work.scope)
    async with attempt.warehouse.transaction() as session:
        found = await datasets.by_key(session, key)
        dataset, serial = await datasets.lock(session, key) if found else (None, 0)
        if not (dataset and dataset.heap):
            return [f"{found.view if found else attempt.claim.stage} has no table."]
        if in_the_way := await purge_table(session, dataset, serial):
            raise StepError(f"Cannot drop {dataset.view}: {in_the_way}. Drop that first.")
    rows = count(dataset.rows, "row")
    return [f"Deleted the table {dataset.view}, with its {rows} and its undo data."]
