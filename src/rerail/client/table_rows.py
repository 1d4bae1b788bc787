"""A table's commits, and its rows as one of them left it."""

from rerail.client.installation import Installation
from rerail.client.matching import Match, condition
from rerail.client.reading import State, read
from rerail.coordinator.planning.resolution import full_name
from rerail.postgres import Executor, column_list
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import NotFoundError, RefusedError, UsageError
from rerail.schemas.overview import Commit, TableRows
from rerail.schemas.records import Dataset, DatasetKey
from rerail.schemas.tables import Layout
from rerail.storage import datasets, past
from rerail.storage.views import view_name


async def published_table(database: Executor, catalog: Catalog, name: str) -> Dataset:
    """As readers see it."""
    dataset = await datasets.by_key(database, DatasetKey(catalog.id_of(name)))
    if dataset is None or not dataset.published_position:
        raise UsageError(f"{name} has published no table in its project's schema.")
    return await past.at_position(database, dataset.id, dataset.published_position)


async def commits(
    installation: Installation, name: str, before: int | None, limit: int
) -> list[Commit]:
    database, (_, catalog) = installation.database, await installation.catalog()
    table = await published_table(database, catalog, full_name(catalog, name))
    found = await past.commits_of(database, table.id, before and before - 1, limit)
    return [commit for commit, _ in found]


async def table_rows(
    installation: Installation,
    name: str,
    commit_id: int | None = None,
    match: Match | None = None,
    *,
    limit: int,
) -> TableRows:
    database, (_, catalog) = installation.database, await installation.catalog()
    name, commit = full_name(catalog, name), None
    table = await published_table(database, catalog, name)
    if commit_id is not None:
        found = await past.commits_of(database, table.id, commit_id, 1)
        if not found or found[0][0].id != commit_id:
            raise NotFoundError(f"No commit {commit_id} of {name} is on record.")
        ((commit, position),) = found
        table = await past.at_position(database, table.id, position)
    if not table.built:
        raise RefusedError(
            f"There was no table {name} then." if commit else f"There is no table {name} now."
        )
    layout = table.layout
    order = f"order by {column_list(layout.key)}" if layout.key else ""
    select = (
        f"select * from {view_name(table.view)} where {condition(layout, match or {})}"
        f" {order} limit {limit + 1}"
    )
    state = State(as_of=commit.at if commit else None)
    rows = await read(installation.servers.database_url, select, state)
    return TableRows(
        table=name,
        commit=commit,
        key=_key(catalog, name, layout),
        rows=rows.model_copy(update={"cells": rows.cells[:limit]}),
        has_more=len(rows.cells) > limit,
    )


def _key(catalog: Catalog, name: str, layout: Layout) -> tuple[str, ...]:
    unique = (it.definition.unique for it in catalog.checks.by_table.get(name, ()))
    return layout.given_key or next((it for it in unique if it and {*it} <= {*layout.names}), ())
