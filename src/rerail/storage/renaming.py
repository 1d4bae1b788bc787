"""Gives a table its new name. The view is the same one, so grants and users' views follow it."""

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
    names = {id_: after.name_of(id_) for id_ in (*before.ids.values(), *after.ids.values())}
    for key in await datasets.misnamed(
        session, {i: n for i, n in names.items() if n in after.names}
    ):
        await follow_name(session, (await datasets.lock(session, key))[0], after)


async def follow_name(session: Session, dataset: Dataset, catalog: Catalog) -> Dataset:
    """The dataset, which must be locked, under the name that its definition has in `catalog`."""
    name = catalog.name_of(dataset.definition_id)
    if name == dataset.name or dataset.kind == "virtual" or dataset.branch:
        return dataset
    renamed = dataset.model_copy(update={"name": name, "view": _view(dataset, name)})
    if dataset.has_view and renamed.view != dataset.view:
        try:
            await once_unused(
                session, partial(_move, session, dataset.view, renamed.view, dataset.id)
            )
        except (asyncpg.DuplicateTableError, asyncpg.DuplicateObjectError):
            raise StepError(
                f"{dataset.view} cannot be renamed, since {renamed.view} exists. Remove that."
            ) from None
    await datasets.rename(session, renamed)
    return renamed


def _view(dataset: Dataset, name: str) -> str:
    if not dataset.scope:
        return name
    schema, _, table = dataset.view.partition(".")
    is_bare = table == dataset.name.partition(".")[2]
    return f"{schema}.{name.partition('.')[2] if is_bare else qualified_table(name)}"


async def _move(session: Session, old: str, new: str, dataset: int) -> None:
    (old_schema, _), (schema, table) = old.split("."), new.split(".")
    passing = (
        f"_rerail_{dataset}"  # its old name may be taken in the new schema, or its new in the old
    )
    grants = (
        await session.select(_SCHEMA_GRANTS, old_schema, schema) if schema != old_schema else []
    )
    await session.execute(
        f"alter view {view_name(old)} rename to {passing};"
        f"alter view {quote(old_schema, passing)} set schema {quote(schema)};"
        f"alter view {quote(schema, passing)} rename to {quote(table)};"
        + ";".join(grant for (grant,) in grants)
    )
