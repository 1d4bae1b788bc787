"""Tells by a transaction's locks whether a user's statement has changed what Rerail manages."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from rerail.postgres import Session
from rerail.schemas.dbt_hooks import HookError
from rerail.storage.heaps import DATA_SCHEMA

# They are listed beforehand, since a statement may drop them.
_MANAGED = f"""
select class.oid, nspname || '.' || relname
from pg_class class join pg_namespace namespace on namespace.oid = relnamespace
where relkind in ('r', 'v') and relpersistence <> 't' and (
    nspname in ('rerail', '{DATA_SCHEMA}') or nspname || '.' || relname = any($1::text[])
    or class.oid in (
        select ev_class from pg_rewrite rule join pg_depend on objid = rule.oid
        where classid = 'pg_rewrite'::regclass and refclassid = 'pg_proc'::regclass
          and refobjid = '{DATA_SCHEMA}.shown_position'::regproc
    )
)
"""
_WRITE_LOCKS = """
select relation, mode from pg_locks
where pid = pg_backend_pid() and relation is not null
  and mode not in ('AccessShareLock', 'RowShareLock')
"""


@asynccontextmanager
async def forbidden(session: Session, published: Collection[str]) -> AsyncIterator[None]:
    """Raise after the block if it has changed any. The caller's transaction must then roll back."""
    managed = {it[0]: it[1] for it in await session.select(_MANAGED, [*published])}
    before = {*map(tuple, await session.select(_WRITE_LOCKS))}
    yield
    taken = {*map(tuple, await session.select(_WRITE_LOCKS))} - before
    if changed := [managed[oid] for oid, _ in taken if oid in managed]:
        raise HookError.changing(min(changed, key=lambda it: (it not in published, it)))
