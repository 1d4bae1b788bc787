"""Whether SQL calls a function that may give something else each time."""

from rerail.postgres import Session

# A user's function may read any table, and may be replaced. An extension's is taken at its word,
# unless it is an aggregate over new rows ($1). PostgreSQL's own show only in the stored query.
_VOLATILE_CALLS = r"""
select from pg_rewrite rule
cross join regexp_matches(ev_action::text, ':(?:funcid|opfuncid|aggfnoid|winfnoid) (\d+)', 'g') call
join pg_proc proc on proc.oid = call[1]::oid
where rule.ev_class = 'pg_temp.result'::regclass and case
    when proc.pronamespace in ('pg_catalog'::regnamespace, 'rerail_functions'::regnamespace)
    then proc.provolatile = 'v'
    else proc.provolatile <> 'i' or $1 and proc.prokind <> 'f' or not exists (
        select from pg_depend
        where classid = 'pg_proc'::regclass and objid = proc.oid and deptype = 'e'
    )
end
"""


async def calls_volatile_function(session: Session, *, reads_new_rows: bool = False) -> bool:
    """Of the temporary view `result`."""
    return bool(await session.select(_VOLATILE_CALLS, reads_new_rows))
