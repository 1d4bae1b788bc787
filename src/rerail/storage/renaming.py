"""Gives a table its new name. The view is the same one, so grants and users' views follow it."""

from collections.abc import Sequence
from functools import partial

import asyncpg

from rerail.postgres import Session, quote
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import qualified_table
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.storage import datasets
from rerail.storage.locks import once_unused
from rerail.storage.views import view_name

# Without these, the roles that may read a view could not reach it in its new schema.
_SCHEMA_GRANTS = """
select format('grant usage on schema %I to %s', $2::text,
              case grantee when 0 then 'public' else grantee::regrole::text end)
from pg_namespace, aclexplode(nspacl)
where nspname = $1 and privilege_type = 'USAGE' and grantee <> nspowner
"""


async def follow_names(session: Session, before: Catalog, after: Catalog) -> None:
    """Of all tables in Rerail's own database."""
    ids = {*before.ids.values(), *after.ids.values()}
    ids.update(it.id_of(name) for it in (before, after) for name in it.published_elsewhere.values())
    names = {
        id_: (name, after.published_name(name))
        for id_ in ids
        if (name := after.name_of(id_)) in after.names
    }
    keys = await datasets.misnamed(session, names)
    await _rename(session, [(await datasets.lock(session, key))[0] for key in keys], after)


async def follow_name(session: Session, dataset: Dataset, catalog: Catalog) -> Dataset:
    """The dataset, which must be locked, under the name that its definition has in `catalog`."""
    if dataset.kind == "virtual" or dataset.branch:
        return dataset
    if catalog.name_of(dataset.definition_id) not in catalog.names:
        return dataset
    (renamed,) = await _rename(session, [dataset], catalog)
    return renamed


async def _rename(session: Session, locked: Sequence[Dataset], catalog: Catalog) -> list[Dataset]:
    renamed = [_as_named_in(catalog, it) for it in locked]
    changed = [(old, new) for old, new in zip(locked, renamed, strict=True) if old != new]
    if moves := [(old, new.view) for old, new in changed if old.has_view and old.view != new.view]:
        await once_unused(session, partial(_move, session, moves))
    for _, dataset in changed:
        await datasets.rename(session, dataset)
    return renamed


def _as_named_in(catalog: Catalog, dataset: Dataset) -> Dataset:
    name, view = catalog.name_of(dataset.definition_id), dataset.view
    if not dataset.scope:
        view = catalog.published_name(name)
    elif name != dataset.name:
        schema, _, table = view.partition(".")
        is_bare = table == dataset.name.partition(".")[2]
        view = f"{schema}.{name.partition('.')[2] if is_bare else qualified_table(name)}"
    return dataset.model_copy(update={"name": name, "view": view})


async def _move(session: Session, moves: Sequence[tuple[Dataset, str]]) -> None:
    """All give up their names first, since one may take another's."""
    for dataset, _ in moves:
        await session.execute(f"alter view {view_name(dataset.view)} rename to {_passing(dataset)}")
    for dataset, new in moves:
        (old_schema, _), (schema, table) = dataset.view.split("."), new.split(".")
        grants = (
            await session.select(_SCHEMA_GRANTS, old_schema, schema) if schema != old_schema else []
        )
        try:
            await session.execute(
                f"alter view {quote(old_schema, _passing(dataset))} set schema {quote(schema)};"
                f"alter view {quote(schema, _passing(dataset))} rename to {quote(table)};"
                + ";".join(grant for (grant,) in grants)
            )
        except (asyncpg.DuplicateTableError, asyncpg.DuplicateObjectError):
            raise StepError(
                f"{dataset.view} cannot be renamed, since {new} exists. Remove that."
            ) from None


def _passing(dataset: Dataset) -> str:
    return f"_rerail_{dataset.id}"
