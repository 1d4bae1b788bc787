"""Prepares a track's destination, before any of its stages runs."""

from contextlib import suppress

import asyncpg

from rerail.ledger import destinations, migrate
from rerail.postgres import Database, Session, literal, quote
from rerail.schemas.destinations import HOME, Placement, Site
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Provision
from rerail.storage import placed, runs, timelines
from rerail.storage.databases import exists
from rerail.workers.destinations.borrowing import borrow
from rerail.workers.destinations.orphans import protect_orphans
from rerail.workers.runtime.context import Attempt
from rerail.workers.tasks import begin_effect, commit_effect


async def provision(attempt: Attempt, work: Provision) -> StepResult:
    placement = attempt.claim.placement
    assert placement is not None
    _, is_dropped = await destinations.database_state(attempt.database, placement.database_name)
    if is_dropped:
        raise StepError(f"Its database {placement.database_name} has been deleted. Run it again.")
    if not await exists(attempt.warehouses, placement):
        await _create_database(attempt, placement)
    async with attempt.warehouses.at(placement.site) as warehouse:
        try:
            await migrate.prepare_warehouse(warehouse, attempt.claim.installation)
            notes = await _check_past(attempt, warehouse, placement)
            await _check_schemas_are_new(warehouse, placement)
            await protect_orphans(attempt, warehouse, placement, work.tables)
            await placed.note_prepared(warehouse, placement.execution)
            if placement.database_name:
                name = placement.database_name
                await destinations.note_database(attempt.database, name, ready=True, dropped=False)
            await begin_effect(attempt)
            async with warehouse.transaction() as session:
                await session.execute("select pg_advisory_xact_lock(hashtext('rerail schemas'))")
                for area in work.areas:
                    is_per_run = placement.has_schema_per_run(area)
                    await _create_schema(session, placement.schema_of(area), is_per_run)
        except asyncpg.InsufficientPrivilegeError as error:
            raise await _lacks(
                warehouse, error, "GRANT CREATE, TEMPORARY ON DATABASE %2$I TO %1$I"
            ) from None
        await borrow(attempt, warehouse, work.outside, copies=placement.site != HOME)
    return await commit_effect(attempt, runs.Commit(StepResult(notes=notes)))


async def _check_past(attempt: Attempt, warehouse: Database, placement: Placement) -> list[str]:
    site = placement.site
    if site == HOME:
        return []
    is_as_left = await timelines.check(attempt.database, warehouse, site)
    return (
        [] if is_as_left else [f"{site.label} has none of the earlier runs, so it starts afresh."]
    )


async def _check_schemas_are_new(warehouse: Database, placement: Placement) -> None:
    """One that is made for each run is overwritten, and dropped, as that run's alone."""
    per_run = [*map(placement.schema_of, filter(placement.has_schema_per_run, placement.schemas))]
    if per_run and await placed.unprepared(warehouse, [placement.execution]):
        async with warehouse.session() as session:
            for schema in per_run:
                if all(await placed.schema_state(session, schema)):
                    raise StepError(
                        f"The schema {schema} is that of another track, or of a run from before "
                        "Rerail's database was restored. Ask for a new run."
                    )


async def _create_database(attempt: Attempt, placement: Placement) -> None:
    name = quote(placement.database_name or "")
    async with attempt.warehouses.at(Site(placement.connection)) as server:
        try:
            async with server.session() as session:
                await begin_effect(attempt)
                # Its name is random, so one that is there already is from an earlier attempt.
                with suppress(asyncpg.DuplicateDatabaseError, asyncpg.UniqueViolationError):
                    await session.execute(f"create database {name} template template0")
        except asyncpg.InsufficientPrivilegeError as error:
            raise await _lacks(server, error, "ALTER ROLE %I CREATEDB") from None


async def _create_schema(session: Session, name: str, is_per_run: bool) -> None:
    is_there, is_ours = await placed.schema_state(session, name)
    if not is_there:
        mark = literal(placed.SCHEMA_MARK)
        await session.execute(
            f"create schema {quote(name)}; comment on schema {quote(name)} is {mark}"
        )
        await placed.note_schema(session, name)
    elif is_per_run and not is_ours:
        raise StepError(f"The schema {name} exists already and is not Rerail's. Run it again.")
    elif not (await session.select("select has_schema_privilege($1, 'create')", name))[0][0]:
        ((grant,),) = await session.select(
            "select format('GRANT USAGE, CREATE ON SCHEMA %I TO %I', $1::text, current_user)", name
        )
        raise StepError(f"Rerail may not create tables in the schema {name}. It needs: {grant}")


async def _lacks(database: Database, error: asyncpg.PostgresError, grant: str) -> StepError:
    async with database.session() as session:
        ((statement,),) = await session.select(
            "select format($1, current_user, current_database())", grant
        )
    return StepError(f"Cannot prepare the destination: {error.message}. It needs: {statement}")
