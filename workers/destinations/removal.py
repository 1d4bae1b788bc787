"""Removes the schemas and databases that Rerail created, unless they hold anyone else's things."""

from collections.abc import Collection

import asyncpg

from rerail.ledger import destinations
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Session, quote
from rerail.schemas.destinations import Area, Placement, Site
from rerail.storage import datasets, placed
from rerail.storage.databases import exists, is_usable
from rerail.storage.purge import purge_table


class KeptError(Exception):
    """Something stays, and this is why."""

    def __init__(self, what: str, why: str) -> None:
        super().__init__(f"The {what} stays, since {why}.")


async def dismantle(warehouses: Warehouses, placement: Placement) -> list[str]:
    """The undo of a provision, once its stages are undone. Notes on what has to stay."""
    is_shared = placement.database != "new" and await destinations.is_in_use(
        warehouses.home, placement
    )
    notes = []
    if await is_usable(warehouses, placement):
        async with warehouses.at(placement.site) as warehouse:
            areas = (
                area
                for area in placement.schemas
                if placement.has_schema_per_run(area) or not is_shared
            )
            for schema in {*map(placement.schema_of, areas)}:
                try:
                    await drop_schema(warehouse, schema)
                except KeptError as kept:
                    notes.append(str(kept))
            if is_shared or await placed.has_data(warehouse):
                return notes
    try:
        if placement.database_name:
            await drop_database(warehouses, placement)
    except KeptError as kept:
        notes.append(str(kept))
    return notes


async def drop_schema(warehouse: Database, name: str) -> bool:
    """False while tables of Rerail's stand in it, or if it is not Rerail's to drop."""
    async with warehouse.transaction() as session:
        if not await _is_spent(session, name):
            return False
        for empty in await placed.in_schemas(session, [name]):
            dataset, serial = await datasets.lock(session, empty.key)
            if not dataset.built:
                await purge_table(session, dataset, serial)
        try:
            async with session.savepoint():
                await session.execute(f"drop schema {quote(name)}")
            await placed.forget_schema(session, name)
            return True
        except asyncpg.DependentObjectsStillExistError as error:
            held = (error.detail or "").partition(" depends on")[0]
    raise KeptError(f"schema {name}", f"it holds {held}")


async def would_drop_schema(warehouse: Database, name: str, expired: Collection[Area]) -> bool:
    """What `drop_schema` would find, once its tables of these areas had gone."""
    async with warehouse.session() as session:
        if not await _is_spent(session, name, expired):
            return False
        if held := await placed.foreign_object(session, name):
            raise KeptError(f"schema {name}", f"it holds {held}")
    return True


async def _is_spent(session: Session, schema: str, expired: Collection[Area] = ()) -> bool:
    _, is_ours = await placed.schema_state(session, schema)
    return is_ours and not any(
        table.built and not (table.expiry and table.expiry.part in expired)
        for table in await placed.in_schemas(session, [schema])
    )


async def check_droppable(warehouses: Warehouses, placement: Placement) -> bool:
    """False if the database is gone already."""
    name = placement.database_name or ""
    if not await exists(warehouses, placement):
        return False
    is_ready, _ = await destinations.database_state(warehouses.home, name)
    async with warehouses.at(placement.site) as warehouse:
        try:
            held = await placed.foreign_object(warehouse)
        except asyncpg.UndefinedTableError:  # it was never prepared, or someone has made it anew
            held = "something other than Rerail left there" if is_ready else None
    if held:
        raise KeptError(f"database {name}", f"it holds {held}")
    return True


async def drop_database(warehouses: Warehouses, placement: Placement) -> None:
    name = placement.database_name or ""
    if await check_droppable(warehouses, placement):
        async with warehouses.at(Site(placement.connection)) as server, server.session() as session:
            try:
                await session.execute(f"drop database if exists {quote(name)} with (force)")
            except (asyncpg.InsufficientPrivilegeError, asyncpg.ObjectInUseError):
                raise KeptError(f"database {name}", "others are using it") from None
    await destinations.note_database(warehouses.home, name, ready=False, dropped=True)
