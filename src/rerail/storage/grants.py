"""The roles that a definition lets read a published table. Others' grants are left alone."""

from collections.abc import Collection

import asyncpg

from rerail.postgres import Session, literal, quote
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError
from rerail.schemas.records import DatasetKey
from rerail.storage import datasets, runs
from rerail.storage.views import view_name


async def regrant(
    session: Session, name: str, granted: Collection[str], wanted: Collection[str]
) -> None:
    schema, view = name.partition(".")[0], view_name(name)
    try:
        for role in await existing_roles(session, {*granted} - {*wanted}):
            await session.execute(f"revoke select on {view} from {quote(role)}")
        for role in sorted({*wanted} - {*granted}):
            await session.execute(f"grant select on {view} to {quote(role)}")
            usable = "select has_schema_privilege($1, $2, 'usage')"
            if not (await session.select(usable, role, schema))[0][0]:
                await session.execute(
                    # Two steps that change one schema's rights at once would fail.
                    f"select pg_advisory_xact_lock(hashtext('grant'), hashtext({literal(schema)}));"
                    f"grant usage on schema {quote(schema)} to {quote(role)}"
                )
    except asyncpg.UndefinedObjectError as error:
        raise StepError(f"`grants`: {error.message}. Create the role first.") from None


async def follow_grants(session: Session, before: Catalog, after: Catalog) -> None:
    """Apply those that differ at once, to the tables in their projects' own schemas."""
    for name in sorted(after.writers):
        id_, settings = after.id_of(name), after.table(name)
        was = before.table(before.name_of(id_)) if before.name_of(id_) in before.writers else None
        if not (settings and was) or settings.grants == was.grants:
            continue
        if (found := await datasets.by_key(session, DatasetKey(id_))) and found.has_view:
            dataset, _ = await datasets.lock(session, found.key)
            roles = await existing_roles(session, settings.grants)
            await regrant(session, dataset.view, dataset.granted, roles)
            await runs.save(session, dataset.model_copy(update={"grants": roles, "granted": roles}))


async def require_roles(session: Session, roles: Collection[str]) -> None:
    for role in sorted({*roles} - {*await existing_roles(session, roles)}):
        raise StepError(f'`grants`: role "{role}" does not exist. Create the role first.')


async def existing_roles(session: Session, roles: Collection[str]) -> tuple[str, ...]:
    select = (
        "select role from unnest($1::text[]) role"
        " where role = 'public' or to_regrole(quote_ident(role)) is not null"
    )
    return tuple(role for (role,) in await session.select(select, [*roles])) if roles else ()
