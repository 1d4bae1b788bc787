"""A branch's schemas and tables: which there are, and removing them."""

from collections.abc import Collection, Sequence

import asyncpg

from rerail.postgres import Executor, Session, literal, quote
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import Read
from rerail.storage import datasets
from rerail.storage.purge import purge_table

_sql = Queries("storage", "branches")


async def datasets_of(database: Executor, branch: str) -> list[Dataset]:
    return [Dataset(**row) for (row,) in await database.fetch(_sql.datasets, branch)]


async def views(database: Executor) -> dict[str, list[str]]:
    """By branch, those of the tables that it has built."""
    return {row["branch"]: row["views"] for row in await database.fetch(_sql.views)}


async def made_from(database: Executor, definition_ids: Collection[str]) -> list[str]:
    """The branches that may have rows of these tables, or rows that were made from them."""
    return [branch for (branch,) in await database.fetch(_sql.made_from, [*definition_ids])]


async def is_retracted_since(
    database: Executor, forks: Collection[Dataset], reads: Sequence[Read]
) -> bool:
    """Whether a retract has reached one of production's tables since those forks read it."""
    tables, positions = [it.dataset_id for it in reads], [it.position for it in reads]
    ids = [it.id for it in forks]
    return bool(await database.fetchval(_sql.is_retracted_since, ids, tables, positions))


async def outdated(database: Executor, catalog: Catalog, stages: Collection[str]) -> set[str]:
    """Those whose tables in production were made under another definition."""
    contracts = {
        (catalog.id_of(name), catalog.id_of(table)): contract
        for name in stages
        for table, contract in catalog.stages[name].contracts.items()
    }
    rows = (
        await database.fetch(_sql.last_contracts, *zip(*contracts, strict=True)) if stages else []
    )
    return {
        catalog.name_of(stage)
        for stage, table, then in rows
        if Contract(**then).terms != contracts[stage, table].terms
    }


async def create_schemas(session: Session, branch: str, names: Collection[str]) -> None:
    """Only Rerail's own role may use them."""
    for name in sorted({*names} - {*await _schemas(session, branch)}):
        try:
            await session.execute(
                f"create schema {quote(name)};"
                f"comment on schema {quote(name)} is {literal(_mark(branch))}"
            )
        except asyncpg.DuplicateSchemaError:
            raise StepError(
                f"The schema {name} exists, and is not this branch's. Choose another name."
            ) from None
        for (revocation,) in await session.fetch(_sql.revocations, name):
            await session.execute(revocation)


async def drop_schemas(session: Session, branch: str) -> list[str]:
    """Gives those that stay, since they hold someone else's things."""
    kept = []
    for name in await _schemas(session, branch):
        try:
            async with session.savepoint():
                await session.execute(f"drop schema {quote(name)}")
        except asyncpg.DependentObjectsStillExistError:
            kept.append(name)
    return kept


async def remove(session: Session, dataset: Dataset) -> None:
    """With all that is on record about it."""
    assert dataset.branch is not None
    dataset, serial = await datasets.lock(session, dataset.key)
    if in_the_way := await purge_table(session, dataset, serial):
        raise StepError(f"Cannot drop {dataset.view}: {in_the_way}. Drop that first.")
    await session.fetch(_sql.forget, dataset.id)


async def _schemas(session: Session, branch: str) -> list[str]:
    return [name for (name,) in await session.fetch(_sql.schemas, _mark(branch))]


def _mark(branch: str) -> str:
    return f"Rerail's branch {branch}. It goes when that is deleted."
